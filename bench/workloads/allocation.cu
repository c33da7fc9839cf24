// Allocating, filling and freeing.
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
  size_t large = bench::size(256 << 20, 1 << 16);
  bench::hostTime("allocate and free 4 KiB", 50, [] { cudaFree(bench::zeros<char>(4096)); });
  bench::hostTime("allocate and free 256 MiB", 10, [&] { cudaFree(bench::zeros<char>(large)); });
  timeSizes("device", [](void **to, size_t size) { return cudaMalloc(to, size); }, cudaFree);
  timeSizes(
      "pinned", [](void **to, size_t size) { return cudaMallocHost(to, size); }, cudaFreeHost);
  timeSizes(
      "managed", [](void **to, size_t size) { return cudaMallocManaged(to, size); }, cudaFree);
  bench::result(bench::zeros<int>(1024), 1024);
}
