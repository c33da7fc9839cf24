// What nvcc accepts because it reads a file once for each side, and a template only when it is used.
// RUN: %cuport run %s --extended-lambda | FileCheck %s
// RUN: not %cuport translate %s -DMISUSE --emit cl 2>&1 | FileCheck %s --check-prefix=USED
// RUN: not %cuport translate %s -DCAPTURE --emit cpp 2>&1 | FileCheck %s --check-prefix=CAPTURE
#include <cstdio>

#define UNROLLED #pragma unroll 2

template <class T> struct Tools {
  __device__ static T twice(T x) { return x + x; }
#ifdef __CUDA_ARCH__
  // USED: two_readings.cu:[[@LINE+1]]:{{.*}} error: use of undeclared identifier 'missing'
  template <int N> __device__ static auto stale(T x) { return missing + x; }
  __device__ static constexpr T alsoStale() { return nothing::here; }
#endif
};

__device__ int pick(long) { return 1; }
template <int N> __device__ int early() { return pick(0) * N; }
struct Late;
template <class T> struct Reader {
  __device__ T read(const Late &late) { return late.value; }
};
template <class T> __global__ void idle() {}
template <class T> void neverLaunch(Late *late) { ::idle<T><<<1, late->value>>>(); }
// A template without errors must not see this.
__device__ int pick(int) { return 2; }
struct Late {
  int value;
};

#ifdef __CUDA_ARCH__
#define SIDE __device__
#else
#define SIDE
#endif
SIDE int sum(int n) {
  int total = 0;
  UNROLLED
  for (int i = 1; i <= n; i++)
    total += i;
  return total;
}

template <class F> __global__ void show(F f) { printf("%d\n", f()); }

enum class Colour { red, green };
template <Colour C, class T, T Value, unsigned char... Rest> void launch() {
  show<<<1, 1>>>([] __device__() { return int(C) + Value + int(sizeof...(Rest)); });
}

int main() {
  int three = 3;
#ifndef __CUDA_ARCH__
  auto onlyHere = [] { return 0; };
  three += onlyHere();
#endif
  // CHECK: 6
  show<<<1, 1>>>([=] __device__() { return Tools<int>::twice(three); });
  // CHECK-NEXT: 57
  show<<<1, 1>>>([=] __device__() { return early<50>() + Reader<int>().read({sum(three) + 1}); });
  launch<Colour::green, short, 20, 1, 2>(); // CHECK-NEXT: 23
  cudaDeviceSynchronize();
  printf("%d\n", sum(4)); // CHECK-NEXT: 10
#ifdef MISUSE
  show<<<1, 1>>>([] __device__() { return Tools<int>::stale<1>(1); });
#endif
#ifdef CAPTURE
  // CAPTURE: two_readings.cu:[[@LINE+1]]:{{.*}} error: this lambda captures [] on the host, but [three]
  show<<<1, 1>>>([=] __device__() {
#ifdef __CUDA_ARCH__
    return three;
#endif
    return 0;
  });
#endif
}
