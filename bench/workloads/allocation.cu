// Allocating, filling and freeing.
#include "bench.h"

int main() {
  size_t large = bench::size(256 << 20, 1 << 16);
  bench::hostTime("allocate and free 4 KiB", 50, [] { cudaFree(bench::zeros<char>(4096)); });
  bench::hostTime("allocate and free 256 MiB", 10, [&] { cudaFree(bench::zeros<char>(large)); });
  bench::result(bench::zeros<int>(1024), 1024);
}
