// CUDA's 6-bit floating-point numbers, each stored in a byte.
#pragma once
#define __CUDA_FP6_H__

#include <cuda_fp8.h>

typedef __nv_fp8_storage_t __nv_fp6_storage_t;
typedef __nv_fp8x2_storage_t __nv_fp6x2_storage_t;
typedef __nv_fp8x4_storage_t __nv_fp6x4_storage_t;

typedef enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 } __nv_fp6_interpretation_t;

#ifdef __cplusplus
#define __CUDA_FP6_TYPES_EXIST__

CUPORT_NARROW_ALL(_fp6, 8, (__nv_fp6_interpretation_t __format, cudaRoundMode __rounding),
                  (__format, __rounding),
                  __toFinite(__format == __NV_E2M3 ? 2 : 3, __format == __NV_E2M3 ? 3 : 2,
                             __rounding != cudaRoundNearest))

inline __host__ __device__ __half_raw __nv_cvt_fp6_to_halfraw(__nv_fp6_storage_t x,
                                                              __nv_fp6_interpretation_t __format) {
  return __format == __NV_E2M3 ? cuport::__widenFinite(x, 2, 3) : cuport::__widenFinite(x, 3, 2);
}
CUPORT_WIDEN_PAIR(_fp6, 8)

CUPORT_SMALL_CLASSES(_fp6, _e2m3, 8, __toFinite(2, 3, false),
                     __half2float(cuport::__widenFinite(__x, 2, 3)))
CUPORT_SMALL_CLASSES(_fp6, _e3m2, 8, __toFinite(3, 2, false),
                     __half2float(cuport::__widenFinite(__x, 3, 2)))

#endif
