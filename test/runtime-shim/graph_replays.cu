// Nodes that share a kernel keep their own arguments over many launches, and take new ones when
// their graph is updated.
// RUN: %cuport run %s | FileCheck %s
// CHECK: 220 440 660 plain 40
#include <cstdio>

__global__ void add(int *to, int amount) { *to += amount; }

int main() {
  int *sums, host[4];
  cudaMalloc(&sums, sizeof host);
  cudaMemset(sums, 0, sizeof host);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaGraphExec_t ready = nullptr;
  for (int scale : {1, 10}) {
    cudaGraph_t graph;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    for (int i = 0; i < 3; i++)
      add<<<1, 1, 0, stream>>>(sums + i, scale * (i + 1));
    cudaStreamEndCapture(stream, &graph);
    cudaGraphExecUpdateResultInfo outcome;
    if (ready)
      cudaGraphExecUpdate(ready, graph, &outcome);
    else
      cudaGraphInstantiate(&ready, graph, 0);
    for (int round = 0; round < 20; round++) {
      cudaGraphLaunch(ready, stream);
      add<<<1, 1, 0, stream>>>(sums + 3, 1);
    }
  }
  cudaMemcpy(host, sums, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d %d %d plain %d\n", host[0], host[1], host[2], host[3]);
}
