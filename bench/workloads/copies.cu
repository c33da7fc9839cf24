// Copies and fills, large and tiny.
#include "bench.h"

int main() {
  size_t count = bench::size(1 << 24, 1 << 10), bytes = count * sizeof(unsigned);
  unsigned *source = bench::array<unsigned>(count, bench::noise);
  unsigned *target = bench::zeros<unsigned>(count), *pinned;
  std::vector<unsigned> pageable(count);
  bench::check(cudaMallocHost(&pinned, bytes));

  auto copy = [](const char *name, int repeats, void *to, void *from, size_t size,
                 cudaMemcpyKind kind) {
    bench::hostTime(name, repeats, [&] { bench::check(cudaMemcpy(to, from, size, kind)); });
  };
  copy("64 MiB out, pageable", 2, pageable.data(), source, bytes, cudaMemcpyDeviceToHost);
  copy("64 MiB in, pageable", 2, target, pageable.data(), bytes, cudaMemcpyHostToDevice);
  bench::result(target, count);
  bench::hostTime("64 MiB memset", 100, [&] { cudaMemset(target, 7, bytes); });
  bench::result(target, count);
  copy("64 MiB out, pinned", 4, pinned, source, bytes, cudaMemcpyDeviceToHost);
  copy("64 MiB in, pinned", 4, target, pinned, bytes, cudaMemcpyHostToDevice);
  copy("64 MiB on the device", 100, source, target, bytes, cudaMemcpyDeviceToDevice);
  copy("4 bytes out", 500, pageable.data(), source + 1, 4, cudaMemcpyDeviceToHost);
  copy("4 bytes in", 500, source, pageable.data(), 4, cudaMemcpyHostToDevice);
  bench::result(source, count);
}
