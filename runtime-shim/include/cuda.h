// The driver API, as a thin layer over the runtime's. docs/driver-api.md says where it differs.
#pragma once
#define __cuda_cuda_h__

#define CUDA_VERSION 12080
#define CUDAAPI
#define CUDA_CB

#include "cuport/driver/symbols.h"
#include "cuport/driver/types.h"

#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif
#define CUPORT_DRIVER_CALL(name, parameters) CUresult name parameters;
#include "cuport/driver/calls.def"
#ifdef __cplusplus
}

/// As CUDA 13 spells it.
inline CUresult cuCtxCreate(CUcontext *__context, CUctxCreateParams *__wishes, unsigned __flags,
                            CUdevice __device) {
  bool __asks = __wishes && (__wishes->numExecAffinityParams || __wishes->cigParams);
  return __asks ? CUDA_ERROR_NOT_SUPPORTED : cuCtxCreate(__context, __flags, __device);
}
#endif
