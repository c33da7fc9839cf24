// Puts our passes behind CUB's reduction, where there are no real warps.
#pragma once
#pragma GCC system_header

#include <cuda/__cccl_config>

#if !CUPORT_CCCL_PASSES
#include_next <cub/device/dispatch/dispatch_reduce.cuh>
#else
#define DispatchReduce UpstreamDispatchReduce
#define DispatchTransformReduce UpstreamDispatchTransformReduce
#include_next <cub/device/dispatch/dispatch_reduce.cuh>
#undef DispatchReduce
#undef DispatchTransformReduce

#include <cuport/cccl/reduce.h>

CUB_NAMESPACE_BEGIN

template <class Input, class Output, class Offset, class Operation,
          class Start = detail::non_void_value_t<Output, detail::value_t<Input>>,
          class Sum = ::cuda::std::__accumulator_t<Operation, detail::value_t<Input>, Start>,
          class Tuning = detail::reduce::policy_hub<Sum, Offset, Operation>,
          class Transform = ::cuda::std::__identity>
struct DispatchReduce
    : UpstreamDispatchReduce<Input, Output, Offset, Operation, Start, Sum, Tuning, Transform> {
  static cudaError_t Dispatch(void *storage, size_t &bytes, Input input, Output output,
                              Offset count, Operation operation, Start start, cudaStream_t stream,
                              Transform transform = {}) {
    if (cuport::runsPtx())
      return DispatchReduce::UpstreamDispatchReduce::Dispatch(storage, bytes, input, output, count,
                                                              operation, start, stream, transform);
    return cuport::cccl::reduceInPasses<Sum>(storage, bytes, input, output, count, operation, start,
                                             transform, stream);
  }
};

template <class Input, class Output, class Offset, class Operation, class Transform, class Start,
          class Sum = ::cuda::std::__accumulator_t<
              Operation, detail::invoke_result_t<Transform, detail::value_t<Input>>, Start>,
          class Tuning = detail::reduce::policy_hub<Sum, Offset, Operation>>
using DispatchTransformReduce =
    DispatchReduce<Input, Output, Offset, Operation, Start, Sum, Tuning, Transform>;

CUB_NAMESPACE_END
#endif
