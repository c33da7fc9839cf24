// Puts our passes behind CUB's scans by key, where blocks are not sure to run together.
#pragma once
#pragma GCC system_header

#include <cuda/__cccl_config>

#if !CUPORT_CCCL_PASSES
#include_next <cub/device/dispatch/dispatch_scan_by_key.cuh>
#else
#define DispatchScanByKey UpstreamDispatchScanByKey
#include_next <cub/device/dispatch/dispatch_scan_by_key.cuh>
#undef DispatchScanByKey

#include <cuport/cccl/scans.h>

CUB_NAMESPACE_BEGIN

template <class Keys, class Input, class Output, class Equal, class Operation, class Start,
          class Offset,
          class Sum = ::cuda::std::__accumulator_t<
              Operation, detail::value_t<Input>,
              ::cuda::std::_If<cuport::cccl::isNull<Start>(), detail::value_t<Input>, Start>>,
          class... Tuning>
struct DispatchScanByKey : UpstreamDispatchScanByKey<Keys, Input, Output, Equal, Operation, Start,
                                                     Offset, Sum, Tuning...> {
  static cudaError_t Dispatch(void *storage, size_t &bytes, Keys keys, Input input, Output output,
                              Equal equal, Operation operation, Start start, Offset count,
                              cudaStream_t stream) {
    if (cuport::runsPtx())
      return DispatchScanByKey::UpstreamDispatchScanByKey::Dispatch(
          storage, bytes, keys, input, output, equal, operation, start, count, stream);
    using Job = cuport::cccl::ScanByKey<Keys, Input, Output, Equal, Operation, Start, Sum>;
    return cuport::cccl::scanInPasses(
        storage, bytes, Job{keys, input, output, equal, operation, start}, count, stream);
  }
};

CUB_NAMESPACE_END
#endif
