// Puts our passes behind CUB's UniqueByKey, where blocks are not sure to run together.
#pragma once
#pragma GCC system_header

#include <cuda/__cccl_config>

#if !CUPORT_CCCL_PASSES
#include_next <cub/device/dispatch/dispatch_unique_by_key.cuh>
#else
#define DispatchUniqueByKey UpstreamDispatchUniqueByKey
#include_next <cub/device/dispatch/dispatch_unique_by_key.cuh>
#undef DispatchUniqueByKey

#include <cuport/cccl/selections.h>

CUB_NAMESPACE_BEGIN

template <class Keys, class Values, class KeysOut, class ValuesOut, class Count, class Equal,
          class Offset, class... Tuning>
struct DispatchUniqueByKey : UpstreamDispatchUniqueByKey<Keys, Values, KeysOut, ValuesOut, Count,
                                                         Equal, Offset, Tuning...> {
  static cudaError_t Dispatch(void *storage, size_t &bytes, Keys keys, Values values,
                              KeysOut keysOut, ValuesOut valuesOut, Count chosenCount, Equal equal,
                              Offset count, cudaStream_t stream) {
    if (cuport::runsPtx())
      return DispatchUniqueByKey::UpstreamDispatchUniqueByKey::Dispatch(
          storage, bytes, keys, values, keysOut, valuesOut, chosenCount, equal, count, stream);
    using Job = cuport::cccl::UniqueByKey<Keys, Values, KeysOut, ValuesOut, Count, Equal>;
    return cuport::cccl::scanInPasses(
        storage, bytes, Job{keys, values, keysOut, valuesOut, chosenCount, equal}, count, stream);
  }
};

CUB_NAMESPACE_END
#endif
