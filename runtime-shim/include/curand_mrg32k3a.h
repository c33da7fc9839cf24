// MRG32k3a, from L'Ecuyer, "Good parameters and implementations for combined multiple recursive
// random number generators" (1999). It jumps by polynomials, as XORWOW does.
#pragma once

#include "cuport/curand/common.h"
#include "cuport/curand/jumps.h"

typedef struct curandStateMRG32k3a {
  unsigned s1[3], s2[3];
  CUPORT_SPARE_NORMALS;
} curandStateMRG32k3a_t;

namespace cuport {

/// The recurrence x[n + 3] = c2 x[n + 2] + c1 x[n + 1] - c0 x[n], modulo 2^32 - gap.
template <unsigned __gap, unsigned __c0, unsigned __c1, unsigned __c2> struct _Recurrence {
  static constexpr unsigned __modulus = 0 - __gap;

  /// A number with the same remainder, and 17 bits fewer or under 2^33.
  static CUPORT_RANDOM unsigned long long __fold(unsigned long long x) {
    return (unsigned long long)(unsigned)(x >> 32) * __gap + (unsigned)x;
  }

  static CUPORT_RANDOM unsigned __reduce(unsigned long long x) {
    x = __fold(__fold(x));
    return (unsigned)(x >= __modulus ? x - __modulus : x);
  }

  static CUPORT_RANDOM unsigned __multiplyAdd(unsigned __a, unsigned __b, unsigned __c) {
    return __reduce((unsigned long long)__a * __b + __c);
  }

  static CUPORT_RANDOM void __step(unsigned *x) {
    unsigned __next = __reduce((unsigned long long)__c2 * x[2] + (unsigned long long)__c1 * x[1] +
                               (unsigned long long)__c0 * (__modulus - x[0]));
    x[0] = x[1];
    x[1] = x[2];
    x[2] = __next;
  }

  static CUPORT_RANDOM void __timesX(unsigned *__polynomial) {
    unsigned __top = __polynomial[2];
    __polynomial[2] = __multiplyAdd(__top, __c2, __polynomial[1]);
    __polynomial[1] = __multiplyAdd(__top, __c1, __polynomial[0]);
    __polynomial[0] = __multiplyAdd(__top, __modulus - __c0, 0);
  }

  /// Multiplies `value`, a state or another polynomial, by `polynomial`.
  template <bool __isState>
  static CUPORT_RANDOM void __times(unsigned *__value, const unsigned *__polynomial) {
    unsigned __sum[3] = {0, 0, 0};
    for (int __term = 2; __term >= 0; __term--) {
      if (__isState)
        __step(__sum);
      else
        __timesX(__sum);
      for (int __i = 0; __i < 3; __i++)
        __sum[__i] = __multiplyAdd(__polynomial[__term], __value[__i], __sum[__i]);
    }
    for (int __i = 0; __i < 3; __i++)
      __value[__i] = __sum[__i];
  }

  /// Takes n times 2^doublings steps.
  static CUPORT_RANDOM void __skip(unsigned *x, unsigned long long __n, int __doublings) {
    unsigned __power[3] = {0, 1, 0};
    for (; __n != 0; __doublings--) {
      if (__doublings <= 0) {
        if (__n & 1)
          __times<true>(x, __power);
        __n >>= 1;
      }
      __times<false>(__power, __power);
    }
  }
};

typedef _Recurrence<209, 810728, 1403580, 0> _MrgFirst;
typedef _Recurrence<22853, 1370589, 0, 527612> _MrgSecond;

/// From 1 up to and including the first modulus.
CUPORT_RANDOM unsigned __mrgNext(curandStateMRG32k3a_t *__state) {
  _MrgFirst::__step(__state->s1);
  _MrgSecond::__step(__state->s2);
  unsigned __difference = __state->s1[2] - __state->s2[2];
  return __state->s1[2] > __state->s2[2] ? __difference : __difference + _MrgFirst::__modulus;
}

} // namespace cuport

CUPORT_RANDOM unsigned curand(curandStateMRG32k3a_t *__state) {
  double __stretched = cuport::__mrgNext(__state) * 1.000000048662;
  return __stretched < 0xffffffff ? (unsigned)__stretched : 0xffffffff;
}

CUPORT_RANDOM void skipahead(unsigned long long __n, curandStateMRG32k3a_t *__state) {
  cuport::_MrgFirst::__skip(__state->s1, __n, 0);
  cuport::_MrgSecond::__skip(__state->s2, __n, 0);
}

/// Skips n times 2^76 numbers.
CUPORT_RANDOM void skipahead_subsequence(unsigned long long __n, curandStateMRG32k3a_t *__state) {
  static const unsigned __jumps[32][3][6] = CUPORT_MRG_JUMPS;
  for (int __digit = 0; __n != 0; __digit++, __n >>= 2)
    if (__n & 3) {
      const unsigned *__jump = __jumps[__digit][(__n & 3) - 1];
      cuport::_MrgFirst::__times<true>(__state->s1, __jump);
      cuport::_MrgSecond::__times<true>(__state->s2, __jump + 3);
    }
}

/// Skips n times 2^127 numbers.
CUPORT_RANDOM void skipahead_sequence(unsigned long long __n, curandStateMRG32k3a_t *__state) {
  cuport::_MrgFirst::__skip(__state->s1, __n, 127);
  cuport::_MrgSecond::__skip(__state->s2, __n, 127);
}

CUPORT_RANDOM void curand_init(unsigned long long __seed, unsigned long long __subsequence,
                               unsigned long long __offset, curandStateMRG32k3a_t *__state) {
  unsigned __low = __seed ? (unsigned)__seed ^ 0x55555555 : 1;
  unsigned __high = __seed ? (unsigned)(__seed >> 32) ^ 0xaaaaaaaa : 1;
  __state->s1[0] = __state->s1[2] = cuport::_MrgFirst::__multiplyAdd(__low, 12345, 0);
  __state->s1[1] = cuport::_MrgFirst::__multiplyAdd(__high, 12345, 0);
  __state->s2[0] = __state->s2[2] = cuport::_MrgSecond::__multiplyAdd(__high, 12345, 0);
  __state->s2[1] = cuport::_MrgSecond::__multiplyAdd(__low, 12345, 0);
  skipahead_subsequence(__subsequence, __state);
  skipahead(__offset, __state);
  cuport::__clearSpares(__state);
}
