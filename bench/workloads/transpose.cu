// Shared memory and barriers with no arithmetic to hide them.
#include "bench.h"

#define TILE 32
#define ROWS 8

__global__ void transpose(const float *in, float *out, int side) {
  __shared__ float tile[TILE][TILE + 1];
  for (int y = threadIdx.y; y < TILE; y += ROWS)
    tile[y][threadIdx.x] = in[(blockIdx.y * TILE + y) * side + blockIdx.x * TILE + threadIdx.x];
  __syncthreads();
  for (int y = threadIdx.y; y < TILE; y += ROWS)
    out[(blockIdx.x * TILE + y) * side + blockIdx.y * TILE + threadIdx.x] = tile[threadIdx.x][y];
}

int main() {
  int side = bench::size(4096, 64);
  float *in = bench::array<float>(side * side, bench::uniform);
  float *out = bench::zeros<float>(side * side);
  bench::deviceTime("transpose", 100, [&] {
    transpose<<<dim3(side / TILE, side / TILE), dim3(TILE, ROWS)>>>(in, out, side);
  });
  bench::result(out, side * side);
}
