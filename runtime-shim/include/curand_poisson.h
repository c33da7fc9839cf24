// Poisson numbers. Each range of the mean has the method that cuRAND uses there, since another
// would give other numbers.
#pragma once

#include "curand.h"
#include "curand_normal.h"

namespace cuport {

/// A column of Marsaglia's square histogram. A uniform number that falls in it gives the column's
/// own value if it is below `limit`, else that of the column `alias`.
struct _HistogramColumn {
  double __limit;
  unsigned __alias;
};

} // namespace cuport

/// `count` columns follow it in memory, so that kernels need read no pointer. Without any, the
/// normal distribution stands in.
struct curandDiscreteDistribution_st {
  double __lambda;
  unsigned __lowest, __count;
};

namespace cuport {

CUPORT_RANDOM unsigned __poissonOfNormal(double __normal, double __lambda) {
  double __halfMore = sqrt(__lambda) * __normal + __lambda + 0.5;
  return (unsigned)__halfMore;
}

CUPORT_RANDOM const _HistogramColumn *__columnsOf(const curandDiscreteDistribution_st *__table) {
  return (const _HistogramColumn *)(__table + 1);
}

CUPORT_RANDOM unsigned __histogramValue(double __uniform,
                                        const curandDiscreteDistribution_st *__table) {
  unsigned __index = (unsigned)(__uniform * __table->__count);
  if (__index == __table->__count)
    __index--;
  _HistogramColumn __column = __columnsOf(__table)[__index];
  return __table->__lowest + (__uniform < __column.__limit ? __index : __column.__alias);
}

/// Knuth's method: counts uniform factors until their product is under e^-lambda.
template <class _State> CUPORT_RANDOM unsigned __poissonByProduct(_State *__state, float __lambda) {
  unsigned __count = 0;
  for (float __product = expf(__lambda) * curand_uniform(__state); __product > 1; __count++)
    __product *= curand_uniform(__state);
  return __count;
}

/// Stirling's series, which is exact enough for the values that a mean of 64 or more gives.
CUPORT_RANDOM float __logFactorial(double __k) {
  return (float)((__k + 0.5) * log(__k) - __k + 0.91893853320467274 +
                 (1 - 1 / (30 * __k * __k)) / (12 * __k));
}

/// Rejection under a squared logistic curve that is fitted to the distribution function.
template <class _State>
CUPORT_RANDOM unsigned __poissonByRejection(_State *__state, float __lambda) {
  float __slope = 1.43248035f / sqrtf(__lambda - 0.124009793f) + 0.000253610749f;
  float __shift = 0.210967349f / sqrtf(__lambda - 1.97381164f) + 0.942017341f;
  for (;;) {
    float __k =
        floorf(__lambda - (logf(1 / sqrtf(curand_uniform(__state)) - 1) + __shift) / __slope);
    float __below = 1 + expf(__slope * (__lambda - __k) - __shift);
    float __above = 1 + expf(__slope * (__lambda - (__k + 1)) - __shift);
    float __bound = 1.3f * (1 / (__above * __above) - 1 / (__below * __below));
    float __height = curand_uniform(__state) * __bound;
    if (__bound >= 1e-20f && __height < expf(__k * logf(__lambda) - __lambda - __logFactorial(__k)))
      return (unsigned)__k;
  }
}

/// Sums the distribution up to `uniform`. The factor e^-lambda comes in two parts, to stay in
/// range.
CUPORT_RANDOM unsigned __poissonByInversion(double __uniform, double __lambda) {
  double __halfOf = exp(-__lambda / 2), __term = __halfOf, __sum = __halfOf;
  unsigned __k = 0;
  while (__sum * __halfOf < __uniform && __term * __halfOf > (__k < __lambda ? -1 : 1e-20)) {
    __term *= __lambda / ++__k;
    __sum += __term;
  }
  return __k;
}

template <class _Word> CUPORT_RANDOM unsigned __poissonOfPoint(_Word __point, double __lambda) {
  return __lambda < 1000 ? __poissonByInversion(__toUniformDouble(__point), __lambda)
                         : __poissonOfNormal(__toNormalDouble(__point), __lambda);
}

CUPORT_RANDOM uint4 __poissonOfNormal4(double4 __normals, double __lambda) {
  return make_uint4(
      __poissonOfNormal(__normals.x, __lambda), __poissonOfNormal(__normals.y, __lambda),
      __poissonOfNormal(__normals.z, __lambda), __poissonOfNormal(__normals.w, __lambda));
}

} // namespace cuport

template <class _State, class = decltype(_State::boxmuller_flag)>
CUPORT_RANDOM unsigned curand_poisson(_State *__state, double __lambda) {
  if (__lambda > 4000)
    return cuport::__poissonOfNormal(curand_normal_double(__state), __lambda);
  return __lambda >= 64 ? cuport::__poissonByRejection(__state, (float)__lambda)
                        : cuport::__poissonByProduct(__state, (float)__lambda);
}

template <class _Word>
CUPORT_RANDOM unsigned curand_poisson(cuport::_SobolState<_Word> *__state, double __lambda) {
  return cuport::__poissonOfPoint(curand(__state), __lambda);
}

CUPORT_RANDOM uint4 curand_poisson4(curandStatePhilox4_32_10_t *__state, double __lambda) {
  if (__lambda > 4000)
    return cuport::__poissonOfNormal4(curand_normal4_double(__state), __lambda);
  unsigned __values[4];
  for (int __i = 0; __i < 4; __i++)
    __values[__i] = curand_poisson(__state, __lambda);
  return make_uint4(__values[0], __values[1], __values[2], __values[3]);
}

template <class _State>
CUPORT_RANDOM unsigned curand_discrete(_State *__state, curandDiscreteDistribution_t __table) {
  return __table->__count
             ? cuport::__histogramValue(cuport::__toUniformDouble(curand(__state)), __table)
             : cuport::__poissonOfNormal(curand_normal_double(__state), __table->__lambda);
}

CUPORT_RANDOM uint4 curand_discrete4(curandStatePhilox4_32_10_t *__state,
                                     curandDiscreteDistribution_t __table) {
  unsigned __values[4];
  if (!__table->__count)
    return cuport::__poissonOfNormal4(curand_normal4_double(__state), __table->__lambda);
  for (int __i = 0; __i < 4; __i++)
    __values[__i] = curand_discrete(__state, __table);
  return make_uint4(__values[0], __values[1], __values[2], __values[3]);
}
