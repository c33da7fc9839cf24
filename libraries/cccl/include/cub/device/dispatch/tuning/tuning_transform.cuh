// For sm_90, CUB's transform copies in bulk to shared memory, which cuport only imitates. Taken for
// an older nvcc, we get the kernel that reads its input directly.
#pragma once
#pragma GCC system_header

#include <cuda/__cccl_config>

#if CUPORT_CCCL_RELEASE != 208
#include_next <cub/device/dispatch/tuning/tuning_transform.cuh>
#else
// All that it includes comes first, and so sees the true release.
#include <cub/util_device.cuh>
#include <cuda/std/bit>
#include <thrust/type_traits/is_contiguous_iterator.h>
#include <thrust/type_traits/is_trivially_relocatable.h>

#pragma push_macro("_CCCL_CUDACC_AT_LEAST")
#undef _CCCL_CUDACC_AT_LEAST
#define _CCCL_CUDACC_AT_LEAST(release) 0
#include_next <cub/device/dispatch/tuning/tuning_transform.cuh>
#pragma pop_macro("_CCCL_CUDACC_AT_LEAST")
#endif
