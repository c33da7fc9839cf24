// Runs `__host__ __device__` functions on the device and on the host, and compares their results.
#pragma once
#include <cstdio>

#define BOTH __host__ __device__

struct Results {
  long long values[256];
  int lines[256];
  int count;
  BOTH void add(int line, long long value) {
    lines[count] = line;
    values[count++] = value;
  }
};

/// Records a value that must be the same on both sides.
#define SAME(...) results.add(__LINE__, (long long)(__VA_ARGS__))

BOTH void compute(Results &results);

__global__ void computeOnDevice(Results *results) { compute(*results); }

int main() {
  Results expected = {}, got = {}, *device;
  cudaMalloc(&device, sizeof got);
  cudaMemset(device, 0, sizeof got);
  computeOnDevice<<<1, 1>>>(device);
  cudaMemcpy(&got, device, sizeof got, cudaMemcpyDeviceToHost);
  compute(expected);
  int wrong = got.count != expected.count;
  for (int i = 0; i < got.count; i++)
    if (got.values[i] != expected.values[i] && ++wrong)
      printf("line %d: %lld, not %lld\n", expected.lines[i], got.values[i], expected.values[i]);
  printf("%d of %d values computed, %d wrong\n", got.count, expected.count, wrong);
  return wrong;
}
