// Generators on the device and on the host fill arrays as cuRAND's do, call after call.
// Compiling the kernels takes most of the time, so the device has two of them, or all with `all`.
// RUN: %cuport-nvcc %s -lcurand -o %t
// RUN: %t < %S/Inputs/host_api.txt
#include <cuda_runtime.h>
#include <curand.h>

#include "Inputs/recorded.h"

struct Run {
  std::string name;
  bool isOnHost;
  curandGenerator_t generator;
  int calls = 0;

  Run(const char *name, curandRngType_t type, bool isOnHost) : name(name), isOnHost(isOnHost) {
    (isOnHost ? curandCreateGeneratorHost : curandCreateGenerator)(&generator, type);
  }
  ~Run() { curandDestroyGenerator(generator); }

  /// The status and two untouched elements at each end are compared too.
  template <class T, class... Parameters, class... Arguments>
  void fill(curandStatus_t (*generate)(curandGenerator_t, T *, size_t, Parameters...), size_t count,
            double tolerance, Arguments... arguments) {
    std::vector<T> values(count + 4, 3);
    T *output = values.data();
    size_t bytes = values.size() * sizeof(T);
    if (!isOnHost) {
      cudaMalloc(&output, bytes);
      cudaMemcpy(output, values.data(), bytes, cudaMemcpyHostToDevice);
    }
    // Every other call's output is aligned for a whole turn.
    curandStatus_t status = generate(generator, output + calls % 2 * 2, count, arguments...);
    if (!isOnHost) {
      cudaMemcpy(values.data(), output, bytes, cudaMemcpyDeviceToHost);
      cudaFree(output);
    }
    values.push_back(status);
    compare(name + " " + std::to_string(++calls), values, tolerance);
  }

  void fillEach(size_t count) {
    fill(curandGenerate, count, 0);
    fill(curandGenerateLongLong, count, 0);
    fill(curandGenerateUniform, count, 0);
    fill(curandGenerateUniformDouble, count, 0);
    fill(curandGenerateNormal, count, 3e-6, 1.f, 2.f);
    fill(curandGenerateNormalDouble, count, 1e-12, 1., 2.);
    fill(curandGenerateLogNormal, count, 3e-6, 0.1f, 0.3f);
    fill(curandGenerateLogNormalDouble, count, 1e-12, 0.1, 0.3);
    fill(curandGenerate, count, 0);
  }

  void fillPoisson(size_t count) {
    for (double lambda : {0., 0.01, 3., 10., 77.7, 999., 1999., 400001.})
      fill(curandGeneratePoisson, count, 0, lambda);
    // A normal that is a rounding off moves a few values by 1.
    for (double lambda : {2000., 8000.})
      fill(curandGeneratePoisson, count, 0.03, lambda);
  }
};

void pseudo(const char *name, curandRngType_t type, size_t lap, bool isOnHost) {
  Run run(name, type, isOnHost);
  run.fill(curandGenerate, 100, 0);
  curandSetPseudoRandomGeneratorSeed(run.generator, 0x12345678ffffff00);
  for (size_t count : {size_t{7}, size_t{10}, lap + 6, lap + 1})
    run.fillEach(count);
  run.fill(curandGenerate, 0, 0);
  for (int seed : {5, 5, 6}) {
    curandSetPseudoRandomGeneratorSeed(run.generator, seed);
    run.fill(curandGenerateUniformDouble, 7, 0);
  }
  curandSetGeneratorOffset(run.generator, 0x123456789abcdef);
  run.fill(curandGenerate, 2 * lap + 3, 0);
  run.fillPoisson(lap / 8 + 1);
  for (curandOrdering_t ordering : {CURAND_ORDERING_PSEUDO_LEGACY, CURAND_ORDERING_PSEUDO_SEEDED}) {
    curandSetGeneratorOrdering(run.generator, ordering);
    curandSetGeneratorOffset(run.generator, 5000);
    run.fill(curandGenerate, 9000, 0);
  }
}

void quasi(const char *name, curandRngType_t type, bool isOnHost) {
  Run run(name, type, isOnHost);
  run.fillEach(20001);
  curandSetQuasiRandomGeneratorDimensions(run.generator, 7);
  run.fillEach(7 * 301);
  run.fill(curandGenerateUniform, 8, 0);
  curandSetGeneratorOffset(run.generator, 0x89abcdef);
  run.fillPoisson(7 * 500);
  curandSetQuasiRandomGeneratorDimensions(run.generator, 20000);
  run.fill(curandGenerateUniformDouble, 20000 * 3, 0);
}

void twoGenerators(bool isOnHost) {
  pseudo("Philox", CURAND_RNG_PSEUDO_PHILOX4_32_10, 4 * 65536, isOnHost);
  quasi("Sobol32", CURAND_RNG_QUASI_DEFAULT, isOnHost);
}

void otherGenerators(bool isOnHost) {
  pseudo("XORWOW", CURAND_RNG_PSEUDO_DEFAULT, 10 * 4096, isOnHost);
  pseudo("MRG32k3a", CURAND_RNG_PSEUDO_MRG32K3A, 2 * 81920, isOnHost);
  quasi("Sobol64", CURAND_RNG_QUASI_SOBOL64, isOnHost);
}

int main(int argc, char **) {
  twoGenerators(true);
  otherGenerators(true);
#ifndef RECORD
  std::puts("on the device:");
  twoGenerators(false);
  if (argc > 1)
    otherGenerators(false);
#endif
  return failures != 0;
}
