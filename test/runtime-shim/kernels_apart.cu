// In a file of many kernels, each is built from its own lines, and outside the lock.
// RUN: %cuport-nvcc %s -I%build/share/cuport/opencl/include -o %t
// RUN: env CUPORT_CACHE=off timeout 200 %t 2>&1 | FileCheck %s
#include "Inputs/interposing.h"

#include <atomic>
#include <cstdio>
#include <cstring>
#include <string>
#include <thread>

static std::string lastSource;
static std::atomic<bool> holdsBuild, isBuilding;

// The device has neither doubles nor 64-bit atomics.
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void *value,
                       size_t *needed) {
  cl_int status = DRIVERS(clGetDeviceInfo)(device, what, size, value, needed);
  for (const char *extension : {"cl_khr_fp64", "cl_khr_int64_base_atomics"})
    if (what == CL_DEVICE_EXTENSIONS && value)
      if (char *found = strstr(static_cast<char *>(value), extension))
        *found = 'x';
  return status;
}

// It has no clock either.
cl_program clCreateProgramWithSource(cl_context context, cl_uint, const char **texts, const size_t *,
                                     cl_int *status) {
  lastSource = texts[0];
  for (isBuilding = true; holdsBuild;)
    std::this_thread::yield();
  const char *text = strstr(texts[0], "cuport_clock") ? "#error no clock" : texts[0];
  return DRIVERS(clCreateProgramWithSource)(context, 1, &text, nullptr, status);
}

struct Wide {
  double value;
};
__device__ double halve(Wide wide) { return wide.value / 2; }
__device__ int twice(int value) { return 2 * value; }

__global__ void precise(int *out) { *out = halve({double(twice(*out))}); }
__global__ void counted(int *out) { atomicAdd(reinterpret_cast<unsigned long long *>(out), 1); }
__global__ void timed(int *out) { *out = clock(); }
__global__ void plain(int *out) { *out = twice(*out) + 1; }
__global__ void slow(int *out) { *out += 100; }
template <int value> __global__ void other(int *out) { *out = value; }
void (*others[])(int *) = {other<0>, other<1>, other<2>, other<3>,
                           other<4>, other<5>, other<6>, other<7>};

int main() {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  int *device, value = 0;
  cudaMalloc(&device, 8);
  cudaMemset(device, 0, 8);
  // CHECK: the launch of precise failed: it computes in double precision, which {{.*}} lacks
  // CHECK: the launch of counted failed: it uses 64-bit atomics, which {{.*}} lacks
  // CHECK: the launch of timed failed: it reads a clock
  for (auto kernel : {precise, counted, timed}) {
    kernel<<<1, 1>>>(device);
    if (cudaGetLastError() == cudaSuccess)
      return 1;
  }

  // CHECK: plain has: twice{{$}}
  plain<<<1, 1>>>(device);
  printf("plain has:");
  for (const char *word : {"twice", "halve", "Wide", "precise", "atom", "cuport_clock", "slow"})
    if (lastSource.find(word) != std::string::npos)
      printf(" %s", word);

  // CHECK: during a build: 3
  holdsBuild = true, isBuilding = false;
  std::thread builder([&] { slow<<<1, 1>>>(device); });
  while (!isBuilding)
    std::this_thread::yield();
  plain<<<1, 1>>>(device);
  cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
  printf("\nduring a build: %d\n", value);
  holdsBuild = false;
  builder.join();

  // CHECK: after it: 103
  cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
  printf("after it: %d\n", value);
}
