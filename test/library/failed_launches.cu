// What a device cannot do fails the launch with the reason, and does not hang.
// UNSUPPORTED: cuda
// RUN: %cuport-nvcc %s -o %t 2>&1 | FileCheck %s --check-prefix=BUILD
// RUN: not %t ptx 2>&1 | FileCheck %s --check-prefix=PTX
// RUN: not %t grid 2>&1 | FileCheck %s --check-prefix=GRID
// RUN: %t unreached
#include <cooperative_groups.h>

__global__ void multiprocessor(unsigned *out, bool wanted) {
  if (wanted)
    // BUILD: failed_launches.cu:[[#@LINE+2]]:{{.*}} warning: the PTX 'mov.u32 %0, %%smid' runs only
    // PTX: the PTX 'mov.u32 %0, %%smid' runs only on NVIDIA GPUs
    asm("mov.u32 %0, %%smid;" : "=r"(*out));
}

// GRID: grid.sync() needs cudaLaunchCooperativeKernel
__global__ void meet() { cooperative_groups::this_grid().sync(); }

int main(int, char **argv) {
  unsigned *out;
  cudaMalloc(&out, sizeof *out);
  if (argv[1][0] == 'g')
    meet<<<64, 32>>>();
  else
    multiprocessor<<<1, 1>>>(out, argv[1][0] == 'p');
  return cudaDeviceSynchronize() != cudaSuccess;
}
