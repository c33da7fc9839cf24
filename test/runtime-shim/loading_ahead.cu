// A second run has its kernel loaded before it asks for it, and only once.
// RUN: %cuport-nvcc %s -I%build/share/cuport/opencl/include -o %t && rm -rf %t.cache
// RUN: export POCL_CACHE_DIR=$XDG_CACHE_HOME/pocl XDG_CACHE_HOME=%t.cache CUPORT_CACHE=on
// RUN: %t && %t again
#include "Inputs/interposing.h"

static int loadsAhead, laterLoads, laterKernels;
static bool isLaunching;

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *sizes, const unsigned char **binaries,
                                     cl_int *statuses, cl_int *status) {
  (isLaunching ? laterLoads : loadsAhead) += memmem(binaries[0], sizes[0], "storesSeven", 11) != nullptr;
  return DRIVERS(clCreateProgramWithBinary)(context, count, devices, sizes, binaries, statuses,
                                            status);
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *status) {
  laterKernels += isLaunching;
  return DRIVERS(clCreateKernel)(program, name, status);
}

__global__ void storesSeven(int *out) { *out = 7; }

int main(int count, char **) {
  int *out, found = 0;
  cudaMalloc(&out, sizeof *out);
  isLaunching = true;
  storesSeven<<<1, 1>>>(out);
  isLaunching = false;
  cudaMemcpy(&found, out, sizeof found, cudaMemcpyDeviceToHost);
  return found != 7 || laterLoads != 0 || loadsAhead != count - 1 || laterKernels != 2 - count;
}
