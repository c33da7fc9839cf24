// A busy kernel's variant stays only if it is quicker. The driver's clock is replaced, so that no
// verdict depends on the machine. Each launch prints which build ran: 0 is the general kernel.
// REQUIRES: pocl
// UNSUPPORTED: cuda
// RUN: rm -rf %t.cache && %cuport-nvcc %s -I%build/share/cuport/opencl/include -o %t
// RUN: export POCL_CACHE_DIR=$XDG_CACHE_HOME/pocl XDG_CACHE_HOME=%t.cache
//
// The arguments are the number of launches, and the milliseconds that each build takes.
// RUN: %t 20 1 | grep -x 00000000000000000000
// RUN: env CUPORT_SPECIALIZE=off %t 20 100 | grep -x 00000000000000000000
//
// Half a second makes it hot, and then the two take turns. The next run starts with the winner.
// RUN: %t 22 50 20 | grep -x 0000000000100101101111
// RUN: %t 3 50 20 | grep -x 111
//
// A slower variant gives way to one that knows no integers.
// RUN: rm -r %t.cache && %t 10 500 900 100 | grep -x 0100202222
// RUN: %t 3 500 100 | grep -x 111
//
// If that gains next to nothing, no later run builds one.
// RUN: rm -r %t.cache && %t 10 500 900 490 | grep -x 0100200000
// RUN: %t 3 500 | grep -x 000
//
// Launches go on during a build, and a later run finds what was built.
// RUN: rm -r %t.cache && env STALL_BUILD=1 %t 4 500 200 | grep -x 0000
// RUN: %t 3 500 200 | grep -x 101
//
// With one launch in each run, the turns go on from run to run.
// RUN: rm -r %t.cache && for run in 1 2 3 4 5; do %t 1 500 200; done | tr -d '\n' | grep -x 01011
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>
#include <unistd.h>

#define DRIVERS(name) reinterpret_cast<decltype(&name)>(dlsym(RTLD_NEXT, #name))

static char **milliseconds;
static cl_kernel kernels[4];
static int built, lastRun;
static std::atomic<bool> stalls;

static long threadCount() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *status) {
  while (stalls && built)
    usleep(1000);
  return kernels[built++] = DRIVERS(clCreateKernel)(program, name, status);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint waits, const cl_event *after, cl_event *event) {
  // From the newest, which may have the address of one that was released.
  for (lastRun = built - 1; kernels[lastRun] != kernel;)
    lastRun--;
  printf("%d", lastRun);
  return DRIVERS(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, waits,
                                         after, event);
}

cl_int clGetEventProfilingInfo(cl_event, cl_profiling_info what, size_t, void *value, size_t *) {
  *static_cast<cl_ulong *>(value) =
      what == CL_PROFILING_COMMAND_END ? atol(milliseconds[lastRun]) * 1000000 : 0;
  return CL_SUCCESS;
}

__global__ void add(int *sum, int step) { *sum += step; }

int main(int, char **argv) {
  const int launches = atoi(argv[1]);
  milliseconds = argv + 2;
  int *device, sum = 0;
  cudaMalloc(&device, sizeof sum);
  cudaMemcpy(device, &sum, sizeof sum, cudaMemcpyHostToDevice);
  stalls = getenv("STALL_BUILD") != nullptr;
  const long usualThreads = threadCount();
  for (int i = 0; i < launches; i++) {
    add<<<1, 1>>>(device, 7);
    cudaDeviceSynchronize();
    while (!stalls && threadCount() > usualThreads)
      usleep(1000);
  }
  stalls = false;
  cudaMemcpy(&sum, device, sizeof sum, cudaMemcpyDeviceToHost);
  puts(sum == 7 * launches ? "" : " and a wrong sum");
}
