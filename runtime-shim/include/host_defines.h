// CUDA's qualifiers: attributes when Clang parses CUDA, and nothing for the host's compiler.
#pragma once

#ifndef CUPORT_SMALL_SHIM
#ifdef __CUDA__
#define __global__ __attribute__((__global__))
#define __device__ __attribute__((__device__))
#define __host__ __attribute__((__host__))
#define __shared__ __attribute__((__shared__))
#define __constant__ __attribute__((__constant__))
#define __managed__ __device__ __attribute__((__annotate__("managed")))
#define __launch_bounds__(...) __attribute__((__launch_bounds__(__VA_ARGS__)))
#endif
#endif // CUPORT_SMALL_SHIM
#ifndef __CUDA__
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
// Empty, because the standard library writes __attribute__((__noinline__)).
#define __noinline__
#endif

#define __grid_constant__
#define __device_builtin__
#define __cudart_builtin__
#define __inline_hint__
#define __nv_pure__
#ifdef _MSC_VER
#define __restrict__ __restrict
#define __inline__ __inline
#define __forceinline__ __forceinline
#define __align__(bytes) alignas(bytes)
#else
#define __no_return__ __attribute__((__noreturn__))
#define __forceinline__ __inline__ __attribute__((__always_inline__))
#define __align__(bytes) __attribute__((__aligned__(bytes)))
#endif
#define __maxnreg__(count)
#define __builtin_align__(bytes) __align__(bytes)
#define CUDARTAPI
#define CUDART_CB

#define CUPORT_PRAGMA(...) _Pragma(#__VA_ARGS__)

#ifdef __cplusplus
#define CUPORT_DEFAULT(value) = value
#define CUPORT_BEGIN_C extern "C" {
#define CUPORT_END_C }
#else
#define CUPORT_DEFAULT(value)
#define CUPORT_BEGIN_C
#define CUPORT_END_C
#endif
