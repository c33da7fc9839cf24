// What only NVIDIA's hardware has gets an error at the user's line.
// RUN: not %cuport translate %s --emit=cl 2>&1 | FileCheck %s
#include <cooperative_groups.h>
#include <mma.h>

__global__ void multiply(float *out) {
  nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> tile;
  // CHECK: refusals.cu:[[#@LINE+1]]:{{.*}} error: {{.*}}fill_fragment{{.*}}no tensor cores
  nvcuda::wmma::fill_fragment(tile, 0.0f);
  // CHECK: refusals.cu:[[#@LINE+1]]:{{.*}} error: {{.*}}this_cluster{{.*}}no clusters
  cooperative_groups::this_cluster();
  // CHECK: refusals.cu:[[#@LINE+1]]:{{.*}} error: {{.*}}__barrier_sync{{.*}}use __syncthreads
  __barrier_sync(1);
  // CHECK: refusals.cu:[[#@LINE+1]]:{{.*}} error: this "m" operand of inline PTX
  asm("" : : "m"(*out));
}
