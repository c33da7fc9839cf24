// CUB's device-wide algorithms at three sizes: `bench/run.py bench/cccl.cu`.
#include "bench.h"

#include <cub/cub.cuh>

#include <string>

struct Less {
  __device__ bool operator()(unsigned a, unsigned b) const { return a < b; }
};
struct IsOdd {
  __device__ bool operator()(unsigned a) const { return a & 1; }
};
struct Add {
  __device__ unsigned operator()(unsigned a, unsigned b) const { return a + b; }
};
struct Triple {
  __device__ unsigned operator()(unsigned a) const { return 3 * a; }
};

__global__ void fill(unsigned *values, unsigned *keys) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned long long bits = (i + 1ULL) * 0x9e3779b97f4a7c15;
  values[i] = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9 >> 32;
  keys[i] = i / 37;
}

/// Folds a large result into a few words, which are quick to bring back.
__global__ void digest(const unsigned *values, unsigned *words) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&words[i % 1024], values[i] * (2 * i + 1));
}

int main() {
  const int most = bench::size(1 << 28, 1 << 10);
  unsigned *in = bench::zeros<unsigned>(most), *keys = bench::zeros<unsigned>(most);
  unsigned *out = bench::zeros<unsigned>(most), *keysOut = bench::zeros<unsigned>(most);
  int *found = bench::zeros<int>(1);
  fill<<<most / 256, 256>>>(in, keys);

  for (int power : {10, 20, 28}) {
    int count = std::min(1 << power, most);
    auto time = [&](const std::string &name, auto algorithm) {
      size_t bytes = 0;
      bench::check(algorithm(nullptr, bytes));
      char *storage = bench::zeros<char>(bytes + 1);
      bench::deviceTime((name + " 2^" + std::to_string(power)).c_str(), power < 28 ? 50 : 2,
                        [&] { bench::check(algorithm(storage, bytes)); });
      unsigned *words = bench::zeros<unsigned>(1024);
      digest<<<count / 256, 256>>>(out, words);
      bench::result(words, 1024);
      bench::check(cudaFree(storage));
    };
    time("reduce", [&](void *storage, size_t &bytes) {
      return cub::DeviceReduce::Sum(storage, bytes, in, out, count);
    });
    time("scan", [&](void *storage, size_t &bytes) {
      return cub::DeviceScan::ExclusiveSum(storage, bytes, in, out, count);
    });
    time("radix sort", [&](void *storage, size_t &bytes) {
      return cub::DeviceRadixSort::SortKeys(storage, bytes, in, out, count);
    });
    time("merge sort", [&](void *storage, size_t &bytes) {
      return cub::DeviceMergeSort::SortKeysCopy(storage, bytes, in, out, count, Less());
    });
    time("select", [&](void *storage, size_t &bytes) {
      return cub::DeviceSelect::If(storage, bytes, in, out, found, count, IsOdd());
    });
    time("reduce by key", [&](void *storage, size_t &bytes) {
      return cub::DeviceReduce::ReduceByKey(storage, bytes, keys, keysOut, in, out, found, Add(),
                                            count);
    });
    time("transform", [&](void *storage, size_t &bytes) {
      return cub::DeviceTransform::Transform(storage, bytes, in, out, count, Triple());
    });
  }
}
