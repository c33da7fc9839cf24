// Lanes that exchange values through shared memory that is not volatile still run in step.
// RUN: %cuport run %s | grep -x '0 wrong'
// RUN: rm -rf %t && %cuport translate %s -o %t && grep -v CHECK %t/exchanges.cl | FileCheck %s
#include <cstdio>

__device__ void put(int *row, int at, int value) { row[at] = value; }

__global__ void transpose(int *data, int count) {
  __shared__ int tile[64][9];
  int t = threadIdx.x;
  if (t >= count)
    return;
  for (int i = 0; i < 8; i++)
    put(tile[t], i, data[t] + i);
  int sum = 0;
  for (int i = 0; i < 8; i++)
    sum += (i + 1) * tile[t / 8 * 8 + i][t % 8];
  data[t] = sum;
}

__global__ void permute(int *data) {
  extern __shared__ int keys[];
  keys[threadIdx.x] = 10 * threadIdx.x;
  __syncthreads();
  if (threadIdx.x < 16)
    keys[(data[threadIdx.x] + 5) % 16] = keys[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = keys[threadIdx.x];
}

__global__ void scan(int *data) {
  __shared__ int sums[64];
  int t = threadIdx.x;
  sums[t] = data[t];
  for (int step = 1; step < 32; step *= 2)
    if (t % 32 >= step)
      sums[t] += sums[t - step];
  data[t] = sums[t];
}

// These lanes keep to their own elements, in a block that is 16 wide.
// CHECK-LABEL: void separate(
// CHECK-NOT: cuport_lockstep
__global__ void separate(int *data, int first) {
  __shared__ int own[4 * 16], common;
  common = first;
  for (int i = 0; i < 4; i++)
    own[16 * i + threadIdx.x] = common + i;
  for (int j = 3; j > 0; j--)
    own[threadIdx.x] += own[threadIdx.x + j * 16];
  __syncthreads();
  for (int half = 8; half > 0; half /= 2) {
    if (threadIdx.x < half)
      own[threadIdx.x] += own[threadIdx.x + half];
    __syncthreads();
  }
  data[threadIdx.x] = own[0];
}

__global__ void rows(int *data) {
  __shared__ int flat[4 * 16];
  int at = threadIdx.y * 16 + threadIdx.x;
  flat[at] = data[at];
  __syncthreads();
  if (threadIdx.y == 0)
    flat[at] += flat[at + 16];
  data[at] = flat[at];
}

int *data, wrong;

template <class Expected> void check(Expected expected) {
  cudaDeviceSynchronize();
  for (int t = 0; t < 64; data[t] = t, t++)
    wrong += data[t] != expected(t);
}

int main() {
  cudaMallocManaged(&data, 64 * sizeof(int));
  for (int t = 0; t < 64; t++)
    data[t] = t;
  transpose<<<1, 64>>>(data, 40);
  check([](int t) { return t < 40 ? 36 * t + 168 : t; });
  permute<<<1, 64, 64 * sizeof(int)>>>(data);
  check([](int t) { return 10 * (t < 16 ? (t + 11) % 16 : t); });
  scan<<<1, 64>>>(data);
  check([](int t) { return (t / 32 * 32 + t) * (t % 32 + 1) / 2; });
  separate<<<1, 16>>>(data, 2);
  check([](int t) { return t < 16 ? 16 * 14 : t; });
  rows<<<1, dim3(16, 4)>>>(data);
  check([](int t) { return t < 16 ? 2 * t + 16 : t; });
  printf("%d wrong\n", wrong);
}
