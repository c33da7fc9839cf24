// Uniform numbers above 0, up to and including 1.
#pragma once

#include "cuport/curand/sobol.h"
#include "cuport/curand/xorwow.h"
#include "curand_mrg32k3a.h"
#include "curand_philox4x32_x.h"

namespace cuport {

CUPORT_RANDOM float __toUniform(unsigned __bits) {
  return __bits * 2.3283064e-10f + 1.1641532e-10f;
}
CUPORT_RANDOM float __toUniform(unsigned long long __bits) {
  return __toUniform((unsigned)(__bits >> 32));
}

CUPORT_RANDOM double __from53Bits(unsigned long long __bits) {
  return __bits * 1.1102230246251565e-16 + 5.5511151231257827e-17;
}

CUPORT_RANDOM double __toUniformDouble(unsigned __bits) {
  return __bits * 2.3283064365386963e-10 + 2.3283064365386963e-10;
}
CUPORT_RANDOM double __toUniformDouble(unsigned long long __bits) {
  return __from53Bits(__bits >> 11);
}
CUPORT_RANDOM double __toUniformDouble(unsigned __low, unsigned __high) {
  return __from53Bits(__low ^ (unsigned long long)__high << 21);
}

CUPORT_RANDOM float4 __toUniform4(uint4 __bits) {
  return make_float4(__toUniform(__bits.x), __toUniform(__bits.y), __toUniform(__bits.z),
                     __toUniform(__bits.w));
}

CUPORT_RANDOM double2 __toUniformDouble2(uint4 __bits) {
  return make_double2(__toUniformDouble(__bits.x, __bits.y), __toUniformDouble(__bits.z, __bits.w));
}

} // namespace cuport

template <class _State> CUPORT_RANDOM float curand_uniform(_State *__state) {
  return cuport::__toUniform(curand(__state));
}

template <class _State> CUPORT_RANDOM double curand_uniform_double(_State *__state) {
  return cuport::__toUniformDouble(curand(__state));
}

CUPORT_RANDOM double curand_uniform_double(curandStateXORWOW_t *__state) {
  unsigned __low = curand(__state);
  return cuport::__toUniformDouble(__low, curand(__state));
}

CUPORT_RANDOM double curand_uniform_double(curandStateMRG32k3a_t *__state) {
  return cuport::__mrgNext(__state) * 2.3283065498378288e-10;
}

CUPORT_RANDOM float curand_uniform(curandStateMRG32k3a_t *__state) {
  return (float)curand_uniform_double(__state);
}

CUPORT_RANDOM float4 curand_uniform4(curandStatePhilox4_32_10_t *__state) {
  return cuport::__toUniform4(curand4(__state));
}

CUPORT_RANDOM double2 curand_uniform2_double(curandStatePhilox4_32_10_t *__state) {
  return cuport::__toUniformDouble2(curand4(__state));
}

CUPORT_RANDOM double4 curand_uniform4_double(curandStatePhilox4_32_10_t *__state) {
  double2 __first = curand_uniform2_double(__state), second = curand_uniform2_double(__state);
  return make_double4(__first.x, __first.y, second.x, second.y);
}
