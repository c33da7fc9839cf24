// Allocating and freeing each kind of memory, at several sizes.
#include "bench.h"

#include <string>

/// Eight are held at once, so that each is not simply the one before.
template <class Allocate>
void timeSizes(const std::string &kind, Allocate allocate, cudaError_t (*release)(void *)) {
  for (int kibibytes : {4, 256, 2048, 16384}) {
    const std::string name = "eight of " + std::to_string(kibibytes) + " KiB, " + kind;
    bench::hostTime(name.c_str(), 1, [&] {
      void *held[8];
      for (void *&memory : held)
        bench::check(allocate(&memory, kibibytes << 10));
      for (void *memory : held)
        bench::check(release(memory));
    });
  }
}

int main() {
  timeSizes("device", [](void **to, size_t size) { return cudaMalloc(to, size); }, cudaFree);
  timeSizes(
      "pinned", [](void **to, size_t size) { return cudaMallocHost(to, size); }, cudaFreeHost);
  timeSizes(
      "managed", [](void **to, size_t size) { return cudaMallocManaged(to, size); }, cudaFree);
  bench::result(bench::zeros<int>(1024), 1024);
}
