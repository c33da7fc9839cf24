// Each generator and distribution gives in a kernel what cuRAND's gives.
// RUN: %cuport-nvcc %s -lcurand -o %t
// RUN: %t < %S/Inputs/device_api.txt
#include <curand_kernel.h>

#include "Inputs/recorded.h"

using Philox = curandStatePhilox4_32_10_t;
using Mrg = curandStateMRG32k3a_t;
static_assert(sizeof(curandState) == 48 && sizeof(Mrg) == 48 && alignof(Mrg) == 8);
static_assert(sizeof(Philox) == 64 && alignof(Philox) == 16);
static_assert(sizeof(curandStateSobol32) == 140 && sizeof(curandStateScrambledSobol32) == 140);
static_assert(sizeof(curandStateSobol64) == 536 && sizeof(curandStateScrambledSobol64) == 536);

enum Kind { exact, floats, doubles, poisson, discrete, kinds };
constexpr int threads = 64, room = 24;

/// One thread's results, by how closely they must agree.
struct Results {
  double values[kinds][room];
  int counts[kinds];

  __device__ void add(Kind kind, double value) { values[kind][counts[kind]++] = value; }
  template <class Pair> __device__ void add2(Kind kind, Pair pair) {
    add(kind, pair.x);
    add(kind, pair.y);
  }
  template <class Four> __device__ void add4(Kind kind, Four four) {
    add2(kind, four);
    add(kind, four.z);
    add(kind, four.w);
  }
};

/// From 0 to 64 bits long.
__device__ unsigned long long scattered(int thread, int salt) {
  return (thread + salt * 64ull) * 0x9e3779b97f4a7c15 >> (thread * salt % 64) >> (thread == 1);
}

template <class State> __device__ void drawSingly(State *state, Results &results) {
  results.add(exact, curand(state) % 0xfffffffffffffull);
  results.add(exact, curand_uniform(state));
  results.add(exact, curand_uniform_double(state));
  for (int i = 0; i < 3; i++) {
    results.add(floats, curand_normal(state));
    results.add(doubles, curand_normal_double(state));
  }
  for (int i = 0; i < 3; i++) {
    results.add(floats, curand_log_normal(state, 0.1f * i, 0.3f));
    results.add(doubles, curand_log_normal_double(state, 0.1 * i, 0.3));
  }
}

template <class State> __device__ void drawPoisson(State *state, Results &results) {
  const double lambdas[] = {0.3, 20, 63.9, 64, 300, 4001, 1e6};
  for (double lambda : lambdas)
    results.add(poisson, curand_poisson(state, lambda));
}

__device__ void drawMore(curandState *, Results &) {}

__device__ void drawMore(Mrg *state, Results &results) {
  skipahead_subsequence(0x123456789, state);
  results.add(exact, curand(state));
}

__device__ void drawMore(Philox *state, Results &results) {
  results.add4(exact, curand4(state));
  results.add4(exact, curand_uniform4(state));
  results.add2(exact, curand_uniform2_double(state));
  results.add4(exact, curand_uniform4_double(state));
  results.add4(floats, curand_normal4(state));
  results.add4(floats, curand_log_normal4(state, 0.1f, 0.3f));
  results.add4(doubles, curand_normal4_double(state));
  results.add4(doubles, curand_log_normal4_double(state, 0.1, 0.3));
  const double lambdas[] = {5, 100, 5000};
  for (double lambda : lambdas)
    results.add4(poisson, curand_poisson4(state, lambda));
}

/// Tables for a small mean, a large one, and the largest.
struct Tables {
  curandDiscreteDistribution_t small, large, largest;

  template <class State> __device__ void draw(State *state, Results &results) const {
    results.add(discrete, curand_discrete(state, small));
    results.add(discrete, curand_discrete(state, large));
    results.add(discrete, curand_discrete(state, largest));
  }
  __device__ void drawFour(void *, Results &) const {}
  __device__ void drawFour(Philox *state, Results &results) const {
    results.add4(discrete, curand_discrete4(state, small));
  }
};

