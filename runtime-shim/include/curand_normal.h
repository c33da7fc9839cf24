// Normal and log-normal numbers: by Box and Muller's method from a pseudorandom generator, and by
// the inverse distribution function from a quasirandom one, which keeps the points' order.
#pragma once

#include "curand_uniform.h"

namespace cuport {

CUPORT_RANDOM float2 __boxMuller(float __uniform, float __angle) {
  float __radius = sqrtf(-2 * logf(__uniform));
#ifdef __CUDA_ARCH__
  return make_float2(__radius * __sinf(__angle), __radius * __cosf(__angle));
#else
  return make_float2(__radius * sinf(__angle), __radius * cosf(__angle));
#endif
}

CUPORT_RANDOM double2 __boxMuller(double2 __uniform) {
  double __radius = sqrt(-2 * log(__uniform.x)), __sine, __cosine;
#ifdef __CUDA_ARCH__
  sincospi(2 * __uniform.y, &__sine, &__cosine);
#else
  __sine = sin(6.283185307179586 * __uniform.y);
  __cosine = cos(6.283185307179586 * __uniform.y);
#endif
  return make_double2(__radius * __sine, __radius * __cosine);
}

CUPORT_RANDOM float2 __toNormal2(unsigned __first, unsigned __second) {
  return __boxMuller(__toUniform(__first), __second * 1.46291812e-9f + 7.3145906e-10f);
}

CUPORT_RANDOM float4 __toNormal4(uint4 __bits) {
  float2 __first = __toNormal2(__bits.x, __bits.y), second = __toNormal2(__bits.z, __bits.w);
  return make_float4(__first.x, __first.y, second.x, second.y);
}

// The upper half is mirrored, since a uniform number near 1 has few bits left.
CUPORT_RANDOM float __toNormal(unsigned __point) {
  bool __isUpper = __point > 0x80000000;
  return (__isUpper ? 1.41421356f : -1.41421356f) *
         erfcinvf(2 * __toUniform(__isUpper ? ~__point : __point));
}
CUPORT_RANDOM float __toNormal(unsigned long long __point) {
  return __toNormal((unsigned)(__point >> 32));
}

CUPORT_RANDOM double __normalOfTail(double __tail, bool __isUpper) {
  return (__isUpper ? 1.4142135623730951 : -1.4142135623730951) * erfcinv(2 * __tail);
}
CUPORT_RANDOM double __toNormalDouble(unsigned __point) {
  bool __isUpper = __point > 0x80000000;
  return __normalOfTail(__toUniformDouble(__isUpper ? ~__point : __point) - 1.1641532182693481e-10,
                        __isUpper);
}
CUPORT_RANDOM double __toNormalDouble(unsigned long long __point) {
  bool __isUpper = __point >> 11 > 1ull << 52;
  return __normalOfTail(__toUniformDouble(__isUpper ? ~__point : __point), __isUpper);
}

} // namespace cuport

template <class _State> CUPORT_RANDOM float2 curand_normal2(_State *__state) {
  unsigned __first = curand(__state);
  return cuport::__toNormal2(__first, curand(__state));
}

CUPORT_RANDOM float2 curand_normal2(curandStateMRG32k3a_t *__state) {
  float __first = curand_uniform(__state);
  return cuport::__boxMuller(__first, curand_uniform(__state) * 6.2831855f);
}

template <class _State> CUPORT_RANDOM double2 curand_normal2_double(_State *__state) {
  double __first = curand_uniform_double(__state);
  return cuport::__boxMuller(make_double2(__first, curand_uniform_double(__state)));
}

CUPORT_RANDOM double2 curand_normal2_double(curandStatePhilox4_32_10_t *__state) {
  return cuport::__boxMuller(curand_uniform2_double(__state));
}

CUPORT_RANDOM float4 curand_normal4(curandStatePhilox4_32_10_t *__state) {
  return cuport::__toNormal4(curand4(__state));
}

CUPORT_RANDOM double4 curand_normal4_double(curandStatePhilox4_32_10_t *__state) {
  double2 __first = curand_normal2_double(__state), second = curand_normal2_double(__state);
  return make_double4(__first.x, __first.y, second.x, second.y);
}

template <class _State>
CUPORT_RANDOM float2 curand_log_normal2(_State *__state, float __mean, float __deviation) {
  float2 __pair = curand_normal2(__state);
  return make_float2(expf(__mean + __deviation * __pair.x), expf(__mean + __deviation * __pair.y));
}

