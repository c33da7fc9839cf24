// CUDA's 8-bit floating-point numbers, which are for storage and have no arithmetic.
#pragma once
#define __CUDA_FP8_H__

#include <driver_types.h>

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned int __nv_fp8x4_storage_t;

typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus
#define __CUDA_FP8_TYPES_EXIST__

#include <cuport/device/small_floats.h>

CUPORT_NARROW_ALL(_fp8, 8, (__nv_saturation_t __saturation, __nv_fp8_interpretation_t __format),
                  (__saturation, __format),
                  __toFp8(__saturation == __NV_SATFINITE, __format == __NV_E4M3))

inline __host__ __device__ __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x,
                                                              __nv_fp8_interpretation_t __format) {
#ifdef __CUDA_ARCH__
  if (__format == __NV_E4M3)
    return {cuport::__widenE4M3(x)};
#endif
  if ((x & 0x7f) > (__format == __NV_E4M3 ? 0x7e : 0x7c))
    return {0x7fff};
  return __format == __NV_E4M3 ? cuport::__widenFinite(x, 4, 3) : __ushort_as_half(x << 8);
}
CUPORT_WIDEN_PAIR(_fp8, 8)

#define CUPORT_TO_E8M0(one, two, One, Two)                                                         \
  CUPORT_NARROW(one, two, One, Two, __nv_fp8x2_storage_t, 8,                                       \
                (__nv_saturation_t __saturation, cudaRoundMode __rounding),                        \
                (__saturation, __rounding),                                                        \
                __toE8M0(__saturation == __NV_SATFINITE, __rounding == cudaRoundPosInf))
CUPORT_TO_E8M0(__nv_cvt_double_to_e8m0, __nv_cvt_double2_to_e8m0x2, double, double2)
CUPORT_TO_E8M0(__nv_cvt_float_to_e8m0, __nv_cvt_float2_to_e8m0x2, float, float2)
CUPORT_TO_E8M0(__nv_cvt_bfloat16raw_to_e8m0, __nv_cvt_bfloat162raw_to_e8m0x2, __nv_bfloat16_raw,
               __nv_bfloat162_raw)
#undef CUPORT_TO_E8M0

inline __host__ __device__ __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x) {
  return {(unsigned short)(x == 255 ? 0x7fff : x == 0 ? 0x40 : x << 7)};
}

inline __host__ __device__ __nv_bfloat162_raw
__nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t __pair) {
  return {__nv_cvt_e8m0_to_bf16raw(__pair & 0xff).x, __nv_cvt_e8m0_to_bf16raw(__pair >> 8).x};
}

CUPORT_SMALL_CLASSES(_fp8, _e4m3, 8, __toFp8(true, true),
                     __half2float(__nv_cvt_fp8_to_halfraw(__x, __NV_E4M3)))
CUPORT_SMALL_CLASSES(_fp8, _e5m2, 8, __toFp8(true, false),
                     __half2float(__nv_cvt_fp8_to_halfraw(__x, __NV_E5M2)))
CUPORT_SMALL_CLASSES(_fp8, _e8m0, 8, __toE8M0(true, true),
                     __bfloat162float(__nv_cvt_e8m0_to_bf16raw(__x)))

#endif
