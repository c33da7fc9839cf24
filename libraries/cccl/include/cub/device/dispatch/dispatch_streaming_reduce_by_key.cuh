// Puts our passes behind CUB's run-length encoding, where blocks are not sure to run together.
#pragma once
#pragma GCC system_header

#include <cuda/__cccl_config>

#if !CUPORT_CCCL_PASSES
#include_next <cub/device/dispatch/dispatch_streaming_reduce_by_key.cuh>
#else
#define DispatchStreamingReduceByKey UpstreamDispatchStreamingReduceByKey
#define dispatch_streaming upstream_dispatch_streaming
#include_next <cub/device/dispatch/dispatch_streaming_reduce_by_key.cuh>
#undef DispatchStreamingReduceByKey
#undef dispatch_streaming

#include <cuport/cccl/runs.h>

CUB_NAMESPACE_BEGIN

#if CUPORT_CCCL_RELEASE < 304
namespace detail::reduce {

template <class... Types>
using DispatchStreamingReduceByKey =
    cuport::cccl::DispatchByKey<UpstreamDispatchStreamingReduceByKey, Types...>;

} // namespace detail::reduce
#else
namespace detail::reduce_by_key {

template <class Sum, class... Arguments> cudaError_t dispatch_streaming(Arguments &&...arguments) {
  return cuport::runsPtx() ? upstream_dispatch_streaming<Sum>(arguments...)
                           : cuport::cccl::reduceByKey<Sum>(arguments...);
}

} // namespace detail::reduce_by_key
#endif

CUB_NAMESPACE_END
#endif
