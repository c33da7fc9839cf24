// Where C leaves the result undefined and programs rely on what NVIDIA's instructions give: PTX
// clamps a shift count, and saturates a conversion to 32 bits before it narrows.
// RUN: %cuport run %s | FileCheck %s
// CHECK: 0 0 -1 0 2147483647 0 44 -2147483648
#include <cstdio>

__global__ void edges(long long *out, int count, float big) {
  unsigned mask = ~0u;
  mask >>= count;
  long long values[] = {1 << count,  mask, -5 >> (count + 8), 1LL << 2 * count,
                        (int)big, (unsigned)-big, (unsigned char)(big / big * 300), (int)-big};
  for (int i = 0; i < 8; i++)
    out[i] = values[i];
}

int main() {
  long long *out, host[8];
  cudaMalloc(&out, sizeof host);
  edges<<<1, 1>>>(out, 32, 0x1p70f);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  for (long long value : host)
    printf("%lld ", value);
}
