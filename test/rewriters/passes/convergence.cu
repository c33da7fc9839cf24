// Jumps around barriers, against a host computation of what each thread must get.
// RUN: %cuport-nvcc %s -o %t && %t | FileCheck %s
// RUN: %if oclgrind %{ %on-oclgrind %t 2>&1 | FileCheck %s --implicit-check-not=divergence %}
// RUN: %cuport translate %s --emit=cl | grep -v '// CL' | FileCheck %s --check-prefix=CL
#include <cstdio>
#define N 64

// Uniform loops and returns, and a return after the last barrier, need nothing.
// CL-NOT: flags say
// CL-LABEL: __kernel void untouched(
// CL-NOT: active
// CL: {{^}}}
__global__ void untouched(int *out, const int *rounds) {
  __shared__ int s[N];
  int t = threadIdx.x, sum = 0;
  if (blockIdx.x > 0)
    return;
  for (int i = 0; i < rounds[blockIdx.x]; i++) {
    s[t] = t + i;
    __syncthreads();
    sum += s[N - 1 - t];
    __syncthreads();
  }
  if (t % 2)
    return;
  out[t] = sum;
}

// CL: // In OpenCL all work-items must reach each barrier, so flags say which of them take part.
// CL-NEXT: __kernel void returnInBranch(
__global__ void returnInBranch(int *out) {
  __shared__ int s[N];
  int t = threadIdx.x;
  if (t >= 40) {
    out[t] = -1;
    return;
  } else {
    s[t] = t * t;
    __syncthreads();
    out[t] = s[39 - t];
  }
}

__device__ int neighbour(int *s, int t, int value) {
  s[t] = value;
  __syncthreads();
  int got = s[t ^ 1];
  __syncthreads();
  return got;
}

// Pairs of threads leave together, from deep inside a statement.
__global__ void nestedExit(int *out) {
  __shared__ int s[N];
  int t = threadIdx.x, round = 0;
  do {
    const int weights[2] = {out[t] + 1, 2};
    out[t] = neighbour(s, t, t + round) * weights[1] + weights[0];
    for (int i = 0; i < 4; i++) {
      if (i == round && t / 2 % 4 == i)
        return;
      out[t]++;
    }
  } while (++round < 3);
}

__global__ void switchOnWarp(int *out) {
  int t = threadIdx.x, v = t;
  switch (t / 32) {
  case 1:
    v = __shfl_xor_sync(~0u, v, 1);
  default:
    v += 100;
    break;
  case 7:
    v = __shfl_xor_sync(~0u, v, 2);
  }
  out[t] = t < 32 && __any_sync(~0u, t == 3) ? -v : v;
}

template <class Expected> void check(const char *name, int *device, Expected expected) {
  int host[N], wrong = 0;
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  cudaMemset(device, 0, sizeof host);
  for (int t = 0; t < N; t++)
    wrong += host[t] != expected(t);
  printf("%s: %d wrong\n", name, wrong);
}

int main() {
  int *out, *rounds, three = 3;
  cudaMalloc(&out, N * sizeof(int));
  cudaMalloc(&rounds, sizeof three);
  cudaMemset(out, 0, N * sizeof(int));
  cudaMemcpy(rounds, &three, sizeof three, cudaMemcpyHostToDevice);
  // CHECK-COUNT-4: : 0 wrong
  untouched<<<2, N>>>(out, rounds);
  check("untouched", out, [](int t) { return t % 2 ? 0 : 3 * (N - 1 - t) + 3; });
  returnInBranch<<<1, N>>>(out);
  check("returnInBranch", out, [](int t) { return t >= 40 ? -1 : (39 - t) * (39 - t); });
  nestedExit<<<1, N>>>(out);
  check("nestedExit", out, [](int t) {
    int value = 0;
    for (int round = 0; round < 3; round++) {
      value += ((t ^ 1) + round) * 2 + 1;
      if (t / 2 % 4 == round)
        return value + round;
      value += 4;
    }
    return value;
  });
  switchOnWarp<<<1, N>>>(out);
  check("switchOnWarp", out, [](int t) { return t < 32 ? -t - 100 : (t ^ 1) + 100; });
}
