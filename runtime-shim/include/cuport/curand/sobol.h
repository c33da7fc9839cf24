// Sobol's sequence in Gray-code order, from Bratley and Fox, "Algorithm 659" (1988).
#pragma once

#include "common.h"

namespace cuport {

template <class _Word> struct _SobolState {
  typedef _Word _Offset;
  /// The index of the next point, that point, and the constant that scrambles it.
  _Word __i, x, __c;
  _Word __direction_vectors[8 * sizeof(_Word)];
};

template <class _Word> CUPORT_RANDOM _Word __sobolPoint(const _Word *__directions, _Word __index) {
  _Word __point = 0, __gray = __index ^ (__index >> 1);
  for (int __bit = 0; __gray != 0; __bit++, __gray >>= 1)
    if (__gray & 1)
      __point ^= __directions[__bit];
  return __point;
}

/// The bit in which the Gray codes of `index` and the next index differ.
template <class _Word> CUPORT_RANDOM int __nextGrayBit(_Word __index) {
  _Word __zeros = ~__index | (_Word)1 << (8 * sizeof(_Word) - 1);
#ifdef __CUDA_ARCH__
  return (sizeof(_Word) == 4 ? __ffs((int)__zeros) : __ffsll((long long)__zeros)) - 1;
#else
  return __builtin_ctzll(__zeros);
#endif
}

} // namespace cuport

typedef struct curandStateSobol32 : cuport::_SobolState<unsigned> {
} curandStateSobol32_t;
typedef struct curandStateScrambledSobol32 : cuport::_SobolState<unsigned> {
} curandStateScrambledSobol32_t;
typedef struct curandStateSobol64 : cuport::_SobolState<unsigned long long> {
} curandStateSobol64_t;
typedef struct curandStateScrambledSobol64 : cuport::_SobolState<unsigned long long> {
} curandStateScrambledSobol64_t;

template <class _Word> CUPORT_RANDOM _Word curand(cuport::_SobolState<_Word> *__state) {
  _Word __point = __state->x;
  __state->x ^= __state->__direction_vectors[cuport::__nextGrayBit(__state->__i++)];
  return __point;
}

/// The template's argument is the pointer's type, since programs name it: `skipahead<State *>`.
template <class _Pointer>
CUPORT_RANDOM auto skipahead(unsigned long long __n, _Pointer __state)
    -> decltype(void(__state->__c)) {
  __state->__i += __n;
  __state->x = __state->__c ^ cuport::__sobolPoint(__state->__direction_vectors, __state->__i);
}

template <class _Word>
CUPORT_RANDOM void curand_init(const _Word *__directions,
                               typename cuport::_SobolState<_Word>::_Offset __scramble,
                               typename cuport::_SobolState<_Word>::_Offset __offset,
                               cuport::_SobolState<_Word> *__state) {
  __state->__i = 0;
  __state->__c = __scramble;
  for (unsigned __bit = 0; __bit < 8 * sizeof(_Word); __bit++)
    __state->__direction_vectors[__bit] = __directions[__bit];
  skipahead(__offset, __state);
}

template <class _Word>
CUPORT_RANDOM void curand_init(const _Word *__directions,
                               typename cuport::_SobolState<_Word>::_Offset __offset,
                               cuport::_SobolState<_Word> *__state) {
  curand_init(__directions, 0, __offset, __state);
}
