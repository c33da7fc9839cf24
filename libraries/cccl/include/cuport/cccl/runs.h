// Algorithms on runs of equal keys, as jobs for our passes.
#pragma once
#pragma GCC system_header

#include <cuport/cccl/passes.h>

namespace cuport {
namespace cccl {

template <class Keys, class KeysOut, class Values, class SumsOut, class Count, class Equal,
          class Operation, class Sum>
struct ReduceByKey {
  struct Item {
    ValueOf<Keys> key;
    Sum value;
    bool startsRun, endsRun;
  };
  /// How many runs start in a range, and the sum of its last.
  struct Total {
    Index runs;
    Sum sum;
  };
  static constexpr bool keepsItems = true;

  Keys keys;
  KeysOut keysOut;
  Values values;
  SumsOut sumsOut;
  Count runCount;
  Equal equal;
  Operation operation;
  Index count;

  __device__ Item read(Index index) {
    return {keys[index], Sum(ValueOf<Values>(values[index])), startsRun(keys, equal, index, count),
            startsRun(keys, equal, index + 1, count)};
  }
  __device__ Total weigh(Index, const Item &item) { return {item.startsRun, item.value}; }
  __device__ Total combine(Total left, Total right) {
    return {left.runs + right.runs,
            right.runs > 0 ? right.sum : Sum(operation(left.sum, right.sum))};
  }
  /// A run is named by its last key, as it is on NVIDIA.
  __device__ void write(Index, Item item, const Total &, Total through) {
    if (!item.endsRun)
      return;
    keysOut[through.runs - 1] = item.key;
    sumsOut[through.runs - 1] = through.sum;
  }
  __device__ void finish(const Total *all) { *runCount = all ? all->runs : 0; }
};

/// Stands in for `Upstream`, which is either of CUB's classes for the reduction by key.
template <template <class...> class Upstream, class Keys, class KeysOut, class Values,
          class SumsOut, class Count, class Equal, class Operation, class Offset,
          class Sum = SumOf<Operation, Values>, class... Tuning>
struct DispatchByKey
    : InPasses<
          Upstream<Keys, KeysOut, Values, SumsOut, Count, Equal, Operation, Offset, Sum, Tuning...>,
          ReduceByKey<Keys, KeysOut, Values, SumsOut, Count, Equal, Operation, Sum>, Offset, Keys,
          KeysOut, Values, SumsOut, Count, Equal, Operation> {};

/// The same for their functions. With `NullType` for `Sum`, it is what `Operation` gives.
template <class Sum, class Keys, class KeysOut, class Values, class SumsOut, class Count,
          class Equal, class Operation, class... Tuning>
cudaError_t reduceByKey(void *storage, size_t &bytes, Keys keys, KeysOut keysOut, Values values,
                        SumsOut sumsOut, Count runCount, Equal equal, Operation operation,
                        Index count, cudaStream_t stream, Tuning...) {
  using Job = ReduceByKey<Keys, KeysOut, Values, SumsOut, Count, Equal, Operation,
                          ::cuda::std::_If<isNull<Sum>(), SumOf<Operation, Values>, Sum>>;
  return scanInPasses(storage, bytes,
                      Job{keys, keysOut, values, sumsOut, runCount, equal, operation, count},
                      stream);
}

/// Finds the runs of more than one item.
template <class Input, class OffsetsOut, class LengthsOut, class Count, class Equal>
struct LongRuns {
  struct Item {
    bool startsRun, endsRun;
  };
  /// How many long runs start in a range, and where its last does.
  struct Total {
    Index runs, start;
  };
  static constexpr bool keepsItems = true;

  Input input;
  OffsetsOut offsetsOut;
  LengthsOut lengthsOut;
  Count runCount;
  Equal equal;
  Index count;

  __device__ Item read(Index index) {
    return {startsRun(input, equal, index, count), startsRun(input, equal, index + 1, count)};
  }
  __device__ Total weigh(Index index, Item item) {
    return {item.startsRun && !item.endsRun, index};
  }
  __device__ Total combine(Total left, Total right) {
    return {left.runs + right.runs, right.runs > 0 ? right.start : left.start};
  }
  __device__ void write(Index index, Item item, Total, Total through) {
    if (item.startsRun || !item.endsRun)
      return;
    offsetsOut[through.runs - 1] = through.start;
    lengthsOut[through.runs - 1] = index + 1 - through.start;
  }
  __device__ void finish(const Total *all) { *runCount = all ? all->runs : 0; }
};

} // namespace cccl
} // namespace cuport
