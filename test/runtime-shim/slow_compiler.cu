// A compile that takes over two seconds gets one line on a terminal, and none in a log.
// RUN: %cuport-nvcc %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=cuport:
// CHECK: cuport: waiting for {{.+}} to compile slow
// CHECK: 1 2 3
#include "Inputs/interposing.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <functional>

static std::function<void()> whileCompiling = [] {};

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                      void *data) {
  whileCompiling();
  return DRIVERS(clBuildProgram)(program, count, devices, options, notify, data);
}

__global__ void logged(int *out) { out[0] = 1; }
// Its bounds get it a build of its own.
__global__ void __launch_bounds__(1) slow(int *out) { out[1] = 2, out[2] = 3; }

int main() {
  int *out = nullptr, values[3] = {};
  cudaMalloc(&out, sizeof values);
  whileCompiling = [] { usleep(2'200'000); };
  logged<<<1, 1>>>(out);

  int screen = posix_openpt(O_RDWR | O_NOCTTY);
  if (screen < 0 || grantpt(screen) || unlockpt(screen) ||
      dup2(open(ptsname(screen), O_WRONLY | O_NOCTTY), STDERR_FILENO) < 0)
    return 1;
  // This compile lasts until a line is on the screen.
  whileCompiling = [&] {
    alarm(60);
    for (char letter = 0; letter != '\n' && read(screen, &letter, 1) == 1;)
      putchar(letter);
    alarm(0);
  };
  slow<<<1, 1>>>(out);
  whileCompiling = [] {};
  cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", values[0], values[1], values[2]);
}
