// pi.cu's host code in plain OpenCL 1.2. It runs the .cl file that cuport makes from it.
#include "host.h"

#include <cmath>

int main(int argc, char **argv) {
  if (argc != 2) {
    std::fputs("usage: pi pi.cl\n", stderr);
    return 2;
  }
  // The kernel's loop steps by BLOCKS * THREADS, so these must agree with the .cl file.
  const size_t blocks = 8, threads = 128;
  const cl_int strips = 1 << 22;
  std::vector<cl_double> sums(blocks * threads);
  const size_t bytes = sums.size() * sizeof(cl_double);

  cl_int error;
  cl_device_id device = findDevice();
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &error);
  check(error, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &error);
  check(error, "clCreateCommandQueue");
  cl_program program = buildProgram(context, device, argv[1]);
  cl_kernel kernel = clCreateKernel(program, "sumStrips", &error);
  check(error, "clCreateKernel");

  cl_mem deviceSums = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, &error);
  check(error, "clCreateBuffer");

  // sumStrips<<<BLOCKS, THREADS>>>(deviceSums, 1 << 22)
  setArgument(kernel, 0, deviceSums);
  setArgument(kernel, 1, strips);
  const size_t global = blocks * threads;
  error = clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global, &threads, 0, nullptr, nullptr);
  check(error, "clEnqueueNDRangeKernel");

  // The queue is in order, so this waits for the kernel.
  error =
      clEnqueueReadBuffer(queue, deviceSums, CL_TRUE, 0, bytes, sums.data(), 0, nullptr, nullptr);
  check(error, "clEnqueueReadBuffer");

  clReleaseMemObject(deviceSums);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);

  double pi = 0;
  for (double sum : sums)
    pi += sum;
  std::printf("Pi is %.10f\n", pi);
  return std::fabs(pi - M_PI) < 1e-10 ? 0 : 1;
}
