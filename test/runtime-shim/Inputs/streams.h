// Order within and between streams, events, launches and host threads.
#pragma once

#include "harness.h"

#include <atomic>
#include <thread>

/// Holds a stream until it is opened.
struct Gate {
  explicit Gate(cudaStream_t stream) {
    OK(cudaLaunchHostFunc(
        stream,
        [](void *gate) {
          while (!static_cast<Gate *>(gate)->isOpen)
            std::this_thread::yield();
        },
        this));
  }
  std::atomic<bool> isOpen{false};
};

inline void defaultStreams() {
  int *data = upload(numbers(8)), *other = upload(numbers(8));
  cudaStream_t blocking = newStream(), free = newStream(cudaStreamNonBlocking);
  OK(run(free, affine, other, 1, 0));
  OK(cudaDeviceSynchronize());

  Gate gate(blocking);
  OK(run(blocking, affine, data, 2, 0));
  OK(run(nullptr, affine, data, 1, 1));
  OK(run(cudaStreamPerThread, affine, data, 3, 0));
  OK(run(free, affine, other, 1, 5));
  OK(cudaStreamSynchronize(free));
  EXPECT(cudaStreamQuery(nullptr) == cudaErrorNotReady && cudaPeekAtLastError() == cudaSuccess);
  FAILS(cudaStreamQuery(cudaStreamPerThread), cudaErrorNotReady);

  // A small pageable source may be reused as soon as the call returns.
  int value = 77;
  OK(cudaMemcpyAsync(other, &value, sizeof value, cudaMemcpyHostToDevice, blocking));
  value = 0;
  OK(cudaStreamDestroy(blocking));
  gate.isOpen = true;
  EXPECT(download(data) == numbers(8, 3, 6));
  EXPECT(download(other, 2) == std::vector{77, 6});
  OK(cudaStreamDestroy(free));
  FAILS(cudaStreamCreateWithFlags(&free, 4), cudaErrorInvalidValue);
  OK(cudaFree(data));
  OK(cudaFree(other));
}

inline void events() {
  int *data = upload(numbers(8));
  cudaStream_t first = newStream(cudaStreamNonBlocking), second = newStream(cudaStreamNonBlocking);
  cudaEvent_t start = newEvent(), end = newEvent(), untimed = newEvent(cudaEventDisableTiming);
  float time = 0;
  // CUDA loads a kernel at its first launch, and waits for the device to do so.
  OK(run(first, affine, data, 1, 0));
  OK(cudaEventQuery(start));
  OK(cudaStreamWaitEvent(second, start));
  OK(cudaEventRecord(start, first));
  OK(cudaEventSynchronize(start));
  Gate gate(first);
  OK(run(first, affine, data, 2, 0));
  OK(cudaEventRecord(end, first));
  OK(cudaStreamWaitEvent(second, end));
  OK(run(second, affine, data, 1, 1));
  OK(cudaEventRecord(untimed, second));
  FAILS(cudaEventQuery(untimed), cudaErrorNotReady);
  FAILS(cudaEventElapsedTime(&time, start, end), cudaErrorNotReady);

  // Queued work must finish with no further call.
  std::atomic<int> refusal{-1};
  OK(cudaStreamAddCallback(
      second,
      [](cudaStream_t, cudaError_t status, void *result) {
        *static_cast<std::atomic<int> *>(result) = status ? status : cudaDeviceSynchronize();
      },
      &refusal, 0));
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  gate.isOpen = true;
  while (refusal == -1)
    std::this_thread::yield();
  EXPECT(refusal == cudaErrorNotPermitted);

  OK(cudaEventSynchronize(untimed));
  OK(cudaEventElapsedTime(&time, start, end));
  EXPECT(time >= 19);
  FAILS(cudaEventElapsedTime(&time, start, untimed), cudaErrorInvalidResourceHandle);
  FAILS(cudaEventRecord(nullptr), cudaErrorInvalidResourceHandle);
  EXPECT(download(data) == numbers(8, 1, 2));
  for (cudaEvent_t event : {start, end, untimed})
    OK(cudaEventDestroy(event));
  for (cudaStream_t stream : {first, second})
    OK(cudaStreamDestroy(stream));
  OK(cudaFree(data));
}

