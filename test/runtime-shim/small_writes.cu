// A small cudaMemcpy may return before its write, but not before the work that it follows.
// RUN: %cuport-nvcc %s -o %t && env CUPORT_MEMORY=addresses %t | grep -x '1 7'
// RUN: %cuport-nvcc %s --default-stream per-thread -o %t
// RUN: env CUPORT_MEMORY=addresses %t | grep -x '1 7'
#include <chrono>
#include <cstdio>
#include <thread>

static void slowlyRaise(void *flag) {
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  *static_cast<volatile int *>(flag) = 1;
}

int main() {
  int *device, raised = 0, seven = 7, found = 0;
  cudaStream_t other;
  cudaStreamCreate(&other);
  cudaMalloc(&device, sizeof *device);
  cudaMemcpy(device, &found, sizeof found, cudaMemcpyHostToDevice);

  cudaLaunchHostFunc(0, slowlyRaise, &raised);
  cudaMemcpy(device, &seven, sizeof seven, cudaMemcpyHostToDevice);
  int seen = raised;
  cudaMemcpyAsync(&found, device, sizeof found, cudaMemcpyDeviceToHost, other);
  cudaDeviceSynchronize();
  printf("%d %d\n", seen, found);
}
