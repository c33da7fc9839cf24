// Every algorithm that has our passes behind it gives what the standard library does, at sizes
// with no level, one level and two levels of totals, and in place where that is allowed. The scans
// also have three slices. At 12,007 items, the radix sorts on NVIDIA have several tiles.
// RUN: %cuport-nvcc -Xcompiler -Wno-deprecated-declarations %s -o %t
// RUN: %t | FileCheck %s --implicit-check-not=wrong
// CHECK: 122 checks
#include <cub/cub.cuh>
#include <thrust/execution_policy.h>
#include <thrust/set_operations.h>
#include <thrust/unique.h>

#include <algorithm>
#include <numeric>
#include <vector>

using Ints = std::vector<int>;
int checks = 0, size = 0;

template <class T> T *managed(const std::vector<T> &values) {
  T *memory;
  cudaMallocManaged(&memory, (values.size() + 2) * sizeof(T));
  std::copy(values.begin(), values.end(), memory);
  return memory;
}

template <class Call> void run(Call call) {
  size_t bytes = 0;
  call(nullptr, bytes);
  if (call(managed(std::vector<char>(bytes)), bytes) || cudaDeviceSynchronize())
    printf("wrong status\n");
}
#define RUN(algorithm, ...) run([&](void *s, size_t &b) { return algorithm(s, b, __VA_ARGS__); })

template <class T> bool same(const std::vector<T> &wanted, const T *got, long count) {
  return count == long(wanted.size()) && std::equal(wanted.begin(), wanted.end(), got);
}
void expect(const char *name, bool holds) {
  checks++;
  if (!holds)
    printf("wrong %s of %d\n", name, size);
}

/// Composes the maps x -> ax + b, modulo 256, which does not commute.
struct Compose {
  __host__ __device__ int operator()(int f, int g) const {
    return (f * g & 255) | ((f >> 8) * (g & 255) + (g >> 8) & 255) << 8;
  }
};
struct WrappingSum {
  __host__ __device__ int operator()(unsigned x, unsigned y) const { return x + y; }
};
struct Below {
  int limit;
  __host__ __device__ bool operator()(int x) const { return x < limit; }
};

void scans(const Ints &values, const Ints &keys) {
  Ints wanted(size);
  int *data = managed(values), *sum = managed(Ints{0});
  RUN(cub::DeviceReduce::Reduce, data, sum, size, WrappingSum(), 7);
  expect("reduce", *sum == std::accumulate(values.begin(), values.end(), 7, WrappingSum()));

  std::exclusive_scan(values.begin(), values.end(), wanted.begin(), 7, Compose());
  RUN(cub::DeviceScan::ExclusiveScan, data, data, Compose(), 7, size);
  expect("scan", same(wanted, data, size));

  for (int i = 0; i < size; i++)
    wanted[i] = i > 0 && keys[i] == keys[i - 1] ? Compose()(wanted[i - 1], values[i - 1]) : 7;
  data = managed(keys);
  int *in = managed(values);
  RUN(cub::DeviceScan::ExclusiveScanByKey, data, in, data, Compose(), 7, size);
  expect("scan by key", same(wanted, data, size));
}

void selections(const Ints &values) {
  Ints low, middle, high;
  for (int value : values)
    (value < 9000 ? low : value < 30000 ? middle : high).push_back(value);
  // Upstream's partition of nothing writes no counts.
  int *in = managed(values), *counts = managed(Ints(2, size ? -1 : 0));
  int *first = managed(values), *second = managed(values), *rest = managed(values);
  RUN(cub::DevicePartition::If, in, first, second, rest, counts, size, Below{9000}, Below{30000});
  expect("three ways", same(low, first, counts[0]) && same(middle, second, counts[1]) &&
                           same(high, rest, size - counts[0] - counts[1]));

  Ints wanted = values;
  std::reverse(std::stable_partition(wanted.begin(), wanted.end(), Below{9000}), wanted.end());
  RUN(cub::DevicePartition::If, in, first, counts, size, Below{9000});
  expect("partition", same(wanted, first, size) && counts[0] == int(low.size()));

  RUN(cub::DeviceSelect::If, in, counts, size, Below{9000});
  expect("select in place", same(low, in, counts[0]));
}

