// Functions are copied by address space, and only a pointer that needs a tag has one.
// RUN: %cuport run %s | FileCheck %s
// RUN: %cuport translate %s --emit=cl | grep -v '// CL' | FileCheck %s --check-prefix=CL
#include <cstdio>

struct Tile { float *cells; };
// CL: CUPORT_FULL_SIZE(__local float *cells, cells, 1);
// CL-DAG: float first_global(__global const float *p)
// CL-DAG: float first_local(__local const float *p)
// CL-DAG: float first_private(const float *p)
__device__ float first(const float *p) { return p[0]; }

// CL-LABEL: __kernel void inferred(
// CL-NOT: cuport_pointer
// CL: __local float *maybe = 0;
// CL-NOT: cuport_pointer
// CL: {{^}}}
__global__ void inferred(float *out) {
  __shared__ float s[1];
  float mine = 100, *maybe = nullptr;
  Tile tile = {s};
  tile.cells[0] = 20;
  out[0] = 3;
  if (out[0] > 0)
    maybe = s;
  out[0] = first(out) + first(tile.cells) + first(&mine) + (maybe ? 4000 : 0);
}

// CL-LABEL: __kernel void tagged(
// CL: cuport_pointer counter =
__global__ void tagged(int *out, int *in) {
  __shared__ int s[4];
  s[threadIdx.x] = 0;
  __syncthreads();
  int *counter = threadIdx.x % 2 ? s : in;
  atomicAdd(counter, threadIdx.x + 1);
  __syncthreads();
  in = (int *)((size_t)s + 0);
  out[threadIdx.x] = *counter + (counter == in) * 10 + (counter ? 100 : 0);
}

// 81 combinations of spaces: past a limit, the calls share one copy.
__device__ int six(int *a, int *b, int *c, int *d, int *e, int *f) { return *a + *b + *c + *d + *e + *f; }
template <class... P> __device__ int all(int *g, int *s, int *p, P... chosen) {
  if constexpr (sizeof...(P) == 6)
    return six(chosen...);
  else
    return all(g, s, p, chosen..., g) + all(g, s, p, chosen..., s) + all(g, s, p, chosen..., p);
}
__global__ void explode(int *out) {
  __shared__ int s;
  int p = 3;
  *out = 1, s = 2;
  *out = all(out, &s, &p, out, out);
}

int main() {
  int *out, host[8];
  cudaMalloc(&out, sizeof host);
  cudaMemset(out, 0, sizeof host);
  inferred<<<1, 1>>>((float *)out + 5);
  tagged<<<1, 4>>>(out, out + 4);
  explode<<<1, 1>>>(out + 6);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  // CHECK: 4123; 104 116 104 116; 810
  printf("%g; %d %d %d %d; %d\n", *(float *)&host[5], host[0], host[1], host[2], host[3], host[6]);
}
