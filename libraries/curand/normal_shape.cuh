// What normal and log-normal numbers of either precision share.
#pragma once

#include "libraries/curand/fill.cuh"

namespace cuport::curand_host {

template <class Real> struct NormalShape {
  using Value = Real;
  Real mean, deviation;
  bool isLogNormal;

  CUPORT_RANDOM Real shape(Real normal) const {
    Real value = mean + deviation * normal;
    return isLogNormal ? exp(value) : value;
  }
  template <class Pair> CUPORT_RANDOM Turn<Real, 2> shapeBoth(Pair pair) const {
    return {shape(pair.x), shape(pair.y)};
  }
};

} // namespace cuport::curand_host
