// Rounding to a 16-bit floating-point format, for host code.
#pragma once

#include <cuda_runtime.h>

#include <limits>
#include <math.h>
#include <type_traits>

namespace cuport {

using Bits = unsigned short;

/// A sign, then an exponent, then `Fraction` bits of fraction.
template <int Fraction> struct Float16 {
  static constexpr int bias = (1 << (14 - Fraction)) - 1;
  static constexpr Bits infinity = 0x7fff >> Fraction << Fraction;

  static float widen(Bits bits) {
    int exponent = (bits & 0x7fff) >> Fraction, fraction = bits & ((1 << Fraction) - 1);
    float size = exponent == 0 ? ldexpf(fraction, 1 - bias - Fraction)
                               : ldexpf(fraction + (1 << Fraction), exponent - bias - Fraction);
    if ((bits & infinity) == infinity)
      size = fraction ? NAN : INFINITY;
    return bits & 0x8000 ? -size : size;
  }

  /// `toWhole` rounds to a whole number, in the wanted direction.
  static Bits narrow(long double x, long double (*toWhole)(long double)) {
    if (x != x)
      return 0x7fff;
    Bits sign = __builtin_signbit(x) ? 0x8000 : 0;
    if (x == 0 || fabsl(x) == HUGE_VALL)
      return x == 0 ? sign : sign | infinity;
    int exponent = ilogbl(x) < 1 - bias ? 1 - bias : ilogbl(x);
    if (exponent > bias)
      return sign | (toWhole(copysignl(0.75L, x)) == 0 ? infinity - 1 : infinity);
    // A carry out of the fraction moves on to the next exponent, as it should.
    int steps = int(fabsl(toWhole(ldexpl(x, Fraction - exponent))));
    return sign | (((exponent + bias - 1) << Fraction) + steps);
  }
};

/// Converts a whole number as CUDA does: it saturates, and NaN is 0 or, in 64 bits, the top bit.
template <class Integer> __host__ __device__ Integer saturate(float whole) {
  constexpr Integer lowest = std::numeric_limits<Integer>::min();
  constexpr Integer highest = std::numeric_limits<Integer>::max();
  if (whole != whole)
    return sizeof(Integer) == 8 ? Integer(1ull << 63) : 0;
  return whole <= float(lowest) ? lowest : whole >= float(highest) ? highest : Integer(whole);
}

} // namespace cuport
