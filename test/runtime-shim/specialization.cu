// A kernel built for its arguments gives the same results, also once they change.
// REQUIRES: pocl
// UNSUPPORTED: cuda
// RUN: %cuport-nvcc %s -o %t
// RUN: env CUPORT_SPECIALIZE=always %t
// RUN: env CUPORT_SPECIALIZE=always CUPORT_MEMORY=offsets %t
// RUN: %if pocl7 %{ %on-pocl7 CUPORT_SPECIALIZE=always %t %}
// RUN: %if intel %{ %on-intel CUPORT_SPECIALIZE=always %t %}
// RUN: not env CUPORT_SPECIALIZE=sometimes %t 2>&1 | grep 'must be off or always'
//
// Both kernels themselves, three variants of `accumulate` at most, and one of `rotate`.
// RUN: env CUPORT_SPECIALIZE=always CUPORT_TRACE=1 %t 2>&1 | grep clBuildProgram | count 5
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int size = 256;

__host__ __device__ void addAt(int i, unsigned *out, const unsigned *in, int rounds, short bias) {
  for (int round = 0; round < rounds; round++)
    out[i] = out[i] * 3 + in[i] + bias;
}

__global__ void accumulate(unsigned *out, const unsigned *in, int count, int rounds, short bias) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    addAt(i, out, in, rounds, bias);
}

// With `restrict`, a compiler would read the slot only once.
__global__ void rotate(unsigned *slots, unsigned *out) {
  unsigned before = slots[threadIdx.x];
  __syncthreads();
  slots[(threadIdx.x + 1) % size] = before;
  __syncthreads();
  out[threadIdx.x] = slots[threadIdx.x];
}

unsigned *device[2];
std::vector<unsigned> expected[2];

void check(const char *what) {
  for (int which : {0, 1}) {
    std::vector<unsigned> found(size);
    cudaMemcpy(found.data(), device[which], size * sizeof(unsigned), cudaMemcpyDeviceToHost);
    if (cudaGetLastError() || found != expected[which])
      printf("wrong after %s\n", what), exit(1);
  }
}

void step(const char *what, int grid, int block, int from, int count, int rounds, short bias) {
  accumulate<<<grid, block>>>(device[0], device[from], count, rounds, bias);
  for (int i = 0; i < count && i < grid * block; i++)
    addAt(i, expected[0].data(), expected[from].data(), rounds, bias);
  check(what);
}

int main() {
  for (int which : {0, 1}) {
    for (int i = 0; i < size; i++)
      expected[which].push_back(i * 7 + which);
    cudaMalloc(&device[which], size * sizeof(unsigned));
    cudaMemcpy(device[which], expected[which].data(), size * sizeof(unsigned), cudaMemcpyDefault);
  }
  step("the first launch", 2, 64, 1, 200, 5, -3);
  step("the same again", 2, 64, 1, 200, 5, -3);
  step("one buffer as both", 2, 64, 0, 200, 5, -3);
  step("a larger grid", 4, 64, 1, 200, 5, -3);
  step("another block", 4, 32, 1, 200, 5, -3);
  step("other numbers", 4, 64, 1, 100, 2, 9);

  rotate<<<1, size>>>(device[0], device[1]);
  for (int i = 0; i < size; i++)
    expected[1][(i + 1) % size] = expected[0][i];
  expected[0] = expected[1];
  check("an exchange through global memory");
}
