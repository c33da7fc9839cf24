// CUDA's 8-bit floating-point numbers, which are for storage and have no arithmetic.
#pragma once

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned int __nv_fp8x4_storage_t;

typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus

#include <cuda_bf16.h>
#include <cuport/device/float8.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and expressions of `x`.
#define CUPORT_NARROW(name, One, Two, fraction, bits)                                              \
  inline __host__ __device__ __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(                          \
      One x, __nv_saturation_t saturation, __nv_fp8_interpretation_t format) {                     \
    return cuport::narrowTo8Bits<fraction>(bits, saturation == __NV_SATFINITE,                     \
                                           format == __NV_E4M3);                                   \
  }                                                                                                \
  inline __host__ __device__ __nv_fp8x2_storage_t __nv_cvt_##name##2_to_fp8x2(                     \
      Two pair, __nv_saturation_t saturation, __nv_fp8_interpretation_t format) {                  \
    return __nv_cvt_##name##_to_fp8(One{pair.y}, saturation, format) << 8 |                        \
           __nv_cvt_##name##_to_fp8(One{pair.x}, saturation, format);                              \
  }
CUPORT_NARROW(double, double, double2, 52, __builtin_bit_cast(unsigned long long, x))
CUPORT_NARROW(float, float, float2, 23, __builtin_bit_cast(unsigned, x))
CUPORT_NARROW(halfraw, __half_raw, __half2_raw, 23, __builtin_bit_cast(unsigned, __half2float(x)))
CUPORT_NARROW(bfloat16raw, __nv_bfloat16_raw, __nv_bfloat162_raw, 23, unsigned(x.x) << 16)

inline __host__ __device__ __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x,
                                                              __nv_fp8_interpretation_t format) {
  return {cuport::widen8Bits(x, format == __NV_E4M3)};
}

inline __host__ __device__ __half2_raw
__nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t pair, __nv_fp8_interpretation_t format) {
  return {__nv_cvt_fp8_to_halfraw(pair & 0xff, format).x,
          __nv_cvt_fp8_to_halfraw(pair >> 8, format).x};
}

// The classes saturate. An integer that a float would round is far beyond their range.
#define CUPORT_EXPLICIT explicit __host__ __device__
#define CUPORT_INTEGER(One, T)                                                                     \
  CUPORT_EXPLICIT One(T x) : One(float(x)) {}                                                      \
  CUPORT_EXPLICIT operator T() const { return cuport::saturate<T>(truncf(float(*this))); }

#define CUPORT_CLASSES(One, Two, Four, format)                                                     \
  struct One {                                                                                     \
    __nv_fp8_storage_t __x;                                                                        \
    One() = default;                                                                               \
    CUPORT_EXPLICIT One(double x) : __x(__nv_cvt_double_to_fp8(x, __NV_SATFINITE, format)) {}      \
    CUPORT_EXPLICIT One(float x) : __x(__nv_cvt_float_to_fp8(x, __NV_SATFINITE, format)) {}        \
    CUPORT_EXPLICIT One(__half x) : One(float(x)) {}                                               \
    CUPORT_EXPLICIT One(__nv_bfloat16 x) : One(float(x)) {}                                        \
    CUPORT_EXPLICIT operator __half() const { return __nv_cvt_fp8_to_halfraw(__x, format); }       \
    CUPORT_EXPLICIT operator float() const { return operator __half(); }                           \
    CUPORT_EXPLICIT operator double() const { return operator float(); }                           \
    CUPORT_EXPLICIT operator __nv_bfloat16() const { return operator float(); }                    \
    CUPORT_EXPLICIT operator bool() const { return (__x & 0x7f) != 0; }                            \
    CUPORT_INTEGER(One, char)                                                                      \
    CUPORT_INTEGER(One, signed char)                                                               \
    CUPORT_INTEGER(One, unsigned char)                                                             \
    CUPORT_INTEGER(One, short)                                                                     \
    CUPORT_INTEGER(One, unsigned short)                                                            \
    CUPORT_INTEGER(One, int)                                                                       \
    CUPORT_INTEGER(One, unsigned)                                                                  \
    CUPORT_INTEGER(One, long)                                                                      \
    CUPORT_INTEGER(One, unsigned long)                                                             \
    CUPORT_INTEGER(One, long long)                                                                 \
    CUPORT_INTEGER(One, unsigned long long)                                                        \
  };                                                                                               \
                                                                                                   \
  struct Two {                                                                                     \
    __nv_fp8x2_storage_t __x;                                                                      \
    Two() = default;                                                                               \
    CUPORT_EXPLICIT Two(double2 a) : __x(One(a.y).__x << 8 | One(a.x).__x) {}                      \
    CUPORT_EXPLICIT Two(float2 a) : __x(One(a.y).__x << 8 | One(a.x).__x) {}                       \
    CUPORT_EXPLICIT Two(__half2 a) : Two(__half22float2(a)) {}                                     \
    CUPORT_EXPLICIT Two(__nv_bfloat162 a) : Two(__bfloat1622float2(a)) {}                          \
    CUPORT_EXPLICIT operator __half2() const { return __nv_cvt_fp8x2_to_halfraw2(__x, format); }   \
    CUPORT_EXPLICIT operator float2() const { return __half22float2(operator __half2()); }         \
  };                                                                                               \
                                                                                                   \
  struct Four {                                                                                    \
    __nv_fp8x4_storage_t __x;                                                                      \
    Four() = default;                                                                              \
    CUPORT_EXPLICIT Four(double4 a) : Four(Two(double2{a.x, a.y}), Two(double2{a.z, a.w})) {}      \
    CUPORT_EXPLICIT Four(float4 a) : Four(Two(float2{a.x, a.y}), Two(float2{a.z, a.w})) {}         \
    CUPORT_EXPLICIT Four(__half2 low, __half2 high) : Four(Two(low), Two(high)) {}                 \
    CUPORT_EXPLICIT Four(__nv_bfloat162 low, __nv_bfloat162 high) : Four(Two(low), Two(high)) {}   \
    CUPORT_EXPLICIT operator float4() const {                                                      \
      float2 low = __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x & 0xffff, format));               \
      float2 high = __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x >> 16, format));                 \
      return {low.x, low.y, high.x, high.y};                                                       \
    }                                                                                              \
                                                                                                   \
  private:                                                                                         \
    __host__ __device__ Four(Two low, Two high) : __x(unsigned(high.__x) << 16 | low.__x) {}       \
  };
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_CLASSES(__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3, __NV_E4M3)
CUPORT_CLASSES(__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2, __NV_E5M2)

#undef CUPORT_NARROW
#undef CUPORT_EXPLICIT
#undef CUPORT_INTEGER
#undef CUPORT_CLASSES

#endif
