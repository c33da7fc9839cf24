// Memory read as another type than it was written gives what nvcc gives: the latest bytes.
// RUN: %cuport run %s | FileCheck %s
// RUN: %cuport translate %s --emit=cl | grep -v '// CL' | FileCheck %s --check-prefix=CL
#include <cstdio>

struct Pair { short a, b; };
struct Single { short x; };

// CL: typedef int aliasing_int __attribute__((may_alias));
// CL: int throughParameters(__global float *p, __global aliasing_int *q)
__device__ int throughParameters(float *p, int *q) { *q = 1; *p = 2.f; return *q; }

// The two indices are equal, which the compiler cannot know.
__global__ void pun(float *p, int i, int j, long long *out) {
  out[0] = throughParameters(p + i, (int *)p + j);
  Single *singles = (Single *)(p + 4);
  singles[i].x = 1;
  ((Pair *)singles)[j].a = 5;
  out[1] = singles[i].x;
  extern __shared__ double wide[];
  extern __shared__ short narrow[];
  narrow[i + 3] = 0;
  wide[j] = 2.0;
  out[2] = narrow[i + 3];
  float four[4];
  *(float4 *)four = make_float4(1, 2, 3, 4);
  out[3] = four[i + 2];
}

struct Body { int id; float mass; };
__global__ void punField(Body *bodies, int i, int j, long long *out) {
  int *bits = (int *)&bodies[j].mass;
  *bits = 1;
  bodies[i].mass = 4.f;
  out[4] = *bits;
}

// Bytes that are only ever seen as one type need nothing.
// CL-LABEL: __kernel void carve(
// CL: __local float *values = (__local float *)bytes;
__global__ void carve(float *out) {
  extern __shared__ char bytes[];
  float *values = (float *)bytes;
  values[threadIdx.x] = 1;
  out[threadIdx.x] = values[threadIdx.x];
}

int main() {
  float *p;
  long long *out, host[5];
  cudaMalloc(&p, 64);
  cudaMalloc(&out, sizeof host);
  pun<<<1, 1, 16>>>(p, 0, 0, out);
  punField<<<1, 1>>>((Body *)p, 0, 0, out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  // The bits of 2.f; 5; the top of the bits of 2.0; 3; the bits of 4.f.
  // CHECK: 40000000 5 4000 3 40800000
  for (long long value : host)
    printf("%llx ", value);
}
