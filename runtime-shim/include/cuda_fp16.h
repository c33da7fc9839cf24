// CUDA's half-precision numbers.
#pragma once
#define __CUDA_FP16_H__

#ifdef __cplusplus
#define __CUDA_FP16_TYPES_EXIST__

#include <cuport/device/float16_host.h>

#define CUPORT_FORMAT "half"
#define CUPORT_FRACTION 10
#define CUPORT_NAMED(before, after) before##half##after
#define CUPORT_ONE __half
#define CUPORT_TWO __half2
#define CUPORT_RAW __half_raw
#define CUPORT_RAW_TWO __half2_raw
#define CUPORT_OTHER __nv_bfloat16
#ifdef __CUDA_NO_HALF_CONVERSIONS__
#define CUPORT_CONVERSION explicit
#else
#define CUPORT_CONVERSION
#endif
#ifdef __CUDA_NO_HALF_OPERATORS__
#define CUPORT_NO_OPERATORS
#endif
#ifdef __CUDA_NO_HALF2_OPERATORS__
#define CUPORT_NO_PAIR_OPERATORS
#endif

#include <cuport/device/float16_types.inc>

#include <cuport/device/float16_functions.inc>

inline __host__ __device__ __half2 __half2half2(__half __a) { return {__a, __a}; }

#ifndef CUDA_NO_HALF
using half = __half;
using half2 = __half2;
#endif
using __nv_half = __half;
using __nv_half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)

#endif
