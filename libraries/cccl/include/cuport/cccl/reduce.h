// A reduction in passes. CUB's is safe on any driver, but without real warps its shuffles are
// barriers, which are slow to compile and to run.
#pragma once
#pragma GCC system_header

#include <cuport/cccl/passes.h>

#if CUPORT_CCCL_RELEASE < 302
#include <cub/device/dispatch/kernels/reduce.cuh>
#else
#include <cub/device/dispatch/kernels/kernel_reduce.cuh>
#endif

namespace cuport {
namespace cccl {

template <class Operation, class Transform, class Input, class Start>
using TransformedSumOf = ::cuda::std::__accumulator_t<
    Operation, decltype(::cuda::std::declval<Transform>()(::cuda::std::declval<ValueOf<Input>>())),
    Start>;

/// Each thread folds one chunk of a level, and the one that takes the last level has the result.
template <class Input, class Output, class Operation, class Start, class Transform, class Sum>
struct ReducePass {
  static constexpr Index chunkSize = 128;

  Input input;
  Output output;
  Operation operation;
  Start start;
  Transform transform;
  Index count;
  /// The sums of this level, or null for the items; and those of its chunks.
  Sum *level, *above;

  __device__ Sum at(Index index) {
    if (level)
      return level[index];
    ValueOf<Input> item = input[index];
    return transform(item);
  }

  __device__ void operator()(Index chunk) {
    namespace reduce = CUB_NS_QUALIFIER::detail::reduce;
    if (count == 0) {
      *output = reduce::unwrap_empty_problem_init(start);
      return;
    }
    Index first = chunk * chunkSize;
    Sum sum = at(first);
    for (Index index = first + 1; index < first + chunkSize && index < count; index++)
      sum = operation(sum, at(index));
    if (count > chunkSize)
      ::new (static_cast<void *>(above + chunk)) Sum(sum);
    else
      reduce::finalize_and_store_aggregate(output, operation, start, sum);
  }
};

template <class Sum, class Input, class Output, class Operation, class Start, class Transform>
cudaError_t reduceInPasses(void *storage, size_t &bytes, Input input, Output output, Index count,
                           Operation operation, Start start, Transform transform,
                           cudaStream_t stream) {
  using Pass = ReducePass<Input, Output, Operation, Start, Transform, Sum>;
  size_t sizes[] = {nodesAbove(count, Pass::chunkSize) * sizeof(Sum)};
  void *parts[1] = {};
  cudaError_t error = divideStorage(storage, bytes, parts, sizes);
  Pass pass = {input, output, operation, start, transform, count, nullptr, (Sum *)parts[0]};
  for (Index chunks = 0; storage && !error && chunks != 1; pass.count = chunks) {
    chunks = pass.count > 0 ? chunksOf(pass.count, Pass::chunkSize) : 1;
    error = forEach(pass, chunks, stream);
    pass.level = pass.above;
    pass.above += chunks;
  }
  return error;
}

template <class Upstream, class Input, class Output, class Offset, class Operation, class Start,
          class Sum, class Transform>
struct ReduceInPasses : Upstream {
  template <class... Tuning>
  static cudaError_t Dispatch(void *storage, size_t &bytes, Input input, Output output,
                              Offset count, Operation operation, Start start, cudaStream_t stream,
                              Transform transform = {}, Tuning... tuning) {
    if (runsPtx())
      return Upstream::Dispatch(storage, bytes, input, output, count, operation, start, stream,
                                transform, tuning...);
    return reduceInPasses<Sum>(storage, bytes, input, output, count, operation, start, transform,
                               stream);
  }
};

} // namespace cccl
} // namespace cuport
