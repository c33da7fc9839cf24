// AMD's instruction loses a sum in the host's memory, so a kernel is built again before it gets
// there. The stand-in ends a program that does not.
// REQUIRES: stand-in
// RUN: %cuport-nvcc %s -o %t
// RUN: %as-gfx90a %t | grep -x '64 64 64 64 64'
// RUN: rm -rf %t.kept && mkdir %t.kept && %as-gfx90a STAND_IN_KEEP=%t.kept %t 2> /dev/null
// RUN: head -n 1 %t.kept/0.cl | grep CUPORT_STAYS_ON_DEVICE
// The kernel that only sees device memory is built once, though there is pinned memory.
// RUN: %as-gfx90a CUPORT_TRACE=1 %t only-device 2>&1 | grep clBuildProgram > %t.few
// RUN: %as-gfx90a CUPORT_TRACE=1 %t only-device twice 2>&1 | grep clBuildProgram | count $(wc -l < %t.few)
#include <cstdio>

__managed__ float variable;

__global__ void add(float *sum) { atomicAdd(sum, 1); }
__global__ void addInGraph(float *sum) { atomicAdd(sum, 1); }
__global__ void addThrough(float **sums) { atomicAdd(*sums, 1); }
__global__ void addToVariable() { atomicAdd(&variable, 1); }

int main(int count, char **) {
  float *own, *pinned, *managed, **table, ownSum = 0;
  cudaMalloc(&own, sizeof(float));
  cudaMemset(own, 0, sizeof(float));
  add<<<1, 32>>>(own);
  cudaMallocHost(&pinned, 2 * sizeof(float));
  pinned[0] = pinned[1] = 0;
  if (count != 2)
    add<<<1, 32>>>(own);
  if (count > 1)
    return cudaDeviceSynchronize();

  add<<<1, 64>>>(pinned);
  cudaMallocManaged(&managed, sizeof(float));
  *managed = 0;
  cudaMalloc(&table, sizeof managed);
  cudaMemcpy(table, &managed, sizeof managed, cudaMemcpyHostToDevice);
  addThrough<<<1, 64>>>(table);
  addToVariable<<<1, 64>>>();

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t replay;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  addInGraph<<<1, 64, 0, stream>>>(pinned + 1);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&replay, graph, 0);
  cudaGraphLaunch(replay, stream);

  cudaMemcpy(&ownSum, own, sizeof ownSum, cudaMemcpyDeviceToHost);
  cudaDeviceSynchronize();
  printf("%g %g %g %g %g\n", ownSum, pinned[0], *managed, variable, pinned[1]);
}
