// Puts our passes behind CUB's batched copies, where blocks are not sure to run together.
#pragma once
#pragma GCC system_header

#include <cuda/__cccl_config>

#if !CUPORT_CCCL_PASSES
#include_next <cub/device/dispatch/dispatch_batch_memcpy.cuh>
#else
#define DispatchBatchMemcpy UpstreamDispatchBatchMemcpy
#include_next <cub/device/dispatch/dispatch_batch_memcpy.cuh>
#undef DispatchBatchMemcpy

#include <cuport/cccl/passes.h>

namespace cuport {
namespace cccl {

/// Several threads share each range. For a `memcpy`, its items are bytes.
template <class Inputs, class Outputs, class Sizes, bool isMemcpy> struct BatchedCopy {
  static constexpr Index threadsEach = 8;

  Inputs inputs;
  Outputs outputs;
  Sizes sizes;

  __device__ void operator()(Index thread) {
    Index range = thread / threadsEach, size = ValueOf<Sizes>(sizes[range]);
    Index share = (size + threadsEach - 1) / threadsEach, first = thread % threadsEach * share;
    ValueOf<Inputs> input = inputs[range];
    ValueOf<Outputs> output = outputs[range];
    for (Index index = first; index < first + share && index < size; index++) {
      if constexpr (isMemcpy)
        ((char *)output)[index] = ((const char *)input)[index];
      else
        output[index] = input[index];
    }
  }
};

} // namespace cccl
} // namespace cuport

CUB_NAMESPACE_BEGIN
namespace detail {

template <class Inputs, class Outputs, class Sizes, class Offset, class BlockOffset,
          class Tuning = batch_memcpy::policy_hub<Offset, BlockOffset>, bool isMemcpy = true>
struct DispatchBatchMemcpy
    : UpstreamDispatchBatchMemcpy<Inputs, Outputs, Sizes, Offset, BlockOffset, Tuning, isMemcpy> {
  static cudaError_t Dispatch(void *storage, size_t &bytes, Inputs inputs, Outputs outputs,
                              Sizes sizes, Offset count, cudaStream_t stream) {
    if (cuport::runsPtx())
      return DispatchBatchMemcpy::UpstreamDispatchBatchMemcpy::Dispatch(
          storage, bytes, inputs, outputs, sizes, count, stream);
    using Copy = cuport::cccl::BatchedCopy<Inputs, Outputs, Sizes, isMemcpy>;
    if (cuport::cccl::asksForSize(storage, bytes))
      return cudaSuccess;
    return cuport::cccl::forEach(Copy{inputs, outputs, sizes}, count * Copy::threadsEach, stream);
  }
};

} // namespace detail
CUB_NAMESPACE_END
#endif
