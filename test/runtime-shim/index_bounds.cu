// A kernel's first test of its index picks the same threads as on the host. Intel's CPU runtime
// crashes on some of these tests, and runs the wrong threads for others, unless the shim steps in.
//
// RUN: %cuport-nvcc %s -o %t && %t
// RUN: %if intel %{ %on-intel %t %}
#include <cstdio>
#include <vector>

constexpr int width = 64, height = 32;

template <int test> __host__ __device__ bool passes(int i, int j, int a, int b) {
  if constexpr (test == 0)
    return i + a < b;
  else if constexpr (test == 1)
    return 2 * i < 3 && i - a >= b;
  else if constexpr (test == 2)
    return i - 2 > b && j >= a;
  else
    return j > 0 && (long)i >= (long)b && j < 17;
}

template <int test, bool inBlock> __global__ void mark(int *out, int a, int b) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if constexpr (inBlock) {
    if (passes<test>(threadIdx.x, threadIdx.y, a, b))
      out[y * width + x] += 1;
  } else if (passes<test>(x, y, a, b))
    out[y * width + x] += 1;
}

template <int test, bool inBlock> bool marksTheRightThreads(int *device, int a, int b) {
  const dim3 block(32, 8);
  std::vector<int> found(width * height, -1);
  cudaMemset(device, 0, found.size() * sizeof(int));
  mark<test, inBlock><<<dim3(width / block.x, height / block.y), block>>>(device, a, b);
  cudaMemcpy(found.data(), device, found.size() * sizeof(int), cudaMemcpyDeviceToHost);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      if (found[y * width + x] !=
          passes<test>(inBlock ? x % block.x : x, inBlock ? y % block.y : y, a, b))
        return printf("test %d is wrong at (%d, %d) for %d and %d\n", test, x, y, a, b), false;
  return true;
}

template <int... tests> bool allAreRight(int *device, int a, int b) {
  return ((marksTheRightThreads<tests, false>(device, a, b) &&
           marksTheRightThreads<tests, true>(device, a, b)) &&
          ...);
}

int main() {
  int *device;
  cudaMalloc(&device, width * height * sizeof(int));
  for (int a : {0, 1, 3, 20})
    for (int b : {-30, -2, 0, 2, 63, 1000})
      if (!allAreRight<0, 1, 2, 3>(device, a, b))
        return 1;
}
