// vector_add.cu's host code in plain OpenCL 1.2. It runs the .cl file that cuport makes from it.
#include "host.h"

int main(int argc, char **argv) {
  if (argc != 2) {
    std::fputs("usage: vector_add vector_add.cl\n", stderr);
    return 2;
  }
  const cl_int count = 10000;
  const size_t bytes = count * sizeof(cl_int);
  std::vector<cl_int> a(count), b(count), sum(count);
  for (int i = 0; i < count; i++) {
    a[i] = 3 * i;
    b[i] = count - i;
  }

  // What CUDA's runtime does unseen.
  cl_int error;
  cl_device_id device = findDevice();
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &error);
  check(error, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &error);
  check(error, "clCreateCommandQueue");
  cl_program program = buildProgram(context, device, argv[1]);
  cl_kernel kernel = clCreateKernel(program, "vectorAdd", &error);
  check(error, "clCreateKernel");

  // cudaMalloc
  cl_mem deviceA = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, nullptr, &error);
  check(error, "clCreateBuffer");
  cl_mem deviceB = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, nullptr, &error);
  check(error, "clCreateBuffer");
  cl_mem deviceSum = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, &error);
  check(error, "clCreateBuffer");

  // cudaMemcpy, to the device
  error = clEnqueueWriteBuffer(queue, deviceA, CL_TRUE, 0, bytes, a.data(), 0, nullptr, nullptr);
  check(error, "clEnqueueWriteBuffer");
  error = clEnqueueWriteBuffer(queue, deviceB, CL_TRUE, 0, bytes, b.data(), 0, nullptr, nullptr);
  check(error, "clEnqueueWriteBuffer");

  // vectorAdd<<<blocks, 256>>>(deviceA, deviceB, deviceSum, count)
  setArgument(kernel, 0, deviceA);
  setArgument(kernel, 1, deviceB);
  setArgument(kernel, 2, deviceSum);
  setArgument(kernel, 3, count);
  const size_t local = 256, blocks = (count + local - 1) / local, global = blocks * local;
  cl_event done;
  error = clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global, &local, 0, nullptr, &done);
  check(error, "clEnqueueNDRangeKernel");

  // cudaEventSynchronize and cudaEventElapsedTime
  check(clWaitForEvents(1, &done), "clWaitForEvents");
  cl_ulong start, stop;
  error = clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_START, sizeof start, &start, nullptr);
  check(error, "clGetEventProfilingInfo");
  error = clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof stop, &stop, nullptr);
  check(error, "clGetEventProfilingInfo");

  // cudaMemcpy, to the host
  error = clEnqueueReadBuffer(queue, deviceSum, CL_TRUE, 0, bytes, sum.data(), 0, nullptr, nullptr);
  check(error, "clEnqueueReadBuffer");

  // cudaFree, and what CUDA's runtime does at exit
  for (cl_mem buffer : {deviceA, deviceB, deviceSum})
    clReleaseMemObject(buffer);
  clReleaseEvent(done);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);

  int wrong = 0;
  for (int i = 0; i < count; i++)
    wrong += sum[i] != count + 2 * i;
  std::printf("%d of %d sums are wrong\n", wrong, count);
  std::printf("The kernel took %.6f ms\n", double(stop - start) / 1e6);
  return wrong != 0;
}
