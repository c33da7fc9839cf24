// Puts our passes behind CUB's selections and partitions, where blocks are not sure to run
// together.
#pragma once
#pragma GCC system_header

#include <cuda/__cccl_config>

#if !CUPORT_CCCL_PASSES
#include_next <cub/device/dispatch/dispatch_select_if.cuh>
#else
#define DispatchSelectIf UpstreamDispatchSelectIf
#include_next <cub/device/dispatch/dispatch_select_if.cuh>
#undef DispatchSelectIf

#include <cuport/cccl/selections.h>

CUB_NAMESPACE_BEGIN

template <class Input, class Flags, class Output, class Count, class Test, class Equal,
          class Offset, bool keepsRejected, bool mayAlias = false, class... Tuning>
struct DispatchSelectIf : UpstreamDispatchSelectIf<Input, Flags, Output, Count, Test, Equal, Offset,
                                                   keepsRejected, mayAlias, Tuning...> {
  static cudaError_t Dispatch(void *storage, size_t &bytes, Input input, Flags flags, Output output,
                              Count chosenCount, Test test, Equal equal, Offset count,
                              cudaStream_t stream) {
    if (cuport::runsPtx())
      return DispatchSelectIf::UpstreamDispatchSelectIf::Dispatch(
          storage, bytes, input, flags, output, chosenCount, test, equal, count, stream);
    using Job = cuport::cccl::Select<Input, Flags, Output, Count, Test, Equal, keepsRejected>;
    return cuport::cccl::scanInPasses(
        storage, bytes,
        Job{input, flags, output, chosenCount, test, equal, cuport::cccl::Index(count)}, count,
        stream);
  }
};

CUB_NAMESPACE_END
#endif
