// What every plain OpenCL host needs: checking errors, finding a device, building a program.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

inline void check(cl_int error, const char *what) {
  if (error == CL_SUCCESS)
    return;
  std::fprintf(stderr, "%s failed with OpenCL error %d\n", what, error);
  std::exit(1);
}

// The first GPU of any platform, or else the first device of any kind.
inline cl_device_id findDevice() {
  cl_uint count = 0;
  check(clGetPlatformIDs(0, nullptr, &count), "clGetPlatformIDs");
  std::vector<cl_platform_id> platforms(count);
  check(clGetPlatformIDs(count, platforms.data(), nullptr), "clGetPlatformIDs");

  const cl_device_type types[] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL};
  cl_device_id device = nullptr;
  for (cl_device_type type : types)
    for (cl_platform_id platform : platforms)
      if (clGetDeviceIDs(platform, type, 1, &device, nullptr) == CL_SUCCESS)
        return device;
  std::fputs("There is no OpenCL device\n", stderr);
  std::exit(1);
}

// Compiles the .cl file at `path`, and shows the compiler's messages if that fails.
inline cl_program buildProgram(cl_context context, cl_device_id device, const char *path) {
  std::ifstream file(path);
  std::string source;
  if (!std::getline(file, source, '\0')) {
    std::fprintf(stderr, "Cannot read %s\n", path);
    std::exit(1);
  }
  const char *text = source.c_str();
  cl_int error;
  cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, &error);
  check(error, "clCreateProgramWithSource");

  // The file includes others that lie beside it.
  std::string folder = std::filesystem::absolute(path).parent_path().string();
  error =
      clBuildProgram(program, 1, &device, ("-cl-std=CL1.2 -I " + folder).c_str(), nullptr, nullptr);
  if (error != CL_SUCCESS) {
    size_t size = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
    std::string log(size, '\0');
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
    std::fprintf(stderr, "%s\n", log.c_str());
  }
  check(error, "clBuildProgram");
  return program;
}

// Arguments go by position and by size, so T must be exactly the parameter's type.
template <class T> void setArgument(cl_kernel kernel, cl_uint index, const T &value) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer is passed as its handle, a pointer.
  check(clSetKernelArg(kernel, index, sizeof(T), static_cast<const void *>(&value)),
        "clSetKernelArg");
}
