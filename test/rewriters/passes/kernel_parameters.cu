// Each thread has its own copy of a struct parameter, however it changes it. A large one that
// nothing changes is read where it lies, though it holds pointers.
//
// RUN: %cuport run %s | FileCheck %s
// CHECK: 100 101 102 103 104 105 106 107
// CHECK-SAME: 107 106 105 104 103 102 101 100
// RUN: %cuport-nvcc -ptx %s -o %t && grep -F "(Rows *)&rows_bits" %t
#include <cstdio>

struct Counter {
  double value;
  int steps[4];
  __device__ void add(int amount) { value += amount; }
};

__global__ void change(int *out, Counter assigned, Counter stepped, Counter called) {
  assigned.value += threadIdx.x;
  stepped.steps[threadIdx.x % 2]++;
  called.add(9);
  out[threadIdx.x] = assigned.value + stepped.steps[threadIdx.x % 2] + called.value;
}

struct Rows {
  int *starts[40];
};

__global__ void reverse(Rows rows, Rows changed) {
  int value = *rows.starts[threadIdx.x];
  __syncthreads();
  changed.starts[7] -= threadIdx.x;
  *changed.starts[7] = value;
}

void print(const int *out) {
  int host[8];
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  for (int value : host)
    printf("%d ", value);
}

int main() {
  int *out;
  cudaMalloc(&out, 8 * sizeof(int));
  change<<<1, 8>>>(out, {50}, {}, {40});
  print(out);
  Rows rows = {};
  for (int i = 0; i < 8; i++)
    rows.starts[i] = out + i;
  reverse<<<1, 8>>>(rows, rows);
  print(out);
}
