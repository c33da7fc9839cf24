// Puts our passes behind CUB's reduction by key, where blocks are not sure to run together.
#pragma once
#pragma GCC system_header

#include <cuda/__cccl_config>

#if !CUPORT_CCCL_PASSES
#include_next <cub/device/dispatch/dispatch_reduce_by_key.cuh>
#else
#include <cub/device/dispatch/dispatch_scan.cuh> // First, so that its names are not changed.

#define DispatchReduceByKey UpstreamDispatchReduceByKey
#define dispatch upstream_dispatch
#include_next <cub/device/dispatch/dispatch_reduce_by_key.cuh>
#undef DispatchReduceByKey
#undef dispatch

#include <cuport/cccl/runs.h>

CUB_NAMESPACE_BEGIN

template <class... Types>
using DispatchReduceByKey = cuport::cccl::DispatchByKey<UpstreamDispatchReduceByKey, Types...>;

#if CUPORT_CCCL_RELEASE >= 304
namespace detail::reduce_by_key {

template <class... Arguments> cudaError_t dispatch(Arguments &&...arguments) {
  return cuport::runsPtx() ? upstream_dispatch(arguments...)
                           : cuport::cccl::reduceByKey<NullType>(arguments...);
}

} // namespace detail::reduce_by_key
#endif

CUB_NAMESPACE_END
#endif
