// Puts our passes behind CUB's scans, where blocks are not sure to run together.
#pragma once
#pragma GCC system_header

#include <cuda/__cccl_config>

#if !CUPORT_CCCL_PASSES
#include_next <cub/device/dispatch/dispatch_scan.cuh>
#else
#define DispatchScan UpstreamDispatchScan
#include_next <cub/device/dispatch/dispatch_scan.cuh>
#undef DispatchScan

#include <cuport/cccl/scans.h>

CUB_NAMESPACE_BEGIN

template <class Input, class Output, class Operation, class Start, class Offset,
          class Sum = ::cuda::std::__accumulator_t<
              Operation, detail::value_t<Input>,
              ::cuda::std::_If<cuport::cccl::isNull<Start>(), detail::value_t<Input>,
                               typename Start::value_type>>,
          class Tuning = detail::scan::policy_hub<detail::value_t<Input>, detail::value_t<Output>,
                                                  Sum, Offset, Operation>,
          bool isInclusive = false>
struct DispatchScan
    : UpstreamDispatchScan<Input, Output, Operation, Start, Offset, Sum, Tuning, isInclusive> {
  static cudaError_t Dispatch(void *storage, size_t &bytes, Input input, Output output,
                              Operation operation, Start start, Offset count, cudaStream_t stream) {
    if (cuport::runsPtx())
      return DispatchScan::UpstreamDispatchScan::Dispatch(storage, bytes, input, output, operation,
                                                          start, count, stream);
    using Job = cuport::cccl::Scan<Input, Output, Operation, Start, Sum, isInclusive>;
    return cuport::cccl::scanInPasses(storage, bytes, Job{input, output, operation, start}, count,
                                      stream);
  }
};

CUB_NAMESPACE_END
#endif