void runs(const Ints &values, const Ints &keys) {
  Ints unique, firsts, sums, starts, lengths;
  for (int i = 0, end; i < size; i = end) {
    end = std::upper_bound(keys.begin(), keys.end(), keys[i]) - keys.begin();
    unique.push_back(keys[i]);
    firsts.push_back(values[i]);
    sums.push_back(std::accumulate(&values[i] + 1, &values[0] + end, values[i], Compose()));
    if (end - i > 1)
      starts.push_back(i), lengths.push_back(end - i);
  }
  int *k = managed(keys), *v = managed(values), *count = managed(Ints{-1});
  int *a = managed(keys), *b2 = managed(keys);
  RUN(cub::DeviceReduce::ReduceByKey, k, a, v, b2, count, Compose(), size);
  expect("reduce by key", same(unique, a, *count) && same(sums, b2, *count));
  RUN(cub::DeviceRunLengthEncode::NonTrivialRuns, k, a, b2, count, size);
  expect("long runs", same(starts, a, *count) && same(lengths, b2, *count));
  RUN(cub::DeviceRunLengthEncode::Encode, k, a, b2, count, size);
  expect("encode", same(unique, a, *count) && std::accumulate(b2, b2 + *count, 0) == size);
  RUN(cub::DeviceSelect::UniqueByKey, k, v, a, b2, count, size);
  expect("unique by key", same(unique, a, *count) && same(firsts, b2, *count));
  expect("unique", same(unique, k, thrust::unique(thrust::device, k, k + size) - k));
}

void sorts(const Ints &values) {
  std::vector<float> keys(size);
  Ints order(size);
  std::transform(values.begin(), values.end(), keys.begin(), [](int x) { return x / 64 - 300.5f; });
  std::iota(order.begin(), order.end(), 0);
  float *in = managed(keys), *out = managed(keys);
  int *from = managed(order), *to = managed(order);
  RUN(cub::DeviceRadixSort::SortPairsDescending, in, out, from, to, size);
  std::stable_sort(order.begin(), order.end(), [&](int i, int j) { return keys[i] > keys[j]; });
  expect("descending", same(order, to, size) && same(keys, in, size));

  Ints wanted = values;
  cub::DoubleBuffer<int> both(managed(values), managed(values));
  RUN(cub::DeviceRadixSort::SortKeys, both, size, 3, 8);
  std::stable_sort(wanted.begin(), wanted.end(), [](int x, int y) { return (x & 248) < (y & 248); });
  expect("some bits", same(wanted, both.Current(), size));
}

void segments(const Ints &values) {
  // Short, empty and long ones, and a gap at the end.
  Ints offsets = {0, size / 40, size / 40, size / 8, size - size / 9}, order(size), sums, least;
  std::iota(order.begin(), order.end(), 0);
  int *in = managed(values), *at = managed(offsets), *from = managed(order), *to = managed(order);
  int *out = managed(Ints(size + 4));
  Ints ascending = values;
  for (int i = 0; i < 4; i++) {
    auto begin = values.begin() + offsets[i], end = values.begin() + offsets[i + 1];
    sums.push_back(std::accumulate(begin, end, 0));
    least.push_back(begin == end ? 1 : std::min_element(begin, end) - begin);
    std::sort(ascending.begin() + offsets[i], ascending.begin() + offsets[i + 1]);
    std::stable_sort(order.begin() + offsets[i], order.begin() + offsets[i + 1],
                     [&](int j, int k) { return (values[j] & 0x3ff8) > (values[k] & 0x3ff8); });
  }
  RUN(cub::DeviceSegmentedReduce::Sum, in, out, 4, at, at + 1);
  auto *pairs = managed(std::vector<cub::KeyValuePair<int, int>>(4));
  RUN(cub::DeviceSegmentedReduce::ArgMin, in, pairs, 4, at, at + 1);
  Ints found = {pairs[0].key, pairs[1].key, pairs[2].key, pairs[3].key};
  expect("segment sums", same(sums, out, 4) && found == least);
  RUN(cub::DeviceSegmentedRadixSort::SortPairsDescending, in, out, from, to, size, 4, at, at + 1, 3, 14);
  expect("segments by bits", same(order, to, size));
  cub::DoubleBuffer<int> both(in, managed(values));
  RUN(cub::DeviceSegmentedSort::SortKeys, both, size, 4, at, at + 1);
  expect("segments", same(ascending, both.Current(), size));
}

