// cuRAND: each generator filling an array, and seeding and drawing inside a kernel.
// flags: -lcurand
#include "bench.h"

#include <curand_kernel.h>

#include <string>

template <class State> __global__ void seed(State *states) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  curand_init(1984, i, 0, &states[i]);
}

template <class State, bool isNormal> __global__ void draw(State *states, float *sums, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  State state = states[i];
  float sum = 0;
  for (int n = 0; n < count; n++)
    sum += isNormal ? curand_normal(&state) : curand_uniform(&state);
  states[i] = state;
  sums[i] = sum;
}

template <class State> void inKernels(const std::string &name, float *sums) {
  const int blocks = bench::size(2048, 2), threads = blocks * 256;
  State *states = bench::zeros<State>(threads);
  bench::deviceTime((name + " curand_init").c_str(), 2, [&] { seed<<<blocks, 256>>>(states); });
  bench::deviceTime((name + " curand_uniform").c_str(), 5,
                    [&] { draw<State, false><<<blocks, 256>>>(states, sums, 256); });
  bench::result(sums, threads, 1e-6);
  bench::deviceTime((name + " curand_normal").c_str(), 5,
                    [&] { draw<State, true><<<blocks, 256>>>(states, sums, 256); });
  bench::result(sums, threads, 1e-4);
}

void fill(const std::string &name, curandRngType_t type, double *output, size_t count) {
  curandGenerator_t generator;
  curandCreateGenerator(&generator, type);
  auto time = [&](const char *what, auto *values, size_t size, double tolerance, auto work) {
    bench::deviceTime((name + what).c_str(), 4, [&] { work(generator, values, size); });
    bench::result(values, std::min<size_t>(size, 1 << 16), tolerance);
  };
  time(" uniform", (float *)output, count, 0, curandGenerateUniform);
  time(" uniform, few", (float *)output, count / 1024, 0, curandGenerateUniform);
  time(" normal", (float *)output, count, 1e-5,
       [](auto... all) { curandGenerateNormal(all..., 1, 1); });
  time(" normal, double", output, count, 1e-12,
       [](auto... all) { curandGenerateNormalDouble(all..., 1, 1); });
  time(" Poisson", (unsigned *)output, count, 1e-3,
       [](auto... all) { curandGeneratePoisson(all..., 50); });
  curandDestroyGenerator(generator);
}

int main() {
  const size_t count = bench::size(1 << 26, 1 << 12);
  double *output = bench::zeros<double>(count);
  fill("XORWOW", CURAND_RNG_PSEUDO_XORWOW, output, count);
  fill("MRG32k3a", CURAND_RNG_PSEUDO_MRG32K3A, output, count);
  fill("Philox", CURAND_RNG_PSEUDO_PHILOX4_32_10, output, count);
  fill("Sobol", CURAND_RNG_QUASI_SOBOL32, output, count);
  inKernels<curandState>("XORWOW", (float *)output);
  inKernels<curandStateMRG32k3a>("MRG32k3a", (float *)output);
  inKernels<curandStatePhilox4_32_10_t>("Philox", (float *)output);
}
