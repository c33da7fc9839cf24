// Checks and kernels for the shim's tests. They build without the translator, and under nvcc too.
#pragma once

#include <cuda_runtime.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <vector>

inline std::atomic<int> failures = 0;

inline void expect(bool holds, const char *what, const char *file, int line) {
  if (!holds && ++failures < 20)
    std::printf("%s:%d: failed: %s\n", file, line, what);
}

inline void expectError(cudaError_t got, cudaError_t wanted, const char *call, const char *file,
                        int line) {
  cudaGetLastError();
  if (got != wanted && ++failures < 20)
    std::printf("%s:%d: %s gave %s\n", file, line, call, cudaGetErrorName(got));
}

#define EXPECT(...) expect(__VA_ARGS__, #__VA_ARGS__, __FILE__, __LINE__)
#define OK(call) FAILS(call, cudaSuccess)
#define FAILS(call, error) expectError(call, error, #call, __FILE__, __LINE__)

struct Indirect {
  int *data;
  int add;
};

/// Larger than the kernel parameters of most devices.
struct Table {
  int values[1000];
};

#ifdef __CUDACC__

__device__ int calls = 40;
__managed__ int tally = 5;
__global__ void affine(int *data, int mul, int add) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  data[i] = data[i] * mul + add;
}
__global__ void follow(Indirect what) { what.data[threadIdx.x] += what.add; }
__global__ void count() { tally += calls++; }
__global__ void pick(Table table, int *__restrict__ out) { *out = table.values[*out]; }
__global__ void reverse(int *data) {
  extern __shared__ int copy[];
  copy[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = copy[blockDim.x - 1 - threadIdx.x];
}

#else

inline int calls = 40, firstTally = 5;
#define tally cuport::managed(firstTally)
inline void affine(int *data, int mul, int add) { cuport::launch(affine, data, mul, add); }
inline void follow(Indirect what) { cuport::launch(follow, what); }
inline void count() { cuport::launch(count); }
inline void pick(Table table, int *__restrict__ out) { cuport::launch(pick, table, out); }
inline void reverse(int *data) { cuport::launch(reverse, data); }

inline const cuport::Program program = {"harness.cl", R"(
typedef struct { ulong data; int add; } Indirect;
typedef struct { int values[1000]; } Table;
// Not the definition: __kernel void affine(__global int *data, int mul, int add) {
__kernel void affine(__global int *data, /* wrapped, and */
                     int mul, int add)   // with comments
{
  data[get_global_id(0)] = data[get_global_id(0)] * mul + add;
}
__kernel void follow(Indirect what) { ((__global int *)what.data)[get_local_id(0)] += what.add; }
__kernel void count(__global int *calls, __global int *tally) { *tally += (*calls)++; }
__kernel void pick(Table table, __global int *restrict out) { *out = table.values[*out]; }
__kernel void reverse(__global int *data, __local int *copy) {
  copy[get_local_id(0)] = data[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_local_id(0)] = copy[get_local_size(0) - 1 - get_local_id(0)];
})",
                                        R"(cuport-module 1
options -cl-std=CL1.2
kernel affine
  pointer data __global int *data
  integer 4 4 mul int mul
  integer 4 4 add int add
  traits sees-blocks
  lines 4-9
kernel follow
  value 16 8 what Indirect what
  traits loads-pointers sees-blocks
kernel count
  address-of calls __global int *calls
  address-of tally __global int *tally
kernel pick
  value 4000 4 table Table table
  restrict pointer out __global int *restrict out
kernel reverse
  pointer data __global int *data
  dynamic-shared copy __local int *copy
  traits barriers communicates sees-blocks
variable calls 4
  copies-host
variable tally 4
  managed
  bytes 05
)"};

CUPORT_TABLE(program, cuport::kernel(affine, "affine"), cuport::kernel(follow, "follow"),
             cuport::kernel(count, "count"), cuport::kernel(pick, "pick"),
             cuport::kernel(reverse, "reverse"), cuport::variable(calls, "calls"),
             cuport::variable(firstTally, "tally"));

#endif

/// Eight threads of one block.
template <class... Parameters, class... Arguments>
cudaError_t run(cudaStream_t stream, void (*kernel)(Parameters...), Arguments... arguments) {
  void *addresses[] = {static_cast<void *>(&arguments)..., nullptr};
  return cudaLaunchKernel(kernel, 1, 8, addresses, 0, stream);
}

inline std::vector<int> numbers(int count, int first = 0, int step = 1) {
  std::vector<int> values(count);
  for (int i = 0; i < count; i++)
    values[i] = first + i * step;
  return values;
}

inline int *upload(const std::vector<int> &values) {
  int *data = nullptr;
  OK(cudaMalloc(&data, values.size() * sizeof(int)));
  OK(cudaMemcpy(data, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice));
  return data;
}

inline std::vector<int> download(const int *data, size_t count = 8) {
  std::vector<int> values(count);
  OK(cudaMemcpy(values.data(), data, count * sizeof(int), cudaMemcpyDeviceToHost));
  return values;
}

inline cudaStream_t newStream(unsigned flags = cudaStreamDefault) {
  cudaStream_t stream = nullptr;
  OK(cudaStreamCreateWithFlags(&stream, flags));
  return stream;
}

inline cudaEvent_t newEvent(unsigned flags = cudaEventDefault) {
  cudaEvent_t event = nullptr;
  OK(cudaEventCreateWithFlags(&event, flags));
  return event;
}

/// Without shared virtual memory, a kernel that reads pointers from memory is refused.
inline bool hasRealAddresses() {
  return !std::getenv("CUPORT_MEMORY") || *std::getenv("CUPORT_MEMORY") != 'o';
}
