// Small allocations stay apart. On NVIDIA they share buffers, and give their room back.
// RUN: %cuport-nvcc %s -o %t && %t
// RUN: %if cuda %{ env CUPORT_TRACE=1 %t 2>&1 | grep -c clCreateBuffer | grep -x '[1-3]\?[0-9]' %}
#include <algorithm>
#include <random>
#include <vector>

__global__ void set(int *values, int count, int value) {
  for (int i = threadIdx.x; i < count; i += blockDim.x)
    values[i] = value;
}

struct Held {
  int *values = nullptr;
  int count = 0, value = 0;
};

int main() {
  std::minstd_rand engine;
  std::vector<Held> all(100);
  int wrong = 0;
  for (int round = 1; round <= 1500; round++) {
    Held &held = all[engine() % all.size()];
    if (held.values) {
      std::vector<int> got(held.count);
      cudaMemcpy(got.data(), held.values, got.size() * sizeof(int), cudaMemcpyDeviceToHost);
      wrong += std::count(got.begin(), got.end(), held.value) != held.count;
      cudaFree(held.values);
    }
    held.count = 1 + int(engine() % (round % 3 ? 300 : 100000));
    held.value = round;
    cudaMalloc(&held.values, held.count * sizeof(int));
    set<<<1, 64>>>(held.values, held.count, round);
  }
  return wrong != 0 || cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess;
}
