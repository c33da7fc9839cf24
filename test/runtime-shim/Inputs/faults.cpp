// Makes each OpenCL call fail in turn. A run may report an error, but never a wrong result.
#include "harness.h"

extern std::atomic<int> callsBeforeFault;

namespace {

/// Stops at the first error, as a careful program would.
bool scenario(std::vector<int> &result, int &seenByCallback) {
  int *data = nullptr, *managed = nullptr, *pinned = nullptr;
  cudaStream_t stream = nullptr;
  cudaEvent_t event = nullptr;
  std::vector<int> input = numbers(8);
  auto note = [](void *flag) { *static_cast<int *>(flag) += 1; };
  bool failed =
      cudaMalloc(&data, 64) || cudaMallocManaged(&managed, 32) || cudaMallocHost(&pinned, 32) ||
      cudaStreamCreate(&stream) || cudaEventCreate(&event) || cudaMemset(data, 0, 64) ||
      cudaMemcpyAsync(data, input.data(), 32, cudaMemcpyHostToDevice, stream) ||
      run(stream, affine, data, 2, 1) || cudaLaunchHostFunc(stream, note, &seenByCallback) ||
      cudaEventRecord(event, stream) || cudaStreamWaitEvent(nullptr, event) ||
      cudaMemcpy2D(data + 8, 16, data, 16, 8, 2, cudaMemcpyDeviceToDevice) ||
      cudaMemcpy(managed, data + 8, 32, cudaMemcpyDefault) ||
      run(stream, follow, Indirect{managed, 100}) || cudaStreamSynchronize(stream) ||
      cudaMemcpyToSymbol(calls, managed + 5, 4) ||
      cudaMemcpyFromSymbolAsync(pinned, calls, 4, 0, cudaMemcpyDeviceToHost, stream) ||
      cudaEventRecord(event, stream) || cudaEventSynchronize(event);
  if (!failed)
    result = {managed[1], managed[2], pinned[0]};
  cudaEventDestroy(event);
  return !failed && !cudaFree(data) && !cudaFreeHost(pinned) && !cudaStreamDestroy(stream);
}

} // namespace

int main() {
  int count = 0, fault = 0, errors = 0;
  do
    callsBeforeFault = ++fault;
  while (cudaGetDeviceCount(&count) != cudaSuccess);
  EXPECT(fault > 10 && count > 0);

  for (fault = 1;; fault++) {
    std::vector<int> result;
    int seenByCallback = 0;
    callsBeforeFault = fault;
    bool succeeded = scenario(result, seenByCallback);
    bool wasInjected = callsBeforeFault.exchange(0) <= 0;
    OK(cudaDeviceReset());
    errors += !succeeded;
    EXPECT(!succeeded || (result == std::vector{103, 100, 111} && seenByCallback == 1));
    if (!wasInjected) {
      EXPECT(succeeded && errors > 40);
      std::printf("%d faults, %d reported\n", fault - 1, errors);
      return failures != 0;
    }
  }
}
