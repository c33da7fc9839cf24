// Rounding to a 16-bit floating-point format in host code, and conversions for both sides.
#pragma once

#include <cuda_runtime.h>

#include <limits>
#include <math.h>
#include <type_traits>

namespace cuport {

using _Bits = unsigned short;

/// A sign, then an exponent, then `Fraction` bits of fraction.
template <int _Fraction> struct _Binary16 {
  static constexpr int __bias = (1 << (14 - _Fraction)) - 1;
  static constexpr _Bits __infinity = 0x7fff >> _Fraction << _Fraction;
  /// The bits of fraction that a `float` has more.
  static constexpr int __dropped = 23 - _Fraction;

  /// The cheapest type through which an integer comes to this format with one rounding. One that
  /// a `float` cannot hold is too large for a `half` either way.
  template <class _Integer>
  using _Holder = typename std::conditional<
      sizeof(_Integer) <= 2 || _Fraction == 10, float,
      typename std::conditional<std::is_signed<_Integer>::value, long long,
                                unsigned long long>::type>::type;

  static float __widen(_Bits __bits) {
    int __exponent = (__bits & 0x7fff) >> _Fraction, __fraction = __bits & ((1 << _Fraction) - 1);
    float __size = 0;
    unsigned __wide = unsigned(__exponent - __bias + 127) << 23 | unsigned(__fraction) << __dropped;
    __builtin_memcpy(&__size, &__wide, sizeof __size);
    if (__exponent == 0)
      __size = ldexpf(__fraction, 1 - __bias - _Fraction);
    if ((__bits & __infinity) == __infinity)
      __size = __fraction ? NAN : INFINITY;
    return __bits & 0x8000 ? -__size : __size;
  }

  /// `narrow(x, rintl)`, but quick for all that a `double` holds: programs convert whole arrays.
  static _Bits __nearest(long double x) {
    double __value = double(x);
    if (__value != x)
      return __narrow(x, rintl);
    unsigned long long __wide = 0;
    __builtin_memcpy(&__wide, &__value, sizeof __wide);
    int __exponent = int(__wide >> 52 & 0x7ff) - 1023 + __bias;
    int __cut = 52 - _Fraction + (__exponent >= 1 ? 0 : __exponent < -12 ? 13 : 1 - __exponent);
    unsigned long long __digits = (__wide & ((1ULL << 52) - 1)) | 1ULL << 52;
    __digits += (1ULL << (__cut - 1)) - 1 + (__digits >> __cut & 1);
    int __size = (__exponent < 1 ? 0 : (__exponent - 1) << _Fraction) + int(__digits >> __cut);
    return _Bits((__wide >> 48 & 0x8000) | (__size < __infinity ? __size : __infinity));
  }

  /// `toWhole` rounds to a whole number, in the wanted direction.
  static _Bits __narrow(long double x, long double (*__toWhole)(long double)) {
    if (x != x)
      return 0x7fff;
    _Bits __sign = __builtin_signbit(x) ? 0x8000 : 0;
    if (x == 0 || fabsl(x) == HUGE_VALL)
      return x == 0 ? __sign : __sign | __infinity;
    int __exponent = ilogbl(x) < 1 - __bias ? 1 - __bias : ilogbl(x);
    if (__exponent > __bias)
      return __sign | (__toWhole(copysignl(0.75L, x)) == 0 ? __infinity - 1 : __infinity);
    // A carry out of the fraction moves on to the next exponent, as it should.
    int __steps = int(fabsl(__toWhole(ldexpl(x, _Fraction - __exponent))));
    return __sign | (((__exponent + __bias - 1) << _Fraction) + __steps);
  }
};

/// Converts a whole number as CUDA does: it saturates, and NaN is 0 or, in 64 bits, the top bit.
template <class _Integer> _Integer __saturate(float __whole) {
  constexpr _Integer __lowest = std::numeric_limits<_Integer>::min();
  constexpr _Integer __highest = std::numeric_limits<_Integer>::max();
  if (__whole != __whole)
    return sizeof(_Integer) == 8 ? _Integer(1ull << 63) : 0;
  return __whole <= float(__lowest)    ? __lowest
         : __whole >= float(__highest) ? __highest
                                       : _Integer(__whole);
}

/// The host's compiler may be too old for `__builtin_bit_cast`.
template <class _To, class _From> _To __sameBits(_From __from) {
  _To __to;
  __builtin_memcpy(static_cast<void *>(&__to), &__from, sizeof __to);
  return __to;
}

#ifdef __CUDA__
template <class _Integer> __device__ _Integer __saturate(float __whole) {
  constexpr _Integer __lowest = std::numeric_limits<_Integer>::min();
  constexpr _Integer __highest = std::numeric_limits<_Integer>::max();
  constexpr bool __isSigned = std::is_signed<_Integer>::value;
  if (sizeof(_Integer) == 8)
    return __isSigned ? __float2ll_rz(__whole) : __float2ull_rz(__whole);
  if (sizeof(_Integer) == 4)
    return __isSigned ? __float2int_rz(__whole) : __float2uint_rz(__whole);
  return min(max(__float2int_rz(__whole), int(__lowest)), int(__highest));
}

template <class _To, class _From> __device__ _To __sameBits(_From __from) {
  return __builtin_bit_cast(_To, __from);
}
#endif

} // namespace cuport
