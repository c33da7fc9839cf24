// All-pairs gravity: vector types, operators and rsqrtf.
#include "bench.h"

#define BLOCK 256

__device__ float3 pull(float4 body, float4 other) {
  float3 toward = make_float3(other.x - body.x, other.y - body.y, other.z - body.z);
  float inverse = rsqrtf(toward.x * toward.x + toward.y * toward.y + toward.z * toward.z + 1e-3f);
  float strength = other.w * inverse * inverse * inverse;
  return make_float3(toward.x * strength, toward.y * strength, toward.z * strength);
}

__device__ void operator+=(float3 &sum, const float3 &term) {
  sum.x += term.x;
  sum.y += term.y;
  sum.z += term.z;
}

__global__ void accelerate(const float4 *bodies, float3 *accelerations, int count) {
  __shared__ float4 tile[BLOCK];
  int i = blockIdx.x * BLOCK + threadIdx.x;
  float4 body = bodies[i];
  float3 sum = {0, 0, 0};
  for (int start = 0; start < count; start += BLOCK) {
    tile[threadIdx.x] = bodies[start + threadIdx.x];
    __syncthreads();
#pragma unroll 8
    for (int other = 0; other < BLOCK; other++)
      sum += pull(body, tile[other]);
    __syncthreads();
  }
  accelerations[i] = sum;
}

int main() {
  int count = bench::size(1 << 16, 512);
  float *bodies = bench::array<float>(4 * count, bench::uniform);
  float *accelerations = bench::zeros<float>(3 * count);
  bench::deviceTime("n-body", 3, [&] {
    accelerate<<<count / BLOCK, BLOCK>>>((float4 *)bodies, (float3 *)accelerations, count);
  });
  bench::result(accelerations, 3 * count, 1e-5);
}
