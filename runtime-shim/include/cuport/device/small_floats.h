// What the formats of 8 bits and fewer share: rounding, and their classes. Rounding works on the
// bits, so the host and every device agree.
#pragma once

#include <cuda_bf16.h>
#include <cuport/device/builtin.h>

namespace cuport {

CUPORT_BUILTIN(unsigned char, __narrowToE4M3, (float), "cuport_float_to_e4m3", none)
CUPORT_BUILTIN(unsigned char, __narrowToE5M2, (float), "cuport_float_to_e5m2", none)
CUPORT_BUILTIN(unsigned short, __widenE4M3, (unsigned char), "cuport_e4m3_to_half", none)

/// A `float` or a `double`, taken apart.
template <class _Word, int _Fraction> struct _Parts {
  enum { __signBit = 8 * sizeof(_Word) - 1, __top = (1 << (__signBit - _Fraction)) - 1 };

  __host__ __device__ int __sign() const { return int(__bits >> __signBit); }
  __host__ __device__ int __exponent() const { return int(__bits >> _Fraction) & __top; }
  __host__ __device__ _Word __fraction() const { return __bits & ((_Word(1) << _Fraction) - 1); }
  __host__ __device__ bool __isNan() const { return __exponent() == __top && __fraction() != 0; }

  /// The bits of its size in a format with `__kept` bits of fraction, and no largest number.
  __host__ __device__ int __rounded(int __kept, int __bias, bool __truncates) const {
    int __narrow = __exponent() - __top / 2 + __bias;
    int __dropped = _Fraction - __kept + (__narrow < 1 ? 1 - __narrow : 0);
    if (__dropped > _Fraction + 1)
      return 0;
    _Word __digits = _Word(1) << _Fraction | __fraction();
    if (!__truncates)
      __digits += (_Word(1) << (__dropped - 1)) - 1 + (__digits >> __dropped & 1);
    // A carry out of the fraction moves on to the next exponent, as it should.
    return (__narrow < 1 ? 0 : (__narrow - 1) << __kept) + int(__digits >> __dropped);
  }

  __host__ __device__ unsigned char __toFp8(bool __saturates, bool __isE4M3) const {
#ifdef __CUDA_ARCH__
    if (sizeof(_Word) == sizeof(float) && __saturates) {
      float x = __builtin_bit_cast(float, unsigned(__bits));
      return __isE4M3 ? __narrowToE4M3(x) : __narrowToE5M2(x);
    }
#endif
    // CUDA keeps the sign and the top bits of a NaN only if it is a double.
    if (__isNan())
      return sizeof(_Word) < 8
                 ? 0x7f
                 : __sign() << 7 | (__isE4M3 ? 0x7f : 0x7e) | int(__fraction() >> (_Fraction - 2));
    int __largest = __isE4M3 ? 0x7e : 0x7b;
    int __size = __rounded(__isE4M3 ? 3 : 2, __isE4M3 ? 7 : 15, false);
    // After the largest number comes E4M3's NaN, or E5M2's infinity.
    return __sign() << 7 | (__size <= __largest ? __size : __largest + !__saturates);
  }

  /// E8M0 is a power of two, with no sign and no zero.
  __host__ __device__ unsigned char __toE8M0(bool __saturates, bool __roundsUp) const {
    int __power = __exponent() - __top / 2 + 127;
    // The least power is a subnormal float.
    _Word __exact = __exponent() == 0 ? _Word(1) << (_Fraction - 1) : 0;
    __power += __roundsUp && __fraction() > __exact;
    if (__power > 254)
      return (__saturates ? !__isNan() : !__roundsUp && __exponent() != __top) ? 254 : 255;
    return __power < 0 ? 0 : __power;
  }

  /// For the formats that have neither infinity nor NaN.
  __host__ __device__ unsigned char __toFinite(int __range, int __kept, bool __truncates) const {
    int __largest = (1 << (__range + __kept)) - 1;
    int __size = __rounded(__kept, (1 << (__range - 1)) - 1, __truncates);
    return __isNan() ? __largest
                     : __sign() << (__range + __kept) | (__size < __largest ? __size : __largest);
  }

  _Word __bits;
};

inline __host__ __device__ _Parts<unsigned long long, 52> __partsOf(double x) {
  return {__builtin_bit_cast(unsigned long long, x)};
}
inline __host__ __device__ _Parts<unsigned, 23> __partsOf(float x) {
  return {__builtin_bit_cast(unsigned, x)};
}
inline __host__ __device__ _Parts<unsigned, 23> __partsOf(__half_raw x) {
  return __partsOf(__half2float(x));
}
inline __host__ __device__ _Parts<unsigned, 23> __partsOf(__nv_bfloat16_raw x) {
  return {unsigned(x.x) << 16};
}

/// The half with the value of a finite number that has `__range` bits of exponent.
inline __host__ __device__ __half __widenFinite(int __bits, int __range, int __kept) {
  int __width = __range + __kept, __size = __bits & ((1 << __width) - 1);
  __half __scaled = __ushort_as_half((__bits >> __width & 1) << 15 | __size << (10 - __kept));
  return __float2half(__half2float(__scaled) * (1 << (16 - (1 << (__range - 1)))));
}

/// A float that rounds as the integer does: its last bit is set if digits were lost.
template <class _Integer> __host__ __device__ float __stickyFloat(_Integer x) {
  unsigned long long __size = x > 0 ? x : 0 - (unsigned long long)x;
  float __scale = x > 0 || x == 0 ? 1 : -1;
  for (; __size >> 24; __scale *= 256)
    __size = __size >> 8 | ((__size & 0xff) != 0);
  return float(unsigned(__size)) * __scale;
}

} // namespace cuport

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists.
#define CUPORT_PARAMETERS(...) __VA_ARGS__

