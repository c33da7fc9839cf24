// A class with operators, in a loop whose length differs between threads.
#include "bench.h"

struct Complex {
  float real, imaginary;
  __device__ Complex operator+(Complex other) const {
    return {real + other.real, imaginary + other.imaginary};
  }
  __device__ Complex squared() const {
    return {fmaf(real, real, -imaginary * imaginary), 2 * real * imaginary};
  }
  __device__ float norm() const { return fmaf(real, real, imaginary * imaginary); }
};

__global__ void escapeTimes(int *times, int side) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  Complex start = {3.0f * x / side - 2, 3.0f * y / side - 1.5f}, point = start;
  int time = 0;
  for (; time < 500 && point.norm() < 4; time++)
    point = point.squared() + start;
  times[y * side + x] = time;
}

int main() {
  int side = bench::size(4096, 64);
  int *times = bench::zeros<int>(side * side);
  bench::deviceTime("mandelbrot", 10, [&] {
    escapeTimes<<<dim3(side / 16, side / 16), dim3(16, 16)>>>(times, side);
  });
  bench::result(times, side * side, 1e-2);
}