inline void threads() {
  int *shared = upload(numbers(32, 0, 0));
  std::vector<std::thread> workers;
  workers.reserve(4);
  for (int t = 0; t < 4; t++)
    workers.emplace_back([=] {
      for (int round = 0; round < 20; round++) {
        cudaStream_t stream = round % 2 ? newStream() : cudaStreamPerThread;
        int *own = upload(numbers(8, t));
        OK(run(stream, affine, own, 1, round));
        OK(run(stream, affine, shared + ptrdiff_t(8) * t, 1, 1));
        EXPECT(download(own) == numbers(8, t + round));
        OK(cudaFree(own));
        if (round % 2)
          OK(cudaStreamDestroy(stream));
      }
    });
  for (std::thread &worker : workers)
    worker.join();
  EXPECT(download(shared, 32) == numbers(32, 20, 0));
  OK(cudaFree(shared));
}

inline void launches() {
  int *data = upload(numbers(8)), blocks = 0, gridSize = 0, blockSize = 0;
  void *one[] = {static_cast<void *>(&data)};
  OK(cudaLaunchKernel(reverse, 1, 8, one, 32));
  EXPECT(download(data) == numbers(8, 7, -1));
  static Table table;
  table.values[7] = 999;
  void *two[] = {&table, static_cast<void *>(&data)};
  OK(cudaLaunchKernel(pick, 1, 1, two));
  EXPECT(download(data, 1)[0] == 999);

  EXPECT(cudaLaunchKernel(reverse, 1, 1025, one) != cudaSuccess);
  EXPECT(cudaLaunchKernel(reverse, {1, 65536}, 1, one) != cudaSuccess);
  FAILS(cudaLaunchKernel(reverse, 1, 8, one, 1 << 30), cudaErrorInvalidValue);
  FAILS(cudaFuncSetAttribute(reverse, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 30),
        cudaErrorInvalidValue);
  OK(cudaOccupancyMaxPotentialBlockSize(&gridSize, &blockSize, affine, 0, 256));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, affine, blockSize, 0));
  cudaDeviceProp properties;
  OK(cudaGetDeviceProperties(&properties, 0));
  EXPECT(blockSize == 256 && gridSize == blocks * properties.multiProcessorCount);
  EXPECT(blocks * blockSize == properties.maxThreadsPerMultiProcessor);
  OK(cudaFree(data));
}

inline void attributes() {
  int *data = upload(numbers(8)), device = -1;
  cudaStream_t stream = newStream(), other = newStream();
  cudaStreamAttrValue value = {};
  value.syncPolicy = cudaSyncPolicyYield;
  OK(cudaStreamSetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &value));
  OK(cudaStreamCopyAttributes(other, stream));
  value = {};
  OK(cudaStreamGetAttribute(other, cudaStreamAttributeSynchronizationPolicy, &value));
  EXPECT(value.syncPolicy == cudaSyncPolicyYield);
  FAILS(cudaStreamSetAttribute(stream, cudaLaunchAttributeCooperative, &value),
        cudaErrorInvalidValue);

  cudaLaunchAttribute priority = {};
  priority.id = cudaLaunchAttributePriority;
  cudaLaunchConfig_t configuration = {2, 4, 0, stream, &priority, 1};
  OK(cudaLaunchKernelEx(&configuration, affine, data, short(3), 1L));
  EXPECT(download(data) == numbers(8, 1, 3));

  char bus[32];
  OK(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
  OK(cudaDeviceGetByPCIBusId(&device, bus));
  EXPECT(device == 0);
  FAILS(cudaDeviceGetByPCIBusId(&device, "none"), cudaErrorInvalidValue);
  OK(cudaStreamDestroy(stream));
  OK(cudaStreamDestroy(other));
  OK(cudaFree(data));
}

inline void reset() {
  int *data = upload(numbers(8)), value = 0;
  size_t limit = 0;
  OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
  OK(cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize));
  EXPECT(limit == 16 << 20);
  FAILS(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 99), cudaErrorInvalidDevice);
  FAILS(cudaDeviceGetAttribute(&value, cudaDeviceAttr(0), 0), cudaErrorInvalidValue);
  OK(cudaDeviceReset());
  FAILS(cudaFree(data), cudaErrorInvalidValue);
  OK(cudaMemcpyFromSymbol(&value, calls, sizeof value));
  EXPECT(value == 40);
  data = upload(numbers(8));
  OK(run(nullptr, affine, data, 2, 0));
  EXPECT(download(data) == numbers(8, 0, 2));
  OK(cudaFree(data));
}
