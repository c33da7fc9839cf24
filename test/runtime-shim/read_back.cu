// A wait reads back only what kernels have changed of a large mirror, and misses none of it.
// RUN: %cuport-nvcc %s -I%build/share/cuport/opencl/include -o %t && %t
// RUN: env CUPORT_MEMORY=offsets %t mirrored
// RUN: %if cuda %{ %t mirrored && env CUPORT_PORTABLE=1 %t mirrored %}
#include "Inputs/interposing.h"

#include <atomic>
#include <cstdio>
#include <cstring>
#include <thread>

constexpr size_t size = 6 << 20 | 5;
static std::atomic<size_t> bytesRead;
static int wrong;

#define EXPECT(holds) (void)((holds) || (printf("line %d\n", __LINE__), ++wrong))

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t count, void *to, cl_uint waits, const cl_event *awaited,
                           cl_event *event) {
  bytesRead += count;
  return DRIVERS(clEnqueueReadBuffer)(queue, buffer, blocks, offset, count, to, waits, awaited,
                                      event);
}

__global__ void put(char *bytes, size_t at, char value) { bytes[at] = value; }
__global__ void copy(char *bytes, size_t to, size_t from) { bytes[to] = bytes[from]; }

static size_t wait() {
  bytesRead = 0;
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  return bytesRead;
}

// The device is busy while the host waits for an event, so all is read.
static void putBeforeBusyWait(char *bytes, size_t at, char value) {
  static std::atomic<bool> holds;
  cudaStream_t stream;
  cudaEvent_t done;
  cudaStreamCreate(&stream);
  cudaEventCreate(&done);
  holds = true;
  put<<<1, 1, 0, stream>>>(bytes, at, value);
  cudaEventRecord(done, stream);
  auto hold = [](void *) {
    while (holds)
      std::this_thread::yield();
  };
  cudaLaunchHostFunc(stream, hold, nullptr);
  cudaEventSynchronize(done);
  EXPECT(bytes[at] == value);
  holds = false;
}

int main(int count, char **) {
  const bool isMirrored = count > 1;
  char *bytes;
  cudaMallocManaged(&bytes, size);
  memset(bytes, 1, size);
  for (size_t at : {size_t(0), size_t(256 << 10) - 1, size_t(256 << 10), size - 6, size - 1}) {
    put<<<1, 1>>>(bytes, at, 2);
    const size_t moved = wait();
    EXPECT(bytes[at] == 2 && (!isMirrored || (moved > 0 && moved < size / 8)));
  }

  // Nothing changes for some rounds, and then the host writes.
  for (int round = 0; round < 3; round++) {
    put<<<1, 1>>>(bytes, 0, 2);
    EXPECT(wait() < 4096);
  }
  bytes[size / 2] = 3;
  copy<<<1, 1>>>(bytes, 1, size / 2);
  wait();
  EXPECT(bytes[1] == 3);

  // A kernel restores what the host has overwritten, between waits and between launches.
  bytes[size / 3] = 4;
  put<<<1, 1>>>(bytes, size / 3, 1);
  wait();
  EXPECT(bytes[size / 3] == 1);
  put<<<1, 1>>>(bytes, 0, 2);
  bytes[size / 3] = 5;
  put<<<1, 1>>>(bytes, size / 3, 1);
  wait();
  EXPECT(bytes[size / 3] == 1);

  // And what the host has fetched meanwhile.
  putBeforeBusyWait(bytes, size / 4, 6);
  put<<<1, 1>>>(bytes, size / 4, 1);
  wait();
  EXPECT(bytes[size / 4] == 1);

  size_t sum = 0;
  for (size_t at = 0; at < size; at++)
    sum += bytes[at];
  EXPECT(sum == size + 5 + 2 + 2);
  return wrong;
}
