// A kernel can use all the shared memory that the device reports, beside what its meetings need.
// RUN: %cuport-nvcc %s -o %t && %t && env CUPORT_WARPS=portable %t
#include <cassert>

__global__ void last(int *out, int count) {
  extern __shared__ int values[];
  values[count - 1 - threadIdx.x] = threadIdx.x;
  if (threadIdx.x < 32)
    __syncthreads();
  if (threadIdx.x >= 32)
    __syncthreads();
  out[threadIdx.x] = __shfl_xor_sync(~0u, values[count - 64 + threadIdx.x], 1);
}

int main() {
  int most = 0, *out = nullptr;
  cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
  cudaMallocManaged(&out, 64 * sizeof *out);
  const auto limit = cudaFuncAttributeMaxDynamicSharedMemorySize;
  assert(cudaFuncSetAttribute(last, limit, most + 1) == cudaErrorInvalidValue);
  assert(cudaGetLastError() == cudaErrorInvalidValue);
  assert(cudaFuncSetAttribute(last, limit, most) == cudaSuccess);
  last<<<1, 64, most>>>(out, most / 4);
  assert(cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess);
  for (int i = 0; i < 64; i++)
    assert(out[i] == 63 - (i ^ 1));
}
