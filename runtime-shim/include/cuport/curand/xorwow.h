// XORWOW, from Marsaglia, "Xorshift RNGs" (2003).
//
// The five words follow a linear map, so n steps are the polynomial x^n, modulo the map's
// characteristic polynomial, of that map (Haramoto and others, "Efficient jump ahead for F2-linear
// random number generators", 2008).
#pragma once

#include "common.h"
#include "jumps.h"

typedef struct curandStateXORWOW {
  unsigned d, v[5];
  CUPORT_SPARE_NORMALS;
} curandStateXORWOW_t, curandState_t, curandState;

namespace cuport {

CUPORT_RANDOM void __xorshift(unsigned *__v) {
  unsigned __t = __v[0] ^ (__v[0] >> 2);
  __v[0] = __v[1];
  __v[1] = __v[2];
  __v[2] = __v[3];
  __v[3] = __v[4];
  __v[4] = (__v[4] ^ (__v[4] << 4)) ^ (__t ^ (__t << 1));
}

CUPORT_RANDOM void __xorwowTimesX(unsigned *__polynomial) {
  static const unsigned __modulus[5] = CUPORT_XORWOW_MODULUS;
  unsigned __overflow = 0 - (__polynomial[4] >> 31);
  for (int __i = 4; __i > 0; __i--)
    __polynomial[__i] =
        (__polynomial[__i] << 1 | __polynomial[__i - 1] >> 31) ^ (__modulus[__i] & __overflow);
  __polynomial[0] = __polynomial[0] << 1 ^ (__modulus[0] & __overflow);
}

/// Multiplies `value`, a state or another polynomial, by `polynomial`.
template <bool __isState>
CUPORT_RANDOM void __xorwowTimes(unsigned *__value, const unsigned *__polynomial) {
  unsigned __sum[5] = {0, 0, 0, 0, 0};
  for (int __word = 4; __word >= 0; __word--) {
    unsigned __bits = __polynomial[__word];
    for (int __bit = 31; __bit >= 0; __bit--) {
      if (__isState)
        __xorshift(__sum);
      else
        __xorwowTimesX(__sum);
      unsigned __mask = 0 - (__bits >> __bit & 1);
      for (int __i = 0; __i < 5; __i++)
        __sum[__i] ^= __value[__i] & __mask;
    }
  }
  for (int __i = 0; __i < 5; __i++)
    __value[__i] = __sum[__i];
}

} // namespace cuport

CUPORT_RANDOM unsigned curand(curandStateXORWOW_t *__state) {
  cuport::__xorshift(__state->v);
  __state->d += 362437;
  return __state->v[4] + __state->d;
}

CUPORT_RANDOM void skipahead(unsigned long long __n, curandStateXORWOW_t *__state) {
  __state->d += 362437 * (unsigned)__n;
  // A jump costs at least as much as this many steps.
  if (__n < 1024) {
    for (unsigned __step = 0; __step < (unsigned)__n; __step++)
      cuport::__xorshift(__state->v);
    return;
  }
  int __bitsLeft = 0;
  while (__n >> __bitsLeft >= 32)
    __bitsLeft++;
  unsigned __power[5] = {1u << (__n >> __bitsLeft), 0, 0, 0, 0};
  while (__bitsLeft-- > 0) {
    cuport::__xorwowTimes<false>(__power, __power);
    if (__n >> __bitsLeft & 1)
      cuport::__xorwowTimesX(__power);
  }
  cuport::__xorwowTimes<true>(__state->v, __power);
}

/// Skips n times 2^67 numbers, which leaves `d` as it is.
CUPORT_RANDOM void skipahead_sequence(unsigned long long __n, curandStateXORWOW_t *__state) {
  static const unsigned __jumps[32][3][5] = CUPORT_XORWOW_JUMPS;
  for (int __digit = 0; __n != 0; __digit++, __n >>= 2)
    if (__n & 3)
      cuport::__xorwowTimes<true>(__state->v, __jumps[__digit][(__n & 3) - 1]);
}

CUPORT_RANDOM void curand_init(unsigned long long __seed, unsigned long long __subsequence,
                               unsigned long long __offset, curandStateXORWOW_t *__state) {
  unsigned __low = 1099087573 * ((unsigned)__seed ^ 0xaad26b49);
  unsigned __high = 2591861531u * ((unsigned)(__seed >> 32) ^ 0xf7dcefdd);
  __state->d = 6615241 + __low + __high;
  __state->v[0] = 123456789 + __low;
  __state->v[1] = 362436069 ^ __low;
  __state->v[2] = 521288629 + __high;
  __state->v[3] = 88675123 ^ __high;
  __state->v[4] = 5783321 + __low;
  skipahead_sequence(__subsequence, __state);
  skipahead(__offset, __state);
  cuport::__clearSpares(__state);
}