/// `one` narrows a value by the member `how` of its parts, and `two` narrows a pair.
#define CUPORT_NARROW(one, two, One, Two, Pair, width, parameters, arguments, how)                 \
  inline __host__ __device__ unsigned char one(One x, CUPORT_PARAMETERS parameters) {              \
    return cuport::__partsOf(x).how;                                                               \
  }                                                                                                \
  inline __host__ __device__ Pair two(Two __pair, CUPORT_PARAMETERS parameters) {                  \
    return one(One{__pair.y}, CUPORT_PARAMETERS arguments) << width |                              \
           one(One{__pair.x}, CUPORT_PARAMETERS arguments);                                        \
  }

/// The conversions to fp8, fp6 or fp4 from each wider format.
#define CUPORT_NARROW_ALL(to, ...)                                                                 \
  CUPORT_NARROW(__nv_cvt_double_to##to, __nv_cvt_double2_to##to##x2, double, double2,              \
                __nv##to##x2_storage_t, __VA_ARGS__)                                               \
  CUPORT_NARROW(__nv_cvt_float_to##to, __nv_cvt_float2_to##to##x2, float, float2,                  \
                __nv##to##x2_storage_t, __VA_ARGS__)                                               \
  CUPORT_NARROW(__nv_cvt_halfraw_to##to, __nv_cvt_halfraw2_to##to##x2, __half_raw, __half2_raw,    \
                __nv##to##x2_storage_t, __VA_ARGS__)                                               \
  CUPORT_NARROW(__nv_cvt_bfloat16raw_to##to, __nv_cvt_bfloat16raw2_to##to##x2, __nv_bfloat16_raw,  \
                __nv_bfloat162_raw, __nv##to##x2_storage_t, __VA_ARGS__)

/// The conversion of a pair to halves, from that of one value.
#define CUPORT_WIDEN_PAIR(from, width)                                                             \
  inline __host__ __device__ __half2_raw __nv_cvt##from##x2_to_halfraw2(                           \
      __nv##from##x2_storage_t __pair, __nv##from##_interpretation_t __format) {                   \
    return {__nv_cvt##from##_to_halfraw(__pair & ((1 << width) - 1), __format).x,                  \
            __nv_cvt##from##_to_halfraw(__pair >> width, __format).x};                             \
  }

#define CUPORT_EXPLICIT explicit __host__ __device__
#define CUPORT_SMALL_INTEGER(One, T)                                                               \
  CUPORT_EXPLICIT One(T x) : One(cuport::__stickyFloat(x)) {}                                      \
  CUPORT_EXPLICIT operator T() const { return cuport::__saturate<T>(truncf(operator float())); }

/// The classes of one, two and four values, each in `width` bits. `narrow` is a member of the parts
/// of a number, and `widen` is the float for the bits `__x`.
#define CUPORT_SMALL_CLASSES(size, format, width, narrow, widen)                                   \
  CUPORT_SMALL_ONE(__nv##size##format, __nv##size##_storage_t, narrow, widen)                      \
  CUPORT_SMALL_VECTORS(__nv##size##format, __nv##size##x2##format, __nv##size##x4##format,         \
                       __nv##size##x2_storage_t, __nv##size##x4_storage_t, width)

#define CUPORT_SMALL_ONE(One, Storage, narrow, widen)                                              \
  struct One {                                                                                     \
    Storage __x;                                                                                   \
    One() = default;                                                                               \
    CUPORT_EXPLICIT One(double x) : __x(cuport::__partsOf(x).narrow) {}                            \
    CUPORT_EXPLICIT One(float x) : __x(cuport::__partsOf(x).narrow) {}                             \
    CUPORT_EXPLICIT One(__half x) : One(float(x)) {}                                               \
    CUPORT_EXPLICIT One(__nv_bfloat16 x) : One(float(x)) {}                                        \
    CUPORT_EXPLICIT operator float() const { return widen; }                                       \
    CUPORT_EXPLICIT operator double() const { return operator float(); }                           \
    CUPORT_EXPLICIT operator __half() const { return __float2half(operator float()); }             \
    CUPORT_EXPLICIT operator __nv_bfloat16() const { return __float2bfloat16(operator float()); }  \
    CUPORT_EXPLICIT operator bool() const { return cuport::__partsOf(widen).__bits << 1 != 0; }    \
    CUPORT_SMALL_INTEGER(One, char)                                                                \
    CUPORT_SMALL_INTEGER(One, signed char)                                                         \
    CUPORT_SMALL_INTEGER(One, unsigned char)                                                       \
    CUPORT_SMALL_INTEGER(One, short)                                                               \
    CUPORT_SMALL_INTEGER(One, unsigned short)                                                      \
    CUPORT_SMALL_INTEGER(One, int)                                                                 \
    CUPORT_SMALL_INTEGER(One, unsigned)                                                            \
    CUPORT_SMALL_INTEGER(One, long)                                                                \
    CUPORT_SMALL_INTEGER(One, unsigned long)                                                       \
    CUPORT_SMALL_INTEGER(One, long long)                                                           \
    CUPORT_SMALL_INTEGER(One, unsigned long long)                                                  \
  };

#define CUPORT_SMALL_ELEMENT(One, width)                                                           \
  __host__ __device__ float __element(int __index) const {                                         \
    One __one;                                                                                     \
    __one.__x = __x >> __index * width & ((1 << width) - 1);                                       \
    return float(__one);                                                                           \
  }

#define CUPORT_SMALL_VECTORS(One, Two, Four, Pair, Quad, width)                                    \
  struct Two {                                                                                     \
    Pair __x;                                                                                      \
    Two() = default;                                                                               \
    CUPORT_EXPLICIT Two(double2 __a) : __x(One(__a.y).__x << width | One(__a.x).__x) {}            \
    CUPORT_EXPLICIT Two(float2 __a) : __x(One(__a.y).__x << width | One(__a.x).__x) {}             \
    CUPORT_EXPLICIT Two(__half2 __a) : Two(__half22float2(__a)) {}                                 \
    CUPORT_EXPLICIT Two(__nv_bfloat162 __a) : Two(__bfloat1622float2(__a)) {}                      \
    CUPORT_EXPLICIT operator float2() const { return {__element(0), __element(1)}; }               \
    CUPORT_EXPLICIT operator __half2() const { return __float22half2_rn(operator float2()); }      \
    CUPORT_EXPLICIT operator __nv_bfloat162() const {                                              \
      return __float22bfloat162_rn(operator float2());                                             \
    }                                                                                              \
                                                                                                   \
  private:                                                                                         \
    CUPORT_SMALL_ELEMENT(One, width)                                                               \
  };                                                                                               \
                                                                                                   \
  struct Four {                                                                                    \
    Quad __x;                                                                                      \
    Four() = default;                                                                              \
    CUPORT_EXPLICIT Four(double4 __a)                                                              \
        : Four(Two(double2{__a.x, __a.y}), Two(double2{__a.z, __a.w})) {}                          \
    CUPORT_EXPLICIT Four(float4 __a)                                                               \
        : Four(Two(float2{__a.x, __a.y}), Two(float2{__a.z, __a.w})) {}                            \
    CUPORT_EXPLICIT Four(__half2 __low, __half2 __high) : Four(Two(__low), Two(__high)) {}         \
    CUPORT_EXPLICIT Four(__nv_bfloat162 __low, __nv_bfloat162 __high)                              \
        : Four(Two(__low), Two(__high)) {}                                                         \
    CUPORT_EXPLICIT operator float4() const {                                                      \
      return {__element(0), __element(1), __element(2), __element(3)};                             \
    }                                                                                              \
                                                                                                   \
  private:                                                                                         \
    __host__ __device__ Four(Two __low, Two __high)                                                \
        : __x(unsigned(__high.__x) << 2 * width | __low.__x) {}                                    \
    CUPORT_SMALL_ELEMENT(One, width)                                                               \
  };
// NOLINTEND(bugprone-macro-parentheses)
