// Work-items that share memory see what CUDA's threads see: through `restrict`, in the components
// of one vector, around a `goto` and before a pointer. They print through any format.
// RUN: %cuport-nvcc %s -o %t
// RUN: %t | FileCheck %s
// RUN: %if pocl7 %{ %on-pocl7 %t | FileCheck %s %}
// RUN: %if intel %{ %on-intel %t | FileCheck %s %}
// RUN: %cuport translate %s --emit=cl | grep -v '// CL' | FileCheck %s --check-prefix=CL
#include <cstdio>

// CL-LABEL: void shift(__global int *data, __global int *restrict in, __global int *restrict out)
__global__ void shift(int *__restrict__ data, int *__restrict__ in, int *__restrict__ out) {
  int t = threadIdx.x;
  data[t] = in[t];
  __syncthreads();
  int next = data[t + 1];
  __syncthreads();
  data[t] = -1;
  out[t] = next;
}

// CL-LABEL: void halves(
// CL: ((__global int4_fields *)quads)[i].x = t;
// CL: whole[t].x = 1;
__global__ void halves(int4 *quads, int2 *whole) {
  __shared__ int2 last;
  int t = threadIdx.x, i = t / 2;
  if (t % 2) {
    quads[i].x = t;
    quads[i].y += t;
  } else {
    quads[i].w++;
  }
  if (t < 2)
    t ? last.x = 5 : last.y = 6;
  __syncthreads();
  whole[t].x = 1;
  whole[t].y = last.x * last.y;
}

__global__ void jumps(int *out, int live) {
  __shared__ int sums[64];
  int t = threadIdx.x, step = 1, mine = -1;
  for (int i = 0; i < 4; i++)
    if (t * i >= live * 3)
      goto done;
  sums[t] = 1;
again:
  __syncthreads();
  mine = sums[t] + (t >= step ? sums[t - step] : 0);
  __syncthreads();
  sums[t] = mine;
  if ((step *= 2) < live)
    goto again;
done:
  out[t] = mine;
}

template <int SIDE> __device__ int corner() {
  __shared__ int tile[SIDE][SIDE];
  tile[0][SIDE - 1] = SIDE;
  __syncthreads();
  return tile[1][threadIdx.x / 64 - 1];
}

// CL-LABEL: void halo_64(
// CL-NEXT: enum { SIDE = 64 };
// CL: __local int row[(uint)SIDE + 1]
template <unsigned SIDE> __global__ void halo(int *out) {
  __shared__ int row[SIDE + 1];
  int *middle = row + 1;
  row[threadIdx.x] = threadIdx.x + SIDE;
  __syncthreads();
  out[threadIdx.x] = middle[threadIdx.x - 1] + corner<2>() * corner<3>();
}

__global__ void formats(const char *given, int which) {
  char own[] = "own %*d%% %s %p\n";
  printf(own, 3, 7, given + 6, (char *)16);
  printf(which ? given : "none\n", "text", 2.5f);
}

int main() {
  int *a, *b, *c, wrong = 0;
  for (int **buffer : {&a, &b, &c})
    cudaMallocManaged(buffer, 1024), memset(*buffer, 0, 1024);
  for (int t = 0; t < 64; t++)
    b[t] = t + 1;
  shift<<<1, 64>>>(a, b, c);
  cudaDeviceSynchronize();
  for (int t = 0; t < 63; t++)
    wrong += c[t] != t + 2;

  memset(a, 0, 1024);
  halves<<<1, 64>>>((int4 *)a, (int2 *)b);
  jumps<<<1, 64>>>(c, 40);
  cudaDeviceSynchronize();
  for (int t = 0; t < 64; t++) {
    int4 quad = ((int4 *)a)[t / 2];
    wrong += quad.x != (t | 1) || quad.y != (t | 1) || quad.z || quad.w != 1 || b[2 * t + 1] != 30;
    wrong += c[t] != (t < 40 ? t + 1 : -1);
  }
  halo<64><<<1, 64>>>(a);
  cudaDeviceSynchronize();
  for (int t = 0; t < 64; t++)
    wrong += a[t] != t + 64 + 6;
  // CHECK: 0 wrong
  printf("%d wrong\n", wrong);

  // CHECK-NEXT: own   7% %s %.1f
  // CHECK-NEXT: 0x10
  // CHECK-NEXT: given text 2.5
  strcpy((char *)a, "given %s %.1f\n");
  formats<<<1, 1>>>((char *)a, 1);
  cudaDeviceSynchronize();
}
