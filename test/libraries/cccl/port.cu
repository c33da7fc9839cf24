// A port keeps the user's kernels in their file and the library's in another, and builds without
// cuport. Thrust's iterators also reach a device that has no shared virtual memory.
// RUN: rm -rf %t && %cuport translate %s -o %t && cd %t
// RUN: grep -v ^// port.cl | FileCheck %s --check-prefix=OWN --implicit-check-not=__kernel
// RUN: not grep '^ *SCAN_TILE\|^enum { SCAN_TILE' port.cl
// RUN: grep -E '__kernel void inPasses_ScanPass_[0-9a-f]{4}\(' port.library.cl
// RUN: test $(find cccl/edited -type f | wc -l) -lt 30
// RUN: cmake -B build -DCMAKE_BUILD_TYPE=None -DCUPORT_CCCL=%build/share/cuport/cccl/upstream
// RUN: cmake --build build
// RUN: build/port | FileCheck %s
// RUN: env CUPORT_MEMORY=offsets build/port | FileCheck %s
// RUN: %if oclgrind %{ %on-oclgrind build/port | FileCheck %s %}
#include <cub/block/block_reduce.cuh>
#include <thrust/device_vector.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/scan.h>
#include <thrust/transform.h>

__constant__ int bias = 1;

struct Product {
  __device__ int operator()(thrust::tuple<int, int> pair) const {
    return thrust::get<0>(pair) * thrust::get<1>(pair) + bias;
  }
};

// OWN: __kernel void number(__global int *values)
__global__ void number(int *values) { values[threadIdx.x] = threadIdx.x; }

// The library's functions are among the helpers.
// OWN: __kernel void total(
// OWN: BlockReduce_float_64_Sum(
// OWN-NOT: float BlockReduce_float_64_Sum(
__global__ void total(float *values) { *values = cub::BlockReduce<float, 64>().Sum(*values); }

int main() {
  thrust::device_vector<int> a(100), b(100, 2);
  number<<<1, 100>>>(a.data().get());
  auto pairs = thrust::make_zip_iterator(a.begin() + 10, b.begin());
  thrust::transform(pairs, pairs + 90, b.begin(), Product());
  thrust::inclusive_scan(b.begin(), b.end(), a.begin());
  // CHECK: 21 9900 9920
  printf("%d %d %d\n", int(a[0]), int(a[89]), int(a[99]));
}
