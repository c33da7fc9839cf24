// Forms that nvcc accepts and Clang refuses, beyond those in cases/language/nvcc_leniency.cu.
// RUN: %cuport run %s | FileCheck %s
#include <cstdio>

template <class T> struct Box {
  T value;
  __device__ T get() const;
  template <int N> __device__ static int constant(int x) { return N + x; }
};
template <class T> T Box<T>::get() const { return value; }

template <class T> __device__ int kind(T) { return 1; }
template <> int kind<float>(float) { return 2; }

__device__ int declaredFirst(int x);
__host__ __device__ int declaredFirst(int x) { return x + 1; }

int hostOnly(int x) { return x; }
__host__ __device__ int neverOnDevice(int x) { return hostOnly(x); }

struct Counted {
  int value;
  __device__ Counted() : value(9) {}
};

template <class T> __device__ int withoutKeyword() { return Box<T>::constant<3>(1); }

enum Two { first, second };
constexpr Two beyond = Two(7);

__global__ void lenient(int *out) {
  extern __shared__ int scalar;
  __shared__ Counted counted;
  scalar = counted.value = 30;
  void *bytes = out;
  unsigned lane;
  asm("mov.u32 %0, %laneid;" : "=r"(lane));
  out[0] = Box<int>{5}.get();
  *(int *)(bytes + 4) = kind(1) + 10 * kind(1.f);
  out[2] = declaredFirst(scalar) + counted.value + lane;
#pragma unroll 0
  for (int i = 0; i < 1; i++)
    out[3] = withoutKeyword<int>();
  __device__ __shared__ int both;
  both = (unsigned)out == unsigned(size_t(out)) && out > 0 ? beyond : 0;
  out[3] += both - 7;
  int rounds = out[0];
#pragma unroll rounds
  for (int i = 0; i < rounds; i++)
    out[3] += i;
}

int main() {
  decltype(kind(1)) *out, host[4];
  cudaMalloc(&out, sizeof host);
  lenient << <{1}, 1, sizeof(int) >> >(out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  int varying[host[0]] = {7, host[1]};
  // CHECK: 7 21 0
  printf("%d %d %d\n", varying[0], varying[1], varying[4]);
  // CHECK: 5 21 61 14 3 2
  printf("%d %d %d %d %d %d\n", host[0], host[1], host[2], host[3], neverOnDevice(3), declaredFirst(1));
}
