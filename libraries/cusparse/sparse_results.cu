#include "sparse_results.h"

#include "device.cuh"
#include "rearrange.h"

namespace cuport::sparse {
namespace {

/// Calls `visit(column, inA, inB)` along a row of the sum. An absent entry is -1.
template <class Visit>
__device__ void mergeRows(const Sparse &a, const Sparse &b, Index row, Visit visit) {
  Index i = a.rowData[row], endA = a.rowData[row + 1], j = b.rowData[row],
        endB = b.rowData[row + 1];
  while (i < endA || j < endB) {
    Index left = i < endA ? a.columnOf[i] : INT64_MAX, right = j < endB ? b.columnOf[j] : INT64_MAX;
    visit(min(left, right), left <= right ? i : -1, right <= left ? j : -1);
    i += left <= right;
    j += right <= left;
  }
}

__global__ void countSumRows(Index rows, Sparse a, Sparse b, Index *counts) {
  Index row = threadIndex(), count = 0;
  if (row >= rows)
    return;
  mergeRows(a, b, row, [&](Index, Index, Index) { count++; });
  counts[row] = count;
}

template <class T>
__global__ void addRows(Index rows, Update<T> factors, Sparse a, Sparse b, Sparse c) {
  Index row = threadIndex();
  if (row >= rows)
    return;
  Index entry = c.rowData[row];
  mergeRows(a, b, row, [&](Index column, Index inA, Index inB) {
    T left = inA < 0 ? T{} : factors.alpha.get() * element<T>(a.values, inA);
    T right = inB < 0 ? T{} : factors.beta.get() * element<T>(b.values, inB);
    c.columnOf.set(entry, column);
    element<T>(c.values, entry++) = left + right;
  });
}

struct Term {
  Index inA, inB;
};

__device__ Term termAt(Index number, const Index *firstTerms, const Sparse &a, const Sparse &b) {
  Index inA = firstWhere(0, a.entries, [&](Index i) { return firstTerms[i + 1] > number; });
  return {inA, b.rowData[a.columnOf[inA]] + number - firstTerms[inA]};
}

__global__ void countTerms(Index count, Sparse a, Sparse b, Index *counts) {
  Index i = threadIndex();
  if (i < count)
    counts[i] = b.rowData[a.columnOf[i] + 1] - b.rowData[a.columnOf[i]];
}

__global__ void keyTerms(Index count, const Index *firstTerms, Sparse a, Sparse b, Index *keys) {
  if (threadIndex() >= count)
    return;
  Term term = termAt(threadIndex(), firstTerms, a, b);
  keys[threadIndex()] = rowOf(a, term.inA) * b.columns + b.columnOf[term.inB];
}

__global__ void markNewKeys(Index count, const Index *keys, Index *marks) {
  Index i = threadIndex();
  if (i < count)
    marks[i] = i == 0 || keys[i] != keys[i - 1];
}

/// `count` is one more than the number of terms, so that the last entry gets its end.
__global__ void listEntries(Index count, const Index *termKeys, const Index *entryOf, Index *starts,
                            Index *keys) {
  Index i = threadIndex();
  if (i >= count || (i + 1 < count && entryOf[i] == entryOf[i + 1]))
    return;
  starts[entryOf[i]] = i;
  if (i + 1 < count)
    keys[entryOf[i]] = termKeys[i];
}

template <class T>
__global__ void sumTerms(Index count, Update<T> update, const Index *firstTerms,
                         const Index *sorted, const Index *starts, Sparse a, Sparse b, Values to) {
  Index entry = threadIndex();
  if (entry >= count)
    return;
  T sum = {};
  for (Index i = starts[entry]; i < starts[entry + 1]; i++) {
    Term term = termAt(sorted[i], firstTerms, a, b);
    sum = sum + load<T>(a.values, term.inA) * load<T>(b.values, term.inB);
  }
  update.apply(to, entry, sum);
}

} // namespace

void findSumOffsets(cudaStream_t stream, const Sparse &a, const Sparse &b, Index *offsets) {
  launch(countSumRows, stream, a.rows, a, b, offsets);
  prefixSums(stream, offsets, a.rows);
}

void add(cudaStream_t stream, const Scaling &scaling, const Sparse &a, const Sparse &b,
         const Sparse &c) {
  withFloatingType(scaling.type, [&](auto zero) {
    launch(addRows<decltype(zero)>, stream, a.rows, scaling, a, b, c);
  });
}

void Terms::count(cudaStream_t stream, const Sparse &a, const Sparse &b) {
  requireNoCapture(stream);
  terms = entries = -1;
  launch(countTerms, stream, a.entries, a, b, firstTerms.resize(a.entries + 1));
  prefixSums(stream, firstTerms, a.entries);
  terms = download<Index>(stream, firstTerms + a.entries, 1)[0];
}

void Terms::sort(cudaStream_t stream, const Sparse &a, const Sparse &b) {
  requireNoCapture(stream);
  entries = -1;
  Temporary<Index> termKeys(stream, terms);
  launch(keyTerms, stream, terms, firstTerms, a, b, termKeys);
  sortKeys(stream, termKeys, sorted.resize(terms), terms);
  Temporary<Index> entryOf(stream, terms + 1);
  launch(markNewKeys, stream, terms, termKeys, entryOf);
  prefixSums(stream, entryOf, terms);
  Index found = download<Index>(stream, entryOf + terms, 1)[0];
  launch(listEntries, stream, terms + 1, termKeys, entryOf, starts.resize(found + 1),
         keys.resize(found));
  entries = found;
}

void Terms::writePattern(cudaStream_t stream, const Sparse &c) const {
  setPattern(stream, keys, c);
}

void Terms::sum(cudaStream_t stream, const Scaling &scaling, const Sparse &a, const Sparse &b,
                Values values) const {
  withFloatingType(scaling.type, [&](auto zero) {
    launch(sumTerms<decltype(zero)>, stream, entries, scaling, firstTerms, sorted, starts, a, b,
           values);
  });
}

} // namespace cuport::sparse
