// Small programs that process.test runs, each in a process of its own.
#include "harness.h"

#include <cuport/native.h>

#include <malloc.h>
#include <map>
#include <string>

namespace {

void once() {
  int *data = upload(numbers(8));
  OK(run(nullptr, affine, data, 2, 1));
  EXPECT(download(data) == numbers(8, 1, 2));
  OK(cudaFree(data));
}

/// Launches before `main`, and leaves work queued for after it.
struct Early {
  Early() noexcept {
    if (!std::getenv("EARLY"))
      return;
    data = upload(numbers(8));
    OK(run(cudaStreamPerThread, affine, data, 2, 0));
  }
  ~Early() {
    if (!data)
      return;
    OK(run(cudaStreamPerThread, affine, data, 1, 1));
    std::printf("at exit: %d\n", download(data)[7]);
    OK(cudaFree(data));
  }
  int *data = nullptr;
};

/// Made before the driver was loaded, and so destroyed after the driver's own objects.
struct Late {
  ~Late() {
    if (std::getenv("EARLY"))
      std::printf("too late: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  }
} late;
Early early;

void leaveRunning() { OK(run(nullptr, affine, upload(numbers(8)), 1, 1)); }

void countDevices() {
  int count = -1;
  cudaError_t error = cudaGetDeviceCount(&count);
  std::printf("%d devices: %s\n", count, cudaGetErrorName(error));
}

void twoDevices() {
  int *first = upload(numbers(8)), can = -1, value = 0;
  cudaStream_t firstStream = newStream();
  cudaEvent_t ready = newEvent();
  OK(run(firstStream, affine, first, 2, 0));
  OK(cudaEventRecord(ready, firstStream));
  OK(cudaMemcpyToSymbol(calls, &value, sizeof value));

  OK(cudaSetDevice(1));
  int *second = upload(numbers(8, 0, 0));
  OK(cudaStreamWaitEvent(nullptr, ready));
  OK(cudaMemcpyPeerAsync(second, 1, first, 0, 32));
  OK(run(nullptr, affine, second, 1, 1));
  OK(cudaMemcpyPeer(first, 0, second, 1, 16));
  EXPECT(download(first) == std::vector{1, 3, 5, 7, 8, 10, 12, 14});
  OK(cudaMemcpyFromSymbol(&value, calls, sizeof value));
  OK(cudaDeviceCanAccessPeer(&can, 1, 0));
  EXPECT(value == 40 && can == 0);
  FAILS(run(firstStream, affine, first, 1, 1), cudaErrorInvalidResourceHandle);
  FAILS(run(nullptr, affine, first, 1, 1), cudaErrorInvalidDevicePointer);
  FAILS(cudaEventRecord(ready), cudaErrorInvalidResourceHandle);
  OK(cudaDeviceReset());
  EXPECT(download(first, 1)[0] == 1);
}

void staleHandles() {
  cudaStream_t stream = newStream();
  cudaEvent_t event = newEvent();
  cudaGraph_t graph = nullptr;
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaStreamDestroy(stream));
  OK(cudaEventDestroy(event));
  OK(cudaGraphDestroy(graph));
  FAILS(cudaStreamSynchronize(stream), cudaErrorInvalidResourceHandle);
  FAILS(cudaEventRecord(event), cudaErrorInvalidResourceHandle);
  FAILS(cudaGraphDestroy(graph), cudaErrorInvalidValue);
  FAILS(cudaFreeArray(reinterpret_cast<cudaArray_t>(stream)), cudaErrorInvalidResourceHandle);
  FAILS(cudaLaunchKernel(once, 1, 1, nullptr), cudaErrorInvalidDeviceFunction);
  once();
}

void unchecked() {
  for (unsigned threads = 2000; threads < 2003; threads++)
    (cuport::configure(1, threads), count());
}

void crash() {
  OK(run(nullptr, affine, static_cast<int *>(nullptr), 1, 1));
  cudaDeviceSynchronize();
}

void edited(int value) { cuport::launch(edited, value); }
void broken() { cuport::launch(broken); }

void badSources() {
  static const cuport::Program one = {
      "edited.cl", "__kernel void edited(float value) {}",
      "cuport-module 1\nkernel edited\ninteger 4 4 value int value"};
  static const cuport::Program two = {"broken.cl",
                                      "__kernel void broken(void) {\n  misspelt = 1;\n}",
                                      "cuport-module 1\nkernel broken"};
  static const cuport::Program old = {"old.cl", "", "-cl-std=CL1.2"};
  cuport::registerTable(one, {cuport::kernel(edited, "edited")});
  cuport::registerTable(two, {cuport::kernel(broken, "broken")});
  cuport::registerTable(old, {});
  FAILS(run(nullptr, edited, 1), cudaErrorInvalidDeviceFunction);
  FAILS(run(nullptr, broken), cudaErrorInvalidKernelImage);
  once();
}

void needsAddresses() {
  FAILS(run(nullptr, follow, Indirect{upload(numbers(8)), 1}), cudaErrorNotSupported);
}

void native() {
  int *data = upload(numbers(8)), seven = 7;
  size_t offset = 0;
  cl_mem buffer = cuport::nativeBuffer(data + 4, &offset);
  EXPECT(buffer && offset == 16 && !cuport::nativeBuffer(data + 4) &&
         !cuport::nativeBuffer(&seven));
  OK(run(newStream(), affine, data, 2, 0));
  EXPECT(!clEnqueueFillBuffer(cuport::nativeQueue(), buffer, &seven, 4, offset, 8, 0, nullptr,
                              nullptr));
  EXPECT(download(data) == std::vector{0, 2, 4, 6, 7, 7, 12, 14});
}

/// The host's heap must not grow with the number of launches or allocations.
void endurance() {
  const char *given = std::getenv("LAUNCHES");
  const int launches = given ? std::stoi(given) : 30000;
  int *data = upload(numbers(8, 0, 0));
  int launched = 0;
  auto work = [&](int share) {
    for (int i = 0; i < launches / share; i++, launched++)
      OK(run(nullptr, affine, data, 1, 1));
    size_t whileQueued = mallinfo2().uordblks;
    for (int i = 0; i < 100000 / share; i++) {
      void *memory = nullptr;
      OK(cudaMalloc(&memory, 1 + i % 5000));
      OK(cudaFree(memory));
    }
    return std::pair(whileQueued, mallinfo2().uordblks);
  };
  auto staysFlat = [&] {
    size_t before = mallinfo2().uordblks;
    auto [whileQueued, after] = work(1);
    std::printf("heap: %zu, then %zu, then %zu bytes\n", before, whileQueued, after);
    return whileQueued < before + (8 << 20) && after < before + (256 << 10);
  };
  work(10);
  // A hot kernel is built up to twice more, which may load the driver's compiler. Each build can
  // spoil one round, and a leak spoils every round.
  EXPECT(staysFlat() || staysFlat() || staysFlat());
  EXPECT(download(data)[0] == launched);
}

} // namespace

int main(int, char **arguments) {
  const std::map<std::string, void (*)()> scenarios = {{"once", once},
                                                       {"leave-running", leaveRunning},
                                                       {"count", countDevices},
                                                       {"two-devices", twoDevices},
                                                       {"stale", staleHandles},
                                                       {"unchecked", unchecked},
                                                       {"crash", crash},
                                                       {"bad-sources", badSources},
                                                       {"needs-addresses", needsAddresses},
                                                       {"native", native},
                                                       {"endurance", endurance}};
  scenarios.find(arguments[1])->second();
  return failures != 0;
}
