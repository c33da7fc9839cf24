// A busy kernel's variant stays only if it is quicker. The driver's clock is replaced, so that no
// verdict depends on the machine. The program prints how many builds it made, and which ran last:
// 0 is the general kernel.
// REQUIRES: pocl
// UNSUPPORTED: cuda
// RUN: rm -rf %t.cache && %cuport-nvcc %s -I%build/share/cuport/opencl/include -o %t
// RUN: export POCL_CACHE_DIR=$XDG_CACHE_HOME/pocl XDG_CACHE_HOME=%t.cache
//
// The arguments are the number of launches, and the milliseconds that each build runs for.
// RUN: %t 40 1 | grep -x '1 built, 0 ran'
// RUN: env CUPORT_SPECIALIZE=off %t 40 100 | grep -x '1 built, 0 ran'
//
// A quicker variant takes over, and the next run starts with it.
// RUN: %t 40 100 20 | grep -x '2 built, 1 ran'
// RUN: %t 1 100 20 | grep -x '2 built, 1 ran'
//
// A slower one gives way to one that knows no integers.
// RUN: rm -r %t.cache && %t 40 500 900 100 | grep -x '3 built, 2 ran'
//
// If that gains next to nothing, no later run builds one.
// RUN: rm -r %t.cache && %t 40 500 900 490 | grep -x '3 built, 0 ran'
// RUN: %t 40 500 | grep -x '1 built, 0 ran'
//
// A program that ends as its kernel grows hot leaves the build to a later run.
// RUN: rm -r %t.cache && %t 1 1000 200 | grep -x '1 built, 0 ran'
// RUN: for run in 1 2 3; do %t 1 1000 200; done | tail -1 | grep -x '2 built, 1 ran'
#include "Inputs/interposing.h"

#include <cstdio>
#include <cstdlib>

static char **milliseconds;
static cl_kernel kernels[4];
static int built, lastRun;

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *status) {
  return kernels[built++] = DRIVERS(clCreateKernel)(program, name, status);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint waits, const cl_event *after, cl_event *event) {
  // From the newest, which may have the address of one that was released.
  for (lastRun = built - 1; kernels[lastRun] != kernel;)
    lastRun--;
  return DRIVERS(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, waits,
                                         after, event);
}

cl_int clGetEventProfilingInfo(cl_event, cl_profiling_info what, size_t, void *value, size_t *) {
  *static_cast<cl_ulong *>(value) =
      what == CL_PROFILING_COMMAND_END ? atol(milliseconds[lastRun]) * 1000000 : 0;
  return CL_SUCCESS;
}

// The last of all, so that it counts a build at exit.
static struct Report {
  ~Report() { printf("%d built, %d ran\n", built, lastRun); }
} report;

__global__ void add(int *sum, int step) { *sum += step; }

int main(int, char **argv) {
  const int launches = atoi(argv[1]);
  milliseconds = argv + 2;
  int *device, sum = 0;
  cudaMalloc(&device, sizeof sum);
  cudaMemcpy(device, &sum, sizeof sum, cudaMemcpyHostToDevice);
  for (int i = 0; i < launches; i++) {
    add<<<1, 1>>>(device, 7);
    cudaDeviceSynchronize();
  }
  cudaMemcpy(&sum, device, sizeof sum, cudaMemcpyDeviceToHost);
  if (sum != 7 * launches)
    printf("a wrong sum, and ");
}
