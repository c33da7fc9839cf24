// Philox4x32-10, from Salmon and others, "Parallel random numbers: as easy as 1, 2, 3" (2011).
#pragma once

#include "cuport/curand/common.h"

typedef struct curandStatePhilox4_32_10 {
  /// The low half counts blocks of four numbers, and the high half is the subsequence.
  uint4 ctr;
  uint4 output;
  uint2 key;
  /// How many numbers of `output` are used up.
  unsigned STATE;
  CUPORT_SPARE_NORMALS;
} curandStatePhilox4_32_10_t;

CUPORT_RANDOM uint4 curand_Philox4x32_10(uint4 __block, uint2 __key) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
  for (int __round = 0; __round < 10; __round++) {
    unsigned long long __first = 0xd2511f53ull * __block.x, second = 0xcd9e8d57ull * __block.z;
    __block = make_uint4((unsigned)(second >> 32) ^ __block.y ^ __key.x, (unsigned)second,
                         (unsigned)(__first >> 32) ^ __block.w ^ __key.y, (unsigned)__first);
    __key.x += 0x9e3779b9;
    __key.y += 0xbb67ae85;
  }
  return __block;
}

namespace cuport {

CUPORT_RANDOM void __philoxAdvance(curandStatePhilox4_32_10_t *__state, unsigned long long __blocks,
                                   unsigned long long __subsequences) {
  uint4 __counter = __state->ctr;
  unsigned long long __low = ((unsigned long long)__counter.y << 32 | __counter.x) + __blocks;
  unsigned long long __high =
      ((unsigned long long)__counter.w << 32 | __counter.z) + __subsequences + (__low < __blocks);
  __counter = make_uint4((unsigned)__low, (unsigned)(__low >> 32), (unsigned)__high,
                         (unsigned)(__high >> 32));
  __state->ctr = __counter;
  __state->output = curand_Philox4x32_10(__counter, __state->key);
}

} // namespace cuport

CUPORT_RANDOM unsigned curand(curandStatePhilox4_32_10_t *__state) {
  uint4 __block = __state->output;
  unsigned __inUse = __state->STATE;
  __state->STATE = (__inUse + 1) % 4;
  if (__inUse == 3)
    cuport::__philoxAdvance(__state, 1, 0);
  return __inUse == 0 ? __block.x : __inUse == 1 ? __block.y : __inUse == 2 ? __block.z : __block.w;
}

CUPORT_RANDOM uint4 curand4(curandStatePhilox4_32_10_t *__state) {
  uint4 __old = __state->output;
  cuport::__philoxAdvance(__state, 1, 0);
  uint4 __next = __state->output;
  switch (__state->STATE) {
  case 0:
    return __old;
  case 1:
    return make_uint4(__old.y, __old.z, __old.w, __next.x);
  case 2:
    return make_uint4(__old.z, __old.w, __next.x, __next.y);
  default:
    return make_uint4(__old.w, __next.x, __next.y, __next.z);
  }
}

CUPORT_RANDOM void skipahead(unsigned long long __n, curandStatePhilox4_32_10_t *__state) {
  unsigned __inUse = __state->STATE + (unsigned)__n % 4;
  __state->STATE = __inUse % 4;
  cuport::__philoxAdvance(__state, __n / 4 + __inUse / 4, 0);
}

/// Skips n times 2^66 numbers.
CUPORT_RANDOM void skipahead_sequence(unsigned long long __n, curandStatePhilox4_32_10_t *__state) {
  cuport::__philoxAdvance(__state, 0, __n);
}

CUPORT_RANDOM void curand_init(unsigned long long __seed, unsigned long long __subsequence,
                               unsigned long long __offset, curandStatePhilox4_32_10_t *__state) {
  __state->ctr = make_uint4(0, 0, 0, 0);
  __state->key = make_uint2((unsigned)__seed, (unsigned)(__seed >> 32));
  __state->STATE = (unsigned)__offset % 4;
  cuport::__philoxAdvance(__state, __offset / 4, __subsequence);
  cuport::__clearSpares(__state);
}
