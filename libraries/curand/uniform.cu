// Uniform floats.
#include "libraries/curand/fill.cuh"

namespace cuport::curand_host {

struct Uniform {
  using Value = float;
  template <class State> CUPORT_RANDOM Turn<float, 1> operator()(State *state) const {
    return {curand_uniform(state)};
  }
  CUPORT_RANDOM Turn<float, 4> operator()(Philox *state) const {
    float4 all = __toUniform4(nextBlock(state));
    return {all.x, all.y, all.z, all.w};
  }
  template <class Word> CUPORT_RANDOM float ofPoint(Word point) const { return __toUniform(point); }
};

} // namespace cuport::curand_host

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float *output, size_t count) {
  return fill(generator, output, count, cuport::curand_host::Uniform{});
}
