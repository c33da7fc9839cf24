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
  /// The bits of fraction that a `float` has more.
  static constexpr int dropped = 23 - Fraction;

  static float widen(Bits bits) {
    int exponent = (bits & 0x7fff) >> Fraction, fraction = bits & ((1 << Fraction) - 1);
    float size = 0;
    unsigned wide = unsigned(exponent - bias + 127) << 23 | unsigned(fraction) << dropped;
    __builtin_memcpy(&size, &wide, sizeof size);
    if (exponent == 0)
      size = ldexpf(fraction, 1 - bias - Fraction);
    if ((bits & infinity) == infinity)
      size = fraction ? NAN : INFINITY;
    return bits & 0x8000 ? -size : size;
  }

  /// `narrow(x, rintl)`, but quick for a `float` that is not tiny: programs convert whole arrays.
  static Bits nearest(long double x) {
    float single = float(x);
    unsigned wide = 0;
    __builtin_memcpy(&wide, &single, sizeof wide);
    unsigned size = wide & 0x7fffffff, rebase = unsigned(127 - bias) << 23;
    if (single != x || size < rebase + (1U << 23))
      return narrow(x, rintl);
    unsigned rounded =
        (size - rebase + (1U << (dropped - 1)) - 1 + (size >> dropped & 1)) >> dropped;
    return Bits((wide >> 16 & 0x8000) | (rounded < infinity ? rounded : infinity));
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
