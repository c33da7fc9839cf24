// Intel's CPU runtime loaded through a `restrict` pointer before the test of whether there was one.
// RUN: %cuport-nvcc %s -o %t && %t
// RUN: %if intel %{ %on-intel CUPORT_CACHE=off %t %}
constexpr int threads = 64;

struct Tile {
  int scale, first, last, unused;
};

__global__ void reverse(const int *__restrict__ rows, const Tile *__restrict__ tiles, int *out) {
  __shared__ int values[threads];
  values[threadIdx.x] = threadIdx.x;
  __syncthreads();
  int scale = blockIdx.y + 1, first = 0;
  if (rows) {
    const Tile tile = tiles[blockIdx.x];
    scale = tile.scale, first = tile.first;
    __syncthreads();
    values[threadIdx.x] = rows[first + threadIdx.x];
    __syncthreads();
  }
  __syncthreads();
  out[threadIdx.x] = values[threads - 1 - threadIdx.x] * scale + first;
}

int main() {
  int *out, wrong = 0;
  cudaMallocManaged(&out, threads * sizeof(int));
  reverse<<<1, threads>>>(nullptr, nullptr, out);
  wrong += cudaDeviceSynchronize() != cudaSuccess;
  for (int i = 0; i < threads; i++)
    wrong += out[i] != threads - 1 - i;
  return wrong;
}
