// libcu++ refuses to ask what a __device__ lambda returns, since nvcc hides that from the host.
// Our host code has a plain struct in the lambda's place, which says.
#pragma once
#pragma GCC system_header

#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
#include_next <cuda/std/__functional/invoke.h>
#undef __nv_is_extended_device_lambda_closure_type
#undef __nv_is_extended_host_device_lambda_closure_type
#undef __nv_is_extended_device_lambda_with_preserved_return_type
