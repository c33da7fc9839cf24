// Memory is compared wherever its address is kept. The environment plants each difference.
//
// DEFINE: %{verify} = %cuport verify %s --against %t.record
// RUN: %cuport verify %s --reference 0 --runs 1 --record %t.record
// RUN: %{verify} | FileCheck %s --check-prefix=EQUAL
// EQUAL: Equal:
//
// RUN: env WRONG=1 %S/Inputs/exits 1 %{verify} | FileCheck %s
// CHECK-DAG: 'store': integers[1][0] differs
// CHECK-DAG: 'store': unions[0][0][0] differs
// CHECK-DAG: 'store': erased[8][0] differs
// CHECK-DAG: 'store': handle.address[0] differs
// CHECK-DAG: 'store': saved[8][0] differs
// CHECK-DAG: error: {{.*}}'integers[2]'{{.*}} only as floats might by rounding
#include <cstdint>
#include <cstdlib>

union Either {
  int *pointer;
  double number;
};
struct Handle {
  int tag;
  uintptr_t address;
};
struct Link {
  long padding;
  int *target;
};
__device__ unsigned long long saved;

__global__ void store(uintptr_t *integers, Either *unions, void *erased, Handle handle, int value) {
  *(int *)integers[1] = value;
  *(float *)integers[2] = 1.5f + value * 1e-6f;
  *unions->pointer = value;
  *((Link *)erased)->target = value;
  *(int *)handle.address = value;
  *((Link *)saved)->target = value;
  // An address that a kernel stores differs between runs, and still means the same.
  ((Link *)erased)->padding = saved;
}

template <class T> T *onDevice(const T &value) {
  T *copy;
  cudaMalloc(&copy, sizeof value);
  cudaMemcpy(copy, &value, sizeof value, cudaMemcpyHostToDevice);
  return copy;
}

int main() {
  uintptr_t integers[] = {0, uintptr_t(onDevice(0)), uintptr_t(onDevice(0.0f))};
  Link *link = onDevice(Link{0, onDevice(0)});
  cudaMemcpyToSymbol(saved, &link, sizeof link);
  Either *unions = onDevice(Either{onDevice(0)});
  Link *erased = onDevice(Link{0, onDevice(0)});
  Handle handle = {1, uintptr_t(onDevice(0))};
  store<<<1, 1>>>(*onDevice(integers), unions, erased, handle, getenv("WRONG") ? 2 : 1);
}
