// An overload that is for the device alone in one pass, and for both sides in the other. Without
// it, host code's call in the first would be ambiguous.
// RUN: %cuport run %s | FileCheck %s
// CHECK: host 13 -5 6, device 23 -5 6
#include <cstdio>

struct Number {
  int value;
  __host__ __device__ operator float() const { return value; }
  __host__ __device__ operator long() const { return value; }
};

#ifdef __CUDA_ARCH__
#define SIDE __device__
constexpr int offset = 20;
#else
#define SIDE __host__ __device__
constexpr int offset = 10;
#endif

SIDE int operator-(Number a, Number b) { return offset + a.value - b.value; }
SIDE int operator-(Number a) { return -a.value; }
SIDE int next(Number a) { return a.value + 1; }
int next(float) { return 0; }
int next(long) { return 0; }

__global__ void show(Number a, Number b) { printf("device %d %d %d\n", a - b, -a, next(a)); }

int main() {
  Number a = {5}, b = {2};
  printf("host %d %d %d, ", a - b, -a, next(a));
  show<<<1, 1>>>(a, b);
  cudaDeviceSynchronize();
}
