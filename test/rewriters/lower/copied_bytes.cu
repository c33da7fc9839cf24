// `memcpy` of a known size moves exactly those bytes, whatever their type, place and alignment.
// RUN: %cuport-nvcc %s -o %t && %t
// RUN: %if pocl7 %{ %on-pocl7 %t %}
#include <cassert>
#include <cstring>

struct Pair {
  int *target;
  float value;
};

__global__ void copy(unsigned char *bytes, int *out, int size) {
  __shared__ unsigned char middle[40];
  short halves[8];
  memcpy(middle + 3, bytes + 1, 17);
  memcpy(halves, middle + 4, sizeof halves);
  halves[2] += 1;
  memcpy(bytes + 33, halves, sizeof halves);
  memcpy(bytes + 50, halves, size);

  Pair first = {out, 1.0f}, second;
  auto *same = static_cast<Pair *>(memcpy(&second, &first, sizeof first));
  memcpy(same->target, &second.value, 4);
}

int main() {
  unsigned char *bytes, wanted[64];
  int *out;
  cudaMallocManaged(&bytes, 64), cudaMallocManaged(&out, 4);
  for (int i = 0; i < 64; i++)
    bytes[i] = wanted[i] = i;
  memcpy(wanted + 33, wanted + 2, 16);
  wanted[37] += 1;
  memcpy(wanted + 50, wanted + 33, 5);
  copy<<<1, 1>>>(bytes, out, 5);
  assert(cudaDeviceSynchronize() == cudaSuccess);
  assert(memcmp(bytes, wanted, 64) == 0 && *out == 0x3f800000);
}
