// The shim's own sine and cosine for NVIDIA stay within CUDA's 2 ulp of the host's long doubles.
// They are plain OpenCL C, so the test puts them in front of the program on any device.
// RUN: %cuport-nvcc %s -I%build/share/cuport/opencl/include -o %t && %t
#include "Inputs/nvidia_stand_in.h"

#include <cmath>
#include <cstdio>
#include <random>

static bool wasAdded;

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *lengths, cl_int *status) {
  std::string source = texts[0];
  if (source.find("CUPORT_INDEX") == std::string::npos)
    source = nvidiaPreludeFor(cuport::shim::Trait::DoubleSines) + source;
  wasAdded |= source.find("cuport_sine") != std::string::npos;
  const char *text = source.c_str();
  return DRIVERS(clCreateProgramWithSource)(context, count, &text, lengths, status);
}

__global__ void evaluate(double3 *rows) {
  double3 &row = rows[blockIdx.x * blockDim.x + threadIdx.x];
  row.y = sin(row.x);
  row.z = cos(make_double2(row.x, 0).x);
}

static bool isClose(double found, long double exact) {
  if (std::isnan(exact))
    return std::isnan(found);
  double size = std::fabs(double(exact)), ulp = std::nextafter(size, INFINITY) - size;
  return std::signbit(found) == std::signbit(exact) && std::fabs(found - exact) <= 2 * ulp;
}

int main() {
  setenv("CUPORT_CACHE", "off", 1);
  constexpr int count = 1 << 20;
  double3 *rows;
  cudaMallocManaged(&rows, count * sizeof *rows);
  std::mt19937_64 random;
  for (int i = 0; i < count; i++) {
    double x = std::ldexp(std::uniform_real_distribution<>(-1, 1)(random), i % 47 - 10);
    // Next to a multiple of pi / 2, nearly every digit cancels.
    rows[i].x = i % 2 ? x : std::rint(x) * M_PI_2l;
  }
  int next = 0;
  for (double x : {0.0, -0.0, 5e-324, 0x1p31, -0x1p31, 1e300, HUGE_VAL, -HUGE_VAL, double(NAN)})
    rows[next++].x = x;

  evaluate<<<count / 256, 256>>>(rows);
  if (cudaDeviceSynchronize() || !wasAdded)
    return 1;
  for (int i = 0; i < count; i++)
    if (!isClose(rows[i].y, sinl(rows[i].x)) || !isClose(rows[i].z, cosl(rows[i].x)))
      return printf("wrong for %a: %a and %a\n", rows[i].x, rows[i].y, rows[i].z);
}
