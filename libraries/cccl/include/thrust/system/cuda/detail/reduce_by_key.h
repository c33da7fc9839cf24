// Puts our passes behind thrust::reduce_by_key, where blocks are not sure to run together.
#pragma once
#pragma GCC system_header

#include <thrust/detail/config.h>

#if CUPORT_CCCL_PASSES
#include <cuport/cccl/runs.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {
namespace __reduce_by_key {

template <class Keys, class Values, class KeysOut, class SumsOut, class Count, class Equal,
          class Operation, class Size>
cudaError_t doit_step(void *, size_t &, Keys, Values, KeysOut, SumsOut, Count, Equal, Operation,
                      Size, cudaStream_t);

// Thrust's calls prefer this overload to its own, above.
template <class Keys, class Values, class KeysOut, class SumsOut, class Size, class Equal,
          class Operation>
cudaError_t doit_step(void *storage, size_t &bytes, Keys keys, Values values, KeysOut keysOut,
                      SumsOut sumsOut, Size *runCount, Equal equal, Operation operation, Size count,
                      cudaStream_t stream) {
  if (cuport::runsPtx())
    return doit_step<Keys, Values, KeysOut, SumsOut, Size *, Equal, Operation, Size>(
        storage, bytes, keys, values, keysOut, sumsOut, runCount, equal, operation, count, stream);
  return cuport::cccl::reduceByKey<cuport::cccl::ValueOf<Values>>(
      storage, bytes, keys, keysOut, values, sumsOut, runCount, equal, operation, count, stream);
}

} // namespace __reduce_by_key
} // namespace cuda_cub
THRUST_NAMESPACE_END
#endif

#include_next <thrust/system/cuda/detail/reduce_by_key.h>
