// Stencils: seven points in three dimensions, and a convolution with __constant__ weights.
#include "bench.h"

#define RADIUS 3
#define WIDTH (2 * RADIUS + 1)

__constant__ float weights[WIDTH][WIDTH];

__global__ void diffuse(const float *in, float *out, int side) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z;
  if (x == 0 || y == 0 || z == 0 || x == side - 1 || y == side - 1 || z == side - 1)
    return;
  int i = (z * side + y) * side + x;
  float around = in[i - 1] + in[i + 1] + in[i - side] + in[i + side] + in[i - side * side] +
                 in[i + side * side];
  out[i] = 0.25f * in[i] + 0.125f * around;
}

__global__ void convolve(const float *__restrict__ in, float *__restrict__ out, int side) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int dy = -RADIUS; dy <= RADIUS; dy++)
    for (int dx = -RADIUS; dx <= RADIUS; dx++)
      sum += weights[dy + RADIUS][dx + RADIUS] *
             in[min(max(y + dy, 0), side - 1) * side + min(max(x + dx, 0), side - 1)];
  out[y * side + x] = sum;
}

int main() {
  int cube = bench::size(256, 64), square = bench::size(4096, 512), count = square * square;
  float *in = bench::array<float>(count, bench::uniform), *out = bench::zeros<float>(count);
  bench::deviceTime("3-D stencil", 100, [&] {
    diffuse<<<dim3(cube / 32, cube / 8, cube), dim3(32, 8)>>>(in, out, cube);
  });
  bench::result(out, count);

  float values[WIDTH * WIDTH];
  for (int i = 0; i < WIDTH * WIDTH; i++)
    values[i] = bench::uniform(i);
  cudaMemcpyToSymbol(weights, values, sizeof values);
  bench::deviceTime("convolution", 40, [&] {
    convolve<<<dim3(square / 32, square / 8), dim3(32, 8)>>>(in, out, square);
  });
  bench::result(out, count);
}
