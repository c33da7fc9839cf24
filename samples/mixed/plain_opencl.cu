// Moves one step of a CUDA program to plain OpenCL, on the same memory and in the same order.
#include <cstdio>
#include <cuport/native.h>

__global__ void number(int *data) { data[threadIdx.x] = threadIdx.x; }
__global__ void addOne(int *data) { data[threadIdx.x] += 1; }

const char *source = "__kernel void square(__global int *data) {"
                     "  data[get_global_id(0)] *= data[get_global_id(0)];"
                     "}";

bool square(int *data, size_t count) {
  cl_program program = clCreateProgramWithSource(cuport::nativeContext(), 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, "", NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "square", NULL);
  cl_mem buffer = cuport::nativeBuffer(data);
  clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
  cl_int status =
      clEnqueueNDRangeKernel(cuport::nativeQueue(), kernel, 1, NULL, &count, NULL, 0, NULL, NULL);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  return status == CL_SUCCESS;
}

int main() {
  const int count = 8;
  int *data, result[count] = {};
  cudaMalloc(&data, sizeof result);
  number<<<1, count>>>(data);
  int wrong = !square(data, count);
  addOne<<<1, count>>>(data);
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(data);

  for (int i = 0; i < count; i++) {
    printf("%d%c", result[i], i + 1 < count ? ' ' : '\n');
    wrong += result[i] != i * i + 1;
  }
  return wrong != 0;
}
