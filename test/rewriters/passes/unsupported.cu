// What the passes cannot make faithful is an error at the user's line, all in one run.
// RUN: not %cuport translate %s --emit=cl 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not='__kernel'

__global__ void privateAtomic(int *out) {
  int mine = 0;
  // CHECK: unsupported.cu:[[@LINE+1]]:{{[0-9]+}}: error: 'atomicAdd' with a pointer into private memory cannot be ported to OpenCL; pass a pointer into global or shared memory
  atomicAdd(&mine, 1);
  *out = mine;
}
