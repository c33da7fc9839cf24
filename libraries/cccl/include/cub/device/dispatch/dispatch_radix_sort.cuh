// Puts our passes behind CUB's radix sort, where blocks are not sure to run together.
#pragma once
#pragma GCC system_header

#include <cuda/__cccl_config>

#if !CUPORT_CCCL_PASSES
#include_next <cub/device/dispatch/dispatch_radix_sort.cuh>
#else
#define DispatchRadixSort UpstreamDispatchRadixSort
#include_next <cub/device/dispatch/dispatch_radix_sort.cuh>
#undef DispatchRadixSort

#include <cuport/cccl/radix_sort.h>

CUB_NAMESPACE_BEGIN

template <bool isDescending, class Key, class Value, class Offset,
          class Tuning = detail::radix::policy_hub<Key, Value, Offset>,
          class Decomposer = detail::identity_decomposer_t>
struct DispatchRadixSort
    : UpstreamDispatchRadixSort<isDescending, Key, Value, Offset, Tuning, Decomposer> {
  static cudaError_t Dispatch(void *storage, size_t &bytes, DoubleBuffer<Key> &keys,
                              DoubleBuffer<Value> &values, Offset count, int firstBit, int endBit,
                              bool mayOverwrite, cudaStream_t stream, Decomposer decomposer = {}) {
    if (cuport::runsPtx())
      return DispatchRadixSort::UpstreamDispatchRadixSort::Dispatch(
          storage, bytes, keys, values, count, firstBit, endBit, mayOverwrite, stream, decomposer);
    return cuport::cccl::radixSortInPasses<isDescending>(
        storage, bytes, keys, values, count, firstBit, endBit, mayOverwrite, stream, decomposer);
  }
};

CUB_NAMESPACE_END
#endif
