// Puts our passes behind CUB's reduction by key, where blocks are not sure to run together.
#pragma once
#pragma GCC system_header

#include <cuda/__cccl_config>

#if !CUPORT_CCCL_PASSES
#include_next <cub/device/dispatch/dispatch_reduce_by_key.cuh>
#else
#define DispatchReduceByKey UpstreamDispatchReduceByKey
#include_next <cub/device/dispatch/dispatch_reduce_by_key.cuh>
#undef DispatchReduceByKey

#include <cuport/cccl/runs.h>

CUB_NAMESPACE_BEGIN

template <class Keys, class KeysOut, class Values, class SumsOut, class Count, class Equal,
          class Operation, class Offset,
          class Sum = ::cuda::std::__accumulator_t<Operation, detail::value_t<Values>,
                                                   detail::value_t<Values>>,
          class... Tuning>
struct DispatchReduceByKey : UpstreamDispatchReduceByKey<Keys, KeysOut, Values, SumsOut, Count,
                                                         Equal, Operation, Offset, Sum, Tuning...> {
  static cudaError_t Dispatch(void *storage, size_t &bytes, Keys keys, KeysOut keysOut,
                              Values values, SumsOut sumsOut, Count runCount, Equal equal,
                              Operation operation, Offset count, cudaStream_t stream) {
    if (cuport::runsPtx())
      return DispatchReduceByKey::UpstreamDispatchReduceByKey::Dispatch(
          storage, bytes, keys, keysOut, values, sumsOut, runCount, equal, operation, count,
          stream);
    using Job =
        cuport::cccl::ReduceByKey<Keys, KeysOut, Values, SumsOut, Count, Equal, Operation, Sum>;
    return cuport::cccl::scanInPasses(
        storage, bytes,
        Job{keys, keysOut, values, sumsOut, runCount, equal, operation, cuport::cccl::Index(count)},
        count, stream);
  }
};

CUB_NAMESPACE_END
#endif
