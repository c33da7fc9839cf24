// Uniform doubles.
#include "libraries/curand/fill.cuh"

namespace cuport::curand_host {

struct UniformDouble {
  using Value = double;
  template <class State> CUPORT_RANDOM Turn<double, 1> operator()(State *state) const {
    return {curand_uniform_double(state)};
  }
  CUPORT_RANDOM Turn<double, 4> operator()(Philox *state) const {
    double2 first = __toUniformDouble2(nextBlock(state)),
            second = __toUniformDouble2(nextBlock(state));
    return {first.x, first.y, second.x, second.y};
  }
  template <class Word> CUPORT_RANDOM double ofPoint(Word point) const {
    return __toUniformDouble(point);
  }
};

} // namespace cuport::curand_host

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double *output,
                                           size_t count) {
  return fill(generator, output, count, cuport::curand_host::UniformDouble{});
}
