// What only NVIDIA's hardware has gets an error at the user's line.
// RUN: not %cuport translate %s --emit=cl 2>&1 | FileCheck %s
#include <cooperative_groups.h>

__global__ void refused(float *out) {
  // CHECK: refusals.cu:[[#@LINE+1]]:{{.*}} error: {{.*}}this_cluster{{.*}}no clusters
  cooperative_groups::this_cluster();
  // CHECK: refusals.cu:[[#@LINE+1]]:{{.*}} error: this "m" operand of inline PTX
  asm("" : : "m"(*out));
}
