// What differs between CUDA and OpenCL in a correct port raises no alarm.
//
// RUN: %cuport verify %s --extended-lambda --against %S/Inputs/no_false_alarms.record | FileCheck %s
// RUN: %if cuda %{ %cuport verify %s --extended-lambda | FileCheck %s %}
//
// CHECK:      Set aside 2 lines of output:
// CHECK-NEXT:   line 2, which varies between runs of the reference
// CHECK-NEXT:     reference The launch took
// CHECK:      Equal: {{.*}} over 9 launches
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_fp16.h>
#include <unistd.h>

struct Padded {
  char tag;
  double value;
  short small : 5;
};

struct Node {
  Node *next;
  uintptr_t address;
  int *values;
};

namespace {
__device__ int launches;
}

__global__ void copyWithPadding(Padded *out, Padded in) {
  in.value += threadIdx.x;
  out[threadIdx.x] = in;
}

static __global__ void link(Node *nodes, int *values) {
  nodes[threadIdx.x] = {threadIdx.x < 3 ? &nodes[threadIdx.x + 1] : nullptr,
                        uintptr_t(values + threadIdx.x), values + threadIdx.x};
}

__global__ void walk(Node *node) {
  for (int step = 0; node; node = node->next)
    *node->values = ++step;
  launches++;
}

template <class T> __global__ void copy(T *to, const T *from) { to[threadIdx.x] = from[threadIdx.x]; }

__global__ void waves(int *counts, double *sines, __half *halves) {
  counts[threadIdx.x] = threadIdx.x;
  sines[threadIdx.x] = sin(0.37 * threadIdx.x);
  halves[threadIdx.x] = __float2half(expf(0.01f * threadIdx.x));
}

__global__ void sumInAnyOrder(float *sum) {
  atomicAdd(sum, 1.0f / (1 + (blockIdx.x * 977 + threadIdx.x * 31) % 1009));
}

template <class Body> __global__ void each(Body body) { body(threadIdx.x); }

template <class T> T *allocate(size_t count) {
  T *device;
  cudaMalloc(&device, count * sizeof(T));
  return device;
}

int main() {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  printf("Running on %s\n", properties.name);

  // Padding that is different in every run.
  Padded padded;
  memset(&padded, getpid(), sizeof padded);
  padded.tag = 1, padded.value = 2, padded.small = -3;
  auto start = std::chrono::steady_clock::now();
  copyWithPadding<<<1, 8>>>(allocate<Padded>(8), padded);
  cudaDeviceSynchronize();
  std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  printf("The launch took %.1f s\n", elapsed.count());

  Node *nodes = allocate<Node>(4);
  link<<<1, 4>>>(nodes, allocate<int>(4));
  walk<<<1, 1>>>(nodes);

  // Memory that nothing wrote, and memory whose upper half is different in every run.
  int *half = allocate<int>(64), noise[64];
  for (int &value : noise)
    value = getpid();
  cudaMemcpy(half, noise, sizeof noise, cudaMemcpyHostToDevice);
  copy<<<1, 32>>>(half, allocate<int>(32));

  // One allocation that holds three types.
  char *arena = allocate<char>(4096);
  waves<<<1, 128>>>((int *)arena, (double *)(arena + 1024), (__half *)(arena + 2048));

  float *sum = allocate<float>(1), total;
  sumInAnyOrder<<<64, 64>>>(sum);
  cudaMemcpy(&total, sum, sizeof total, cudaMemcpyDeviceToHost);
  printf("The sum is %.9g, in process %d\n", total, getpid());

  each<<<1, 8>>>([=] __device__(int i) { half[i] = i; });
  each<<<1, 1>>>([=] __device__(int i) { sum[i] = 7; });

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  walk<<<1, 1, 0, stream>>>(nodes + 1);
  copy<<<1, 4, 0, stream>>>(half + 8, half);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&executable, graph, 0);
  cudaGraphLaunch(executable, stream);
  cudaStreamSynchronize(stream);
}
