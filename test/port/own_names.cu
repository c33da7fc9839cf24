// A macro's parameter or a variable called dim3 keeps its name.
// RUN: rm -rf %t && %cuport translate %s -o %t --full-shim
// RUN: %root/test/host/Inputs/run_port.sh %t own_names %shim | grep -x 24
// RUN: grep -v '^  int dim1' %s | sed 's/(dim1, dim2, dim3))/(2, 3, 4))/' > %t.cu
// RUN: rm -rf %t && %cuport translate %t.cu -o %t && test -d %t/shim/port/small
// RUN: grep '^#define VOLUME(dim1, dim2, dim3) ((dim1) . (dim2) . (dim3))' %t/*.cpp
#include <cstdio>

#define VOLUME(dim1, dim2, dim3) ((dim1) * (dim2) * (dim3))

__global__ void store(int *to, int value) { *to = value; }

int main() {
  int *cell, result = 0;
  cudaMalloc(&cell, sizeof result);
  dim3 one(1);
  int dim1 = 2, dim2 = 3, dim3 = 4;
  store<<<one, one>>>(cell, VOLUME(dim1, dim2, dim3));
  cudaMemcpy(&result, cell, sizeof result, cudaMemcpyDeviceToHost);
  printf("%d\n", result);
}