template <class State> struct Pseudo {
  Tables tables;
  __device__ void operator()(int thread, Results &results) const {
    State state;
    // MRG32k3a has 2^51 subsequences.
    auto subsequence = scattered(thread, 1) >> (std::is_same_v<State, Mrg> ? 13 : 0);
    curand_init(thread ? scattered(thread, 5) : 0, subsequence, scattered(thread, 3), &state);
    drawSingly(&state, results);
    skipahead(scattered(thread, 7), &state);
    skipahead_sequence(scattered(thread, 9), &state);
    results.add(exact, curand(&state));
    results.add2(floats, curand_normal2(&state));
    results.add2(floats, curand_log_normal2(&state, 0.1f, 0.3f));
    results.add2(doubles, curand_normal2_double(&state));
    results.add2(doubles, curand_log_normal2_double(&state, 0.1, 0.3));
    drawMore(&state, results);
    drawPoisson(&state, results);
    tables.draw(&state, results);
    tables.drawFour(&state, results);
  }
};

template <class State, class Scrambled, class Word> struct Quasi {
  Tables tables;
  Word *directions;
  __device__ void operator()(int thread, Results &results) const {
    Word *mine = directions + thread * 8 * sizeof(Word);
    State state;
    curand_init(mine, Word(scattered(thread, 3) >> 1) >> 1, &state);
    drawSingly(&state, results);
    skipahead(Word(scattered(thread, 5)) >> 2, &state);
    drawPoisson(&state, results);
    tables.draw(&state, results);
    Scrambled scrambled;
    curand_init(mine, Word(scattered(thread, 64)), thread, &scrambled);
    skipahead<Scrambled *>(77, &scrambled);
    drawSingly(&scrambled, results);
  }
};

template <class Draw> __global__ void drawAll(Draw draw, Results *results) {
  draw(threadIdx.x, results[threadIdx.x]);
}

template <class T> T *shared(const T *values, size_t count) {
  T *copy;
  cudaMallocManaged(&copy, count * sizeof(T));
  std::memcpy(copy, values, count * sizeof(T));
  return copy;
}

template <class Draw> void check(const std::string &name, Draw draw) {
  Results *results = shared(std::vector<Results>(threads).data(), threads);
  drawAll<<<1, threads>>>(draw, results);
  cudaDeviceSynchronize();
  const char *names[] = {" integers and uniforms", " floats", " doubles", " Poisson", " discrete"};
  const double tolerances[] = {0, 3e-6, 1e-13, 0, 0};
  for (int kind = 0; kind < kinds; kind++) {
    std::vector<double> values;
    for (Results *one = results; one < results + threads; one++)
      values.insert(values.end(), one->values[kind], one->values[kind] + one->counts[kind]);
    compare(name + names[kind], values, tolerances[kind]);
  }
}

int main() {
  Tables tables;
  curandCreatePoissonDistribution(4.5, &tables.small);
  curandCreatePoissonDistribution(3000, &tables.large);
  curandCreatePoissonDistribution(400000, &tables.largest);
  check("XORWOW", Pseudo<curandState>{tables});
  check("MRG32k3a", Pseudo<Mrg>{tables});
  check("Philox", Pseudo<Philox>{tables});
  curandDirectionVectors32_t *narrow;
  curandDirectionVectors64_t *wide;
  curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
  compare("32-bit directions", std::vector<unsigned>(narrow[0], narrow[20000]));
  compare("64-bit directions", std::vector<unsigned long long>(wide[0], wide[20000]));
  check("Sobol32", Quasi<curandStateSobol32, curandStateScrambledSobol32, unsigned>{
                       tables, shared(narrow[0], threads * 32)});
  check("Sobol64", Quasi<curandStateSobol64, curandStateScrambledSobol64, unsigned long long>{
                       tables, shared(wide[0], threads * 64)});
  return failures;
}
