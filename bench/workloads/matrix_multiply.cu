// Matrix multiply through shared tiles, with one output for each thread and with 8 by 8.
#include "bench.h"

#define TILE 16

__global__ void tiled(const float *a, const float *b, float *product, int size) {
  __shared__ float tileA[TILE][TILE], tileB[TILE][TILE];
  int row = blockIdx.y * TILE + threadIdx.y, column = blockIdx.x * TILE + threadIdx.x;
  float sum = 0;
  for (int start = 0; start < size; start += TILE) {
    tileA[threadIdx.y][threadIdx.x] = a[row * size + start + threadIdx.x];
    tileB[threadIdx.y][threadIdx.x] = b[(start + threadIdx.y) * size + column];
    __syncthreads();
    for (int k = 0; k < TILE; k++)
      sum += tileA[threadIdx.y][k] * tileB[k][threadIdx.x];
    __syncthreads();
  }
  product[row * size + column] = sum;
}

template <int Side, int Depth, int Each>
__global__ void __launch_bounds__(256)
    registerTiled(const float *__restrict__ a, const float *__restrict__ b,
                  float *__restrict__ product, int size) {
  __shared__ float tileA[Depth][Side], tileB[Depth][Side];
  const int top = blockIdx.y * Side, left = blockIdx.x * Side;
  const int row = threadIdx.x / (Side / Each) * Each, column = threadIdx.x % (Side / Each) * Each;
  float sums[Each][Each] = {};
  for (int start = 0; start < size; start += Depth) {
    for (int i = threadIdx.x; i < Side * Depth; i += 256) {
      tileA[i % Depth][i / Depth] = a[(top + i / Depth) * size + start + i % Depth];
      tileB[i / Side][i % Side] = b[(start + i / Side) * size + left + i % Side];
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < Depth; k++)
#pragma unroll
      for (int y = 0; y < Each; y++)
#pragma unroll
        for (int x = 0; x < Each; x++)
          sums[y][x] += tileA[k][row + y] * tileB[k][column + x];
    __syncthreads();
  }
#pragma unroll
  for (int y = 0; y < Each; y++)
#pragma unroll
    for (int x = 0; x < Each; x++)
      product[(top + row + y) * size + left + column + x] = sums[y][x];
}

int main() {
  int size = bench::size(2048, 128);
  float *a = bench::array<float>(size * size, bench::uniform);
  float *b = bench::array<float>(size * size, [](int i) { return bench::uniform(~i); });
  float *product = bench::zeros<float>(size * size);
  bench::deviceTime("tiled matrix multiply", 4, [&] {
    tiled<<<dim3(size / TILE, size / TILE), dim3(TILE, TILE)>>>(a, b, product, size);
  });
  bench::result(product, size * size);
  cudaMemset(product, 0, size * size * sizeof(float));
  bench::deviceTime("register-tiled matrix multiply", 10, [&] {
    registerTiled<128, 8, 8><<<dim3(size / 128, size / 128), 256>>>(a, b, product, size);
  });
  bench::result(product, size * size);
}
