// A const array keeps its plain initialiser, and a fast intrinsic converts its argument.
// RUN: %cuport run %s | FileCheck %s
// CHECK: 7 99 3
#include <cstdio>

__global__ void pick(int *out, int i) {
  const int table[3] = {5, 7, 9};
  const unsigned char letters[] = "abcd";
  out[0] = table[i];
  out[1] = letters[i + 1];
  out[2] = __log2f(8 * i) + 0.5f;
}

int main() {
  int *out, host[3];
  cudaMalloc(&out, sizeof host);
  pick<<<1, 1>>>(out, 1);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", host[0], host[1], host[2]);
}
