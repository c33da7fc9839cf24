// Mesa miscompiles a loop with two ways in, so such a kernel is refused there, and no other.
// RUN: %cuport-nvcc %s -o %t && %t | grep -x 'right right right'
// RUN: %if rusticl %{ %on-rusticl %t 2>%t.errors | grep -x 'refused refused right' %}
// RUN: %if rusticl %{ grep 'it jumps into a loop, and .* lacks' %t.errors %}
// Its port does not build there.
// RUN: rm -rf %t.port && %cuport translate %s -o %t.port && grep -A1 'ifdef CUPORT_RUSTICL' %t.port/rusticl_jumps.cl | grep '#error .* jumps into a loop'
#include <cstdio>

template <int form> __host__ __device__ unsigned mix(unsigned n) {
  unsigned x = n, i = 0;
  if constexpr (form == 0) {
    switch (n % 2) {
    case 0:
      do {
        x = x * 3 + 1;
      case 1:
        x ^= n;
      } while (++i < n);
    }
  } else if constexpr (form == 1) {
    if (n % 2)
      goto middle;
  top:
    x = x * 3 + 1;
  middle:
    x ^= n;
    if (++i < n)
      goto top;
  } else {
  again:
    for (unsigned j = 0; j < n; j++)
      switch ((x = x * 3 + j) % 5) {
      case 0:
        continue;
      case 1:
        goto out;
      }
  out:
    if (++i < n)
      goto again;
  }
  return x;
}

template <int form> __global__ void fill(unsigned *out) { out[threadIdx.x] = mix<form>(threadIdx.x); }

template <int form> const char *outcome() {
  unsigned *out, wrong = 0;
  cudaMallocManaged(&out, 64 * sizeof *out);
  fill<form><<<1, 64>>>(out);
  if (cudaGetLastError() == cudaErrorNotSupported)
    return "refused";
  cudaDeviceSynchronize();
  for (unsigned n = 0; n < 64; n++)
    wrong += out[n] != mix<form>(n);
  return wrong ? "wrong" : "right";
}

int main() { printf("%s %s %s\n", outcome<0>(), outcome<1>(), outcome<2>()); }
