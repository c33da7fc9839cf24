// Normal and log-normal floats.
#include "libraries/curand/fill.cuh"

namespace cuport::curand_host {

struct Normal {
  using Value = float;
  float mean, deviation;
  bool isLogNormal;

  CUPORT_RANDOM float shape(float normal) const {
    float value = mean + deviation * normal;
    return isLogNormal ? expf(value) : value;
  }
  template <class State> CUPORT_RANDOM Turn<float, 2> operator()(State *state) const {
    float2 pair = curand_normal2(state);
    return {shape(pair.x), shape(pair.y)};
  }
  CUPORT_RANDOM Turn<float, 4> operator()(Philox *state) const {
    float4 all = __toNormal4(nextBlock(state));
    return {shape(all.x), shape(all.y), shape(all.z), shape(all.w)};
  }
  template <class Word> CUPORT_RANDOM float ofPoint(Word point) const {
    return shape(__toNormal(point));
  }
};

} // namespace cuport::curand_host

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float *output, size_t count,
                                    float mean, float deviation) {
  return fill(generator, output, count, cuport::curand_host::Normal{mean, deviation, false});
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float *output, size_t count,
                                       float mean, float deviation) {
  return fill(generator, output, count, cuport::curand_host::Normal{mean, deviation, true});
}
