// Lines that end in a lone carriage return, and macros named like words in our headers and stubs.
// RUN: tr '\n' '\r' < %s > %t.cu
// RUN: %cuport run %t.cu -DReal=double -DC=16 -Dlaunch=2 -Dconfigure=3 -Dnone=0 | FileCheck %s
// RUN: %cuport translate %t.cu -DReal=double -DC=16 -Dlaunch=2 --emit cl | FileCheck %s --check-prefix=CL
#include <cstdio>
#define a 5
#include <cuda_fp16.h>

__global__ void scale(Real *out) {
  // The first comment.
  out[0] = C * launch + float(__hadd(__half(a), __half(1))); // The second.
  out[1] = __LINE__;
}

int main() {
  Real *out, host[2];
  cudaMalloc(&out, sizeof host);
  scale<<<1,
          1>>>(out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  // CHECK: 38 12 [[@LINE+1]]
  printf("%g %g %d\n", host[0], host[1], __LINE__);
}

// CL: {{^}}  // The first comment.{{$}}
// CL: out[0] = {{.*}}; // The second.{{$}}
