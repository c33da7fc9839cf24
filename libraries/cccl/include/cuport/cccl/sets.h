// Thrust's set operations as a job for our passes: a selection from the merge of both ranges.
#pragma once
#pragma GCC system_header

#include <cuport/cccl/selections.h>

namespace cuport {
namespace cccl {

/// The nth of some equivalent keys in one range is paired with the nth in the other, if it has one.
struct SetRule {
  bool keepsPaired, keepsFirstsOwn, keepsSecondsOwn;
};

template <bool hasValues, class Keys1, class Keys2, class Values1, class Values2, class KeysOut,
          class ValuesOut, class Less>
struct SetOperation : Choosing<size_t *> {
  using Key = ValueOf<Keys1>;
  struct Item {
    /// In its own range.
    Index index;
    bool isSeconds, isChosen;
  };

  Keys1 keys1;
  Keys2 keys2;
  Values1 values1;
  Values2 values2;
  Index count1, count2, count;
  KeysOut keysOut;
  ValuesOut valuesOut;
  Less less;
  SetRule rule;

  SetOperation(Keys1 keys1, Keys2 keys2, Values1 values1, Values2 values2, Index count1,
               Index count2, KeysOut keysOut, ValuesOut valuesOut, size_t *chosenCount, Less less,
               SetRule rule)
      : Choosing{chosenCount}, keys1(keys1), keys2(keys2), values1(values1), values2(values2),
        count1(count1), count2(count2), count(count1 + count2), keysOut(keysOut),
        valuesOut(valuesOut), less(less), rule(rule) {}

  __device__ Key keyAt(bool isSeconds, Index index) {
    return isSeconds ? Key(ValueOf<Keys2>(keys2[index])) : Key(keys1[index]);
  }
  __device__ bool precedes(Key left, Key right) { return less(left, right); }

  __device__ Index lowerBound(bool isSeconds, Key key) {
    Index low = 0, high = isSeconds ? count2 : count1;
    while (low < high) {
      Index middle = (low + high) / 2;
      if (precedes(keyAt(isSeconds, middle), key))
        low = middle + 1;
      else
        high = middle;
    }
    return low;
  }

  /// How many of the first `merged` keys of the merge are from the first range.
  __device__ Index firstsAmong(Index merged) {
    Index low = merged > count2 ? merged - count2 : 0, high = merged < count1 ? merged : count1;
    while (low < high) {
      Index middle = (low + high) / 2;
      if (precedes(keyAt(true, merged - 1 - middle), keyAt(false, middle)))
        high = middle;
      else
        low = middle + 1;
    }
    return low;
  }

  __device__ Item read(Index merged) {
    Index first = firstsAmong(merged), second = merged - first;
    bool isSeconds =
        first == count1 || (second < count2 && precedes(keyAt(true, second), keyAt(false, first)));
    Index index = isSeconds ? second : first;
    Key key = keyAt(isSeconds, index);
    // Intel's compiler for GPUs crashes on a search of a range that is chosen at run time.
    Index ahead = lowerBound(true, key) - lowerBound(false, key);
    Index partner = isSeconds ? index - ahead : index + ahead;
    bool isPaired =
        partner < (isSeconds ? count1 : count2) && !precedes(key, keyAt(!isSeconds, partner));
    return {index, isSeconds,
            isSeconds ? !isPaired && rule.keepsSecondsOwn
                      : (isPaired ? rule.keepsPaired : rule.keepsFirstsOwn)};
  }

  __device__ void write(Index, Item item, Index, Index through) {
    if (!item.isChosen)
      return;
    keysOut[through - 1] = keyAt(item.isSeconds, item.index);
    if constexpr (hasValues)
      valuesOut[through - 1] = item.isSeconds
                                   ? ValueOf<Values1>(ValueOf<Values2>(values2[item.index]))
                                   : ValueOf<Values1>(values1[item.index]);
  }
};

} // namespace cccl
} // namespace cuport
