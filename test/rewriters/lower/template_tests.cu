// A test that follows from a template's arguments is settled in each copy, so a trap that cannot be
// reached costs its kernel neither flags nor its direct form. A port keeps what a person may edit.
//
// RUN: %cuport translate --emit cl %s | grep -v '^//' > %t.cl
// RUN: FileCheck %s --input-file %t.cl --implicit-check-not=4242 --implicit-check-not=cuport_retire
// CHECK: __kernel void keeps_2(
// CHECK: if (rows > LIMIT)
// CHECK-COUNT-2: if (rows + 1 > {{LIMIT|3}})
// CHECK: if (rows > limit)
// CHECK: if (verbose)
//
// RUN: %cuport-nvcc -ptx %s -o %t.image
// RUN: grep '^  form-of' %t.image | FileCheck %s --check-prefix=FORMS
// FORMS: form-of sums_4 whole-warps
// RUN: not grep "^  if (rows > " %t.image
//
// RUN: %cuport-nvcc -std=c++20 %s -o %t && %t
// RUN: %if intel %{ %on-intel CUPORT_DIRECT=on %t %}
// RUN: %if rusticl %{ %on-rusticl CUPORT_DIRECT=on %t %}
// RUN: %if cuda %{ env CUPORT_PORTABLE=1 %t %}
#include "../Inputs/per_thread.h"

#define LIMIT 3
#define IS_OVER(x) ((x) > LIMIT)
#define IS_MORE(x, y) ((x) > (y))
constexpr int limit = 5;

__host__ __device__ constexpr bool supports(int width) { return width <= 16; }

template <int width> __global__ void sums(int *out) {
  constexpr int twice = 2 * width, step = twice / width;
  if (!supports(twice)) {
    out[threadIdx.x] = -1;
    return;
  }
  if (twice > 64) {
    out[0] = 4242;
    __trap();
  }
  int value = threadIdx.x;
  if (threadIdx.x / 32 % 2) {
    for (int offset = width / step; offset > 0; offset /= step) {
      value += __shfl_xor_sync(~0u, value, offset);
    }
  } else {
    value = __shfl_xor_sync(~0u, value, 1);
  }
  out[threadIdx.x] = value;
}

template <int n> __global__ void keeps(int *out) {
  constexpr int rows = 2 * n;
  constexpr bool verbose = false;
  int found = 0;
  if (rows > LIMIT)
    found += 1;
  if (IS_OVER(rows + 1))
    found += 32;
  if (IS_MORE(rows + 1, LIMIT))
    found -= 32;
  if (rows > limit)
    found += 2;
  if (verbose)
    found += 4;
  if (n > 1 && __builtin_is_constant_evaluated())
    found += 8;
  if (threadIdx.x % 2)
    goto odd;
  if (rows == 4)
    return void(out[threadIdx.x] = found);
odd:
  out[threadIdx.x] = found + 16;
}

int main() {
  cudaMalloc(&out, threads * sizeof(int));
  sums<4><<<1, threads>>>(out);
  check("sums<4>", [](int i) { return i < 32 ? i ^ 1 : i / 4 * 16 + 6; });
  sums<64><<<1, threads>>>(out);
  check("sums<64>", [](int) { return -1; });
  keeps<2><<<1, threads>>>(out);
  check("keeps", [](int i) { return i % 2 ? 17 : 1; });
  return wrong != 0;
}
