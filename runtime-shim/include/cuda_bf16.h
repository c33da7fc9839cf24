// CUDA's bfloat16 numbers: the upper half of a float.
#pragma once
#define __CUDA_BF16_H__

#ifdef __cplusplus
#define __CUDA_BF16_TYPES_EXIST__

#include <cuda_fp16.h>

#define CUPORT_FORMAT "bfloat16"
#define CUPORT_FRACTION 7
#define CUPORT_NAMED(before, after) before##bfloat16##after
#define CUPORT_ONE __nv_bfloat16
#define CUPORT_TWO __nv_bfloat162
#define CUPORT_RAW __nv_bfloat16_raw
#define CUPORT_RAW_TWO __nv_bfloat162_raw
#define CUPORT_OTHER __half
#ifdef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define CUPORT_CONVERSION explicit
#else
#define CUPORT_CONVERSION
#endif
#ifdef __CUDA_NO_BFLOAT16_OPERATORS__
#define CUPORT_NO_OPERATORS
#endif
#ifdef __CUDA_NO_BFLOAT162_OPERATORS__
#define CUPORT_NO_PAIR_OPERATORS
#endif

#include <cuport/device/float16_types.inc>

#include <cuport/device/float16_functions.inc>

inline __host__ __device__ __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 __a) {
  return {__a, __a};
}

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)

#endif
