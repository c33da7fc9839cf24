// Rounding to and from the 8-bit formats E4M3 and E5M2. It works on the bits, so the host and every
// device agree.
#pragma once

#include <cuda_fp16.h>

namespace cuport {

/// Rounds to nearest, ties to even. `bits` has a sign, an exponent, and `Fraction` bits of
/// fraction.
template <int Fraction, class Word>
__host__ __device__ unsigned char narrowTo8Bits(Word bits, bool saturates, bool isE4M3) {
  constexpr int signBit = 8 * sizeof(Word) - 1, topExponent = (1 << (signBit - Fraction)) - 1;
  constexpr Word one = 1;
  const int sign = int(bits >> signBit) << 7, wideExponent = int(bits >> Fraction) & topExponent;
  const Word fraction = bits & ((one << Fraction) - 1);
  // CUDA keeps the sign and the top bits of a NaN only if it is a double.
  if (wideExponent == topExponent && fraction != 0)
    return sizeof(Word) < 8 ? 0x7f
                            : sign | (isE4M3 ? 0x7f : 0x7e) | int(fraction >> (Fraction - 2));

  const int kept = isE4M3 ? 3 : 2, largest = isE4M3 ? 0x7e : 0x7b;
  const int exponent = wideExponent - topExponent / 2 + (isE4M3 ? 7 : 15);
  const int dropped = Fraction - kept + (exponent < 1 ? 1 - exponent : 0);
  if (dropped > Fraction + 1)
    return sign;
  const Word digits = one << Fraction | fraction;
  // A carry out of the fraction moves on to the next exponent, as it should.
  const int size = (exponent < 1 ? 0 : (exponent - 1) << kept) +
                   int((digits + (one << (dropped - 1)) - 1 + (digits >> dropped & 1)) >> dropped);
  // After the largest number comes E4M3's NaN, or E5M2's infinity.
  return sign | (size <= largest ? size : saturates ? largest : largest + 1);
}

/// The bits of the `half` that has the same value.
inline __host__ __device__ Bits widen8Bits(unsigned char bits, bool isE4M3) {
  int size = bits & 0x7f;
  if (size > (isE4M3 ? 0x7e : 0x7c))
    return 0x7fff;
  if (!isE4M3)
    return bits << 8;
  // A half's exponent has a bias that is greater by 8.
  Bits scaled = (bits & 0x80) << 8 | size << 7;
  return __half_as_ushort(__half2float(__ushort_as_half(scaled)) * 256);
}

} // namespace cuport
