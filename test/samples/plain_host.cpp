// Generated kernels run from a plain OpenCL 1.2 host, with ordinary buffers and no shim.
//
// RUN: %cxx %s %opencl -o %t
// RUN: %t %root/samples/translated/matrix_multiply.cl
// RUN: %if oclgrind %{ %on-oclgrind %t %root/samples/translated/matrix_multiply.cl %}
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace {

void check(cl_int status, int line = __builtin_LINE()) {
  if (status == CL_SUCCESS)
    return;
  std::fprintf(stderr, "line %d: OpenCL error %d\n", line, status);
  std::exit(1);
}

} // namespace

int main(int, char **argv) {
  std::string source;
  std::getline(std::ifstream(argv[1]), source, '\0');
  const char *text = source.c_str();

  cl_platform_id platform;
  cl_device_id device;
  cl_int status;
  check(clGetPlatformIDs(1, &platform, nullptr));
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  check(status);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status);
  cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, &status);
  check(status);
  // Drivers differ in how they take a path with a space.
  std::filesystem::current_path(std::filesystem::path(argv[1]).parent_path());
  check(clBuildProgram(program, 1, &device, "-cl-std=CL1.2 -I .", nullptr, nullptr));
  cl_kernel kernel = clCreateKernel(program, "multiply", &status);
  check(status);

  constexpr cl_int size = 32;
  constexpr size_t count = size_t(size) * size, bytes = count * sizeof(float);
  std::vector<float> matrices[3] = {std::vector<float>(count), std::vector<float>(count),
                                    std::vector<float>(count)};
  auto &[a, b, product] = matrices;
  for (size_t i = 0; i < count; i++) {
    a[i] = float(i % 5);
    b[i] = float(i % 9);
  }
  cl_mem buffers[3];
  for (cl_uint i = 0; i < 3; i++) {
    buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, matrices[i].data(), &status);
    check(status);
    check(clSetKernelArg(kernel, i, sizeof(cl_mem), static_cast<void *>(&buffers[i])));
  }
  check(clSetKernelArg(kernel, 3, sizeof size, &size));
  size_t global[] = {size, size}, local[] = {16, 16};
  check(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global, local, 0, nullptr, nullptr));
  check(clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, bytes, product.data(), 0, nullptr,
                            nullptr));

  for (size_t i = 0; i < count; i++) {
    float expected = 0;
    for (size_t k = 0; k < size; k++)
      expected += a[i / size * size + k] * b[k * size + i % size];
    if (product[i] != expected) {
      std::fprintf(stderr, "product[%zu] is %g, not %g\n", i, product[i], expected);
      return 1;
    }
  }
}
