// CUDA's 4-bit floating-point numbers, two to a byte.
#pragma once
#define __CUDA_FP4_H__

#include <cuda_fp6.h>

typedef __nv_fp8_storage_t __nv_fp4_storage_t;
typedef __nv_fp8_storage_t __nv_fp4x2_storage_t;
typedef __nv_fp8x2_storage_t __nv_fp4x4_storage_t;

typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;

#ifdef __cplusplus
#define __CUDA_FP4_TYPES_EXIST__

CUPORT_NARROW_ALL(_fp4, 4, (__nv_fp4_interpretation_t, cudaRoundMode __rounding),
                  (__NV_E2M1, __rounding), __toFinite(2, 1, __rounding != cudaRoundNearest))

inline __host__ __device__ __half_raw __nv_cvt_fp4_to_halfraw(__nv_fp4_storage_t x,
                                                              __nv_fp4_interpretation_t) {
  return cuport::__widenFinite(x, 2, 1);
}
CUPORT_WIDEN_PAIR(_fp4, 4)

CUPORT_SMALL_CLASSES(_fp4, _e2m1, 4, __toFinite(2, 1, false),
                     __half2float(cuport::__widenFinite(__x, 2, 1)))

#endif
