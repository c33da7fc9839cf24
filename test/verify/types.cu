// Differences are named by their types, far into a buffer and after a thousand launches.
//
// RUN: %cuport verify %s --reference 0 --runs 1 --record %t.record --input %s
// RUN: env FAULT=1 %S/Inputs/exits 1 %cuport verify %s --against %t.record --input %s | FileCheck %s
//
// CHECK:      types.cu:[[#]]: error: launch 1001, 'finish<2>': parts.cells[9000].flags.high differs
// CHECK-NEXT:   reference -2
// CHECK-NEXT:   port -3
// CHECK-NEXT:   2 values differ in 'parts.cells'
// CHECK-NEXT: halves[-3] differs
// CHECK-NEXT:   reference 0.5
// CHECK-NEXT:   port 0.75
// CHECK:      link[0] differs
// CHECK-NEXT:   reference allocation 2 + 16
// CHECK-NEXT:   port allocation 2 + 18
// CHECK:      tiny[1] differs
// CHECK-NEXT:   reference 1{{.*}}e-30
// CHECK-NEXT:   port 2{{.*}}e-30
#include <cstdio>
#include <cstdlib>
#include <cuda_fp16.h>

struct Cell {
  double values[2];
  struct {
    int low : 3, high : 7;
  } flags;
};

struct Parts {
  int count;
  Cell *cells;
};

__global__ void tick(int *ticks) { ++*ticks; }

template <int Base>
__global__ void finish(Parts parts, __half *halves, __half **link, double *tiny, int fault) {
  parts.cells[9000].flags.low = 1;
  parts.cells[9000].flags.high = -Base - fault;
  parts.cells[9999].values[1] = fault;
  halves[-3] = __float2half(0.5f + 0.25f * fault);
  *link = halves + fault;
  tiny[0] = 1.5e-30;
  tiny[1] = 1e-30 + fault * 1e-30;
}

template <class T> T *allocate(int count) {
  T *device;
  cudaMalloc(&device, count * sizeof(T));
  return device;
}

int main() {
  if (getchar() != '/')
    return 1;
  Cell *cells = allocate<Cell>(10000);
  __half *halves = allocate<__half>(16);
  int *ticks = allocate<int>(1);
  for (int i = 0; i < 1000; i++)
    tick<<<1, 1>>>(ticks);
  finish<2><<<1, 1>>>({0, cells}, halves + 8, allocate<__half *>(1), allocate<double>(2),
                      getenv("FAULT") != nullptr);
}
