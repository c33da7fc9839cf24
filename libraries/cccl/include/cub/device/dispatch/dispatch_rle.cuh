// Puts our passes behind CUB's NonTrivialRuns, where blocks are not sure to run together.
#pragma once
#pragma GCC system_header

#include <cuda/__cccl_config>

#if !CUPORT_CCCL_PASSES
#include_next <cub/device/dispatch/dispatch_rle.cuh>
#else
#define DeviceRleDispatch UpstreamDeviceRleDispatch
#include_next <cub/device/dispatch/dispatch_rle.cuh>
#undef DeviceRleDispatch

#include <cuport/cccl/runs.h>

CUB_NAMESPACE_BEGIN

template <class Input, class OffsetsOut, class LengthsOut, class Count, class Equal, class Offset,
          class... Tuning>
struct DeviceRleDispatch
    : UpstreamDeviceRleDispatch<Input, OffsetsOut, LengthsOut, Count, Equal, Offset, Tuning...> {
  static cudaError_t Dispatch(void *storage, size_t &bytes, Input input, OffsetsOut offsetsOut,
                              LengthsOut lengthsOut, Count runCount, Equal equal, Offset count,
                              cudaStream_t stream) {
    if (cuport::runsPtx())
      return DeviceRleDispatch::UpstreamDeviceRleDispatch::Dispatch(
          storage, bytes, input, offsetsOut, lengthsOut, runCount, equal, count, stream);
    using Job = cuport::cccl::LongRuns<Input, OffsetsOut, LengthsOut, Count, Equal>;
    return cuport::cccl::scanInPasses(
        storage, bytes,
        Job{input, offsetsOut, lengthsOut, runCount, equal, cuport::cccl::Index(count)}, count,
        stream);
  }
};

CUB_NAMESPACE_END
#endif