template <class _State>
CUPORT_RANDOM double2 curand_log_normal2_double(_State *__state, double __mean,
                                                double __deviation) {
  double2 __pair = curand_normal2_double(__state);
  return make_double2(exp(__mean + __deviation * __pair.x), exp(__mean + __deviation * __pair.y));
}

CUPORT_RANDOM float4 curand_log_normal4(curandStatePhilox4_32_10_t *__state, float __mean,
                                        float __deviation) {
  float4 __all = curand_normal4(__state);
  return make_float4(expf(__mean + __deviation * __all.x), expf(__mean + __deviation * __all.y),
                     expf(__mean + __deviation * __all.z), expf(__mean + __deviation * __all.w));
}

CUPORT_RANDOM double4 curand_log_normal4_double(curandStatePhilox4_32_10_t *__state, double __mean,
                                                double __deviation) {
  double2 __first = curand_log_normal2_double(__state, __mean, __deviation);
  double2 __second = curand_log_normal2_double(__state, __mean, __deviation);
  return make_double4(__first.x, __first.y, __second.x, __second.y);
}

namespace cuport {

/// What waits in a state. A spare of the other kind is dropped, and a log-normal one keeps the mean
/// and deviation of the call that made it, as in cuRAND.
enum _Spare { __noSpare, __spareNormal, __spareLogNormal };

template <class _State>
CUPORT_RANDOM float __keepSpare(_State *__state, _Spare __kind, float2 __pair) {
  __state->boxmuller_flag = __kind;
  __state->boxmuller_extra = __pair.y;
  return __pair.x;
}

template <class _State>
CUPORT_RANDOM double __keepSpare(_State *__state, _Spare __kind, double2 __pair) {
  double __spare = __pair.y;
  __state->boxmuller_flag_double = __kind;
  memcpy(&__state->__spareDoubleBits, &__spare, sizeof __spare);
  return __pair.x;
}

template <class _State> CUPORT_RANDOM float __takeSpareFloat(_State *__state) {
  __state->boxmuller_flag = __noSpare;
  return __state->boxmuller_extra;
}

template <class _State> CUPORT_RANDOM double __takeSpareDouble(_State *__state) {
  double __spare;
  __state->boxmuller_flag_double = __noSpare;
  memcpy(&__spare, &__state->__spareDoubleBits, sizeof __spare);
  return __spare;
}

} // namespace cuport

template <class _State, class = decltype(_State::boxmuller_flag)>
CUPORT_RANDOM float curand_normal(_State *__state) {
  if (__state->boxmuller_flag == cuport::__spareNormal)
    return cuport::__takeSpareFloat(__state);
  return cuport::__keepSpare(__state, cuport::__spareNormal, curand_normal2(__state));
}

template <class _State, class = decltype(_State::boxmuller_flag)>
CUPORT_RANDOM float curand_log_normal(_State *__state, float __mean, float __deviation) {
  if (__state->boxmuller_flag == cuport::__spareLogNormal)
    return cuport::__takeSpareFloat(__state);
  return cuport::__keepSpare(__state, cuport::__spareLogNormal,
                             curand_log_normal2(__state, __mean, __deviation));
}

template <class _State, class = decltype(_State::boxmuller_flag)>
CUPORT_RANDOM double curand_normal_double(_State *__state) {
  if (__state->boxmuller_flag_double == cuport::__spareNormal)
    return cuport::__takeSpareDouble(__state);
  return cuport::__keepSpare(__state, cuport::__spareNormal, curand_normal2_double(__state));
}

template <class _State, class = decltype(_State::boxmuller_flag)>
CUPORT_RANDOM double curand_log_normal_double(_State *__state, double __mean, double __deviation) {
  if (__state->boxmuller_flag_double == cuport::__spareLogNormal)
    return cuport::__takeSpareDouble(__state);
  return cuport::__keepSpare(__state, cuport::__spareLogNormal,
                             curand_log_normal2_double(__state, __mean, __deviation));
}

template <class _Word> CUPORT_RANDOM float curand_normal(cuport::_SobolState<_Word> *__state) {
  return cuport::__toNormal(curand(__state));
}

template <class _Word>
CUPORT_RANDOM double curand_normal_double(cuport::_SobolState<_Word> *__state) {
  return cuport::__toNormalDouble(curand(__state));
}

template <class _Word>
CUPORT_RANDOM float curand_log_normal(cuport::_SobolState<_Word> *__state, float __mean,
                                      float __deviation) {
  return expf(__mean + __deviation * curand_normal(__state));
}

template <class _Word>
CUPORT_RANDOM double curand_log_normal_double(cuport::_SobolState<_Word> *__state, double __mean,
                                              double __deviation) {
  return exp(__mean + __deviation * curand_normal_double(__state));
}