void sets(const Ints &keys) {
  Ints others(size / 2), wanted;
  for (int i = 0; i < size / 2; i++)
    others[i] = i / 3;
  int *a = managed(keys), *b = managed(others), *out = managed(Ints(2 * size));
#define SET(operation)                                                                             \
  wanted.clear();                                                                                  \
  std::operation(keys.begin(), keys.end(), others.begin(), others.end(), back_inserter(wanted));   \
  expect(#operation,                                                                               \
         same(wanted, out, thrust::operation(thrust::device, a, a + size, b, b + size / 2, out) - out))
  SET(set_union);
  SET(set_intersection);
  SET(set_difference);
  SET(set_symmetric_difference);
}

void copies(const Ints &values) {
  int *in = managed(values), *out = managed(Ints(size)), cut = size / 3;
  int **from = managed<int *>({in, in + cut}), **to = managed<int *>({out + size - cut, out});
  int *bytes = managed(Ints{4 * cut, 4 * (size - cut)});
  RUN(cub::DeviceMemcpy::Batched, from, to, bytes, 2);
  Ints wanted = values;
  std::rotate(wanted.begin(), wanted.begin() + cut, wanted.end());
  expect("batched copy", same(wanted, out, size));
}

#if CCCL_MAJOR_VERSION == 2
void products(const Ints &values) {
  Ints starts(size + 1), columns(2 * size), wanted(size);
  for (int row = 0; row < size; row++) {
    starts[row + 1] = starts[row] + row % 3;
    for (int at = starts[row]; at < starts[row + 1]; at++)
      wanted[row] += (columns[at] = at % size) * (values[at % size] & 7);
  }
  Ints small = values;
  for (int &value : small)
    value &= 7;
  int *entries = managed(columns), *rows = managed(starts), *x = managed(small), *y = managed(small);
  RUN(cub::DeviceSpmv::CsrMV, entries, rows, entries, x, y, size, size, starts[size]);
  expect("sparse product", same(wanted, y, size));
}
#endif

void storage() {
  size_t bytes = 0;
  cub::DeviceSelect::If(nullptr, bytes, (int *)nullptr, (int *)nullptr, 1 << 30, Below{0});
  expect("storage", bytes < 64 << 20);
}

int main() {
  for (int each : {0, 1, 200, 4097, 12007, (2 << 22) + 1}) {
    size = each;
    Ints values(size), keys(size);
    for (int i = 0; i < size; i++) {
      values[i] = i * 7919L % 65521 | 1;
      keys[i] = i == 0 ? 0 : keys[i - 1] + (i % 500 > 150 && values[i] % 3 == 0);
    }
    scans(values, keys);
    selections(values);
    runs(values, keys);
    if (size > 1 << 22)
      break;
    sorts(values);
    segments(values);
    sets(keys);
    copies(values);
#if CCCL_MAJOR_VERSION == 2
    products(values);
#endif
  }
  storage();
  printf("%d checks\n", checks);
}
