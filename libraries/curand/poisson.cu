// Poisson numbers, by the method that cuRAND has for each generator and mean.
#include "libraries/curand/fill.cuh"
#include "libraries/curand/poisson_tables.h"

namespace cuport::curand_host {

enum class Method { histogram, search, normal };

/// The histogram has kernels of its own, whose loops then have no branch.
template <bool isHistogram> struct Poisson {
  using Value = unsigned;
  const curandDiscreteDistribution_st *table;
  double lambda;
  Method method;

  CUPORT_RANDOM unsigned ofBits(unsigned bits) const {
    return __histogramValue(__toUniformDouble(bits), table);
  }
  template <class State> CUPORT_RANDOM Turn<unsigned, 1> operator()(State *state) const {
    return {isHistogram ? ofBits(curand(state)) : __poissonOfNormal(curand_normal(state), lambda)};
  }
  CUPORT_RANDOM Turn<unsigned, 4> operator()(Philox *state) const {
    uint4 block = nextBlock(state);
    if (isHistogram)
      return {ofBits(block.x), ofBits(block.y), ofBits(block.z), ofBits(block.w)};
    float4 all = __toNormal4(block);
    block = __poissonOfNormal4(make_double4(all.x, all.y, all.z, all.w), lambda);
    return {block.x, block.y, block.z, block.w};
  }
  template <class Word> CUPORT_RANDOM unsigned ofPoint(Word point) const {
    if (!isHistogram && method == Method::normal)
      return __poissonOfNormal(__toNormalDouble(point), lambda);
    double uniform = __toUniformDouble(point);
    if (isHistogram)
      return __histogramValue(uniform, table);
    unsigned low = 0, high = table->__count - 1;
    while (low < high) {
      unsigned middle = (low + high) / 2;
      if (__columnsOf(table)[middle].__limit < uniform)
        low = middle + 1;
      else
        high = middle;
    }
    return table->__lowest + low;
  }
};

static Method methodFor(const curandGenerator_st &generator, double lambda) {
  if (!generator.isQuasi())
    return lambda < histogramLimit ? Method::histogram : Method::normal;
  if (generator.isSobol64())
    return lambda < 2000 ? Method::search : Method::normal;
  return lambda < 10 ? Method::histogram : lambda <= 8000 ? Method::search : Method::normal;
}

} // namespace cuport::curand_host

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned *output, size_t count,
                                     double lambda) {
  using namespace cuport::curand_host;
  if (!generator)
    return CURAND_STATUS_NOT_INITIALIZED;
  if (!isValidMean(lambda))
    return CURAND_STATUS_OUT_OF_RANGE;
  Method method = methodFor(*generator, lambda);
  const curandDiscreteDistribution_st *head = nullptr;
  if (method != Method::normal) {
    Storage &table = generator->poissonTables.find(lambda, generator->stream, generator->isOnHost);
    auto make = method == Method::histogram ? poissonHistogram : poissonSums;
    if (table.isEmpty() && !table.assign(make(lambda), generator->isOnHost))
      return CURAND_STATUS_ALLOCATION_FAILED;
    head = table.as<curandDiscreteDistribution_st>();
  }
  return method == Method::histogram
             ? fill(generator, output, count, Poisson<true>{head, lambda, method})
             : fill(generator, output, count, Poisson<false>{head, lambda, method});
}
