// Puts our passes behind CUB's three-way partition, where blocks are not sure to run together.
#pragma once
#pragma GCC system_header

#include <cuda/__cccl_config>

#if !CUPORT_CCCL_PASSES
#include_next <cub/device/dispatch/dispatch_three_way_partition.cuh>
#else
#define DispatchThreeWayPartitionIf UpstreamDispatchThreeWayPartitionIf
#include_next <cub/device/dispatch/dispatch_three_way_partition.cuh>
#undef DispatchThreeWayPartitionIf

#include <cuport/cccl/selections.h>

CUB_NAMESPACE_BEGIN

template <class Input, class FirstOut, class SecondOut, class RestOut, class Counts,
          class FirstTest, class SecondTest, class Offset, class... Tuning>
struct DispatchThreeWayPartitionIf
    : UpstreamDispatchThreeWayPartitionIf<Input, FirstOut, SecondOut, RestOut, Counts, FirstTest,
                                          SecondTest, Offset, Tuning...> {
  static cudaError_t Dispatch(void *storage, size_t &bytes, Input input, FirstOut firstOut,
                              SecondOut secondOut, RestOut restOut, Counts counts,
                              FirstTest firstTest, SecondTest secondTest, Offset count,
                              cudaStream_t stream) {
    if (cuport::runsPtx())
      return DispatchThreeWayPartitionIf::UpstreamDispatchThreeWayPartitionIf::Dispatch(
          storage, bytes, input, firstOut, secondOut, restOut, counts, firstTest, secondTest, count,
          stream);
    using Job = cuport::cccl::ThreeWayPartition<Input, FirstOut, SecondOut, RestOut, Counts,
                                                FirstTest, SecondTest>;
    return cuport::cccl::scanInPasses(
        storage, bytes, Job{input, firstOut, secondOut, restOut, counts, firstTest, secondTest},
        count, stream);
  }
};

CUB_NAMESPACE_END
#endif
