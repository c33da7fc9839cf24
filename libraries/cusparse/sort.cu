// Sums and sorts of indices, and the conversions between the two forms of rows.
#include "device.cuh"
#include "rearrange.h"

namespace cuport::sparse {
namespace {

constexpr int sumShare = 32, mergeShare = 8;

__global__ void sumShares(Index threads, const Index *numbers, Index count, Index *sums) {
  Index thread = threadIndex(), sum = 0;
  if (thread >= threads)
    return;
  for (Index i = thread * sumShare; i < min((thread + 1) * sumShare, count); i++)
    sum += numbers[i];
  sums[thread] = sum;
}

__global__ void accumulateShares(Index threads, Index *numbers, Index count, const Index *starts) {
  Index thread = threadIndex();
  if (thread >= threads)
    return;
  Index sum = thread ? starts[thread] : 0;
  for (Index i = thread * sumShare; i < min((thread + 1) * sumShare, count + 1); i++) {
    Index number = i < count ? numbers[i] : 0;
    numbers[i] = sum;
    sum += number;
  }
}

void prefixSums(cudaStream_t stream, Index *numbers, Index count, Index *room) {
  Index threads = count / sumShare + 1;
  if (threads > 1) {
    launch(sumShares, stream, threads - 1, numbers, count, room);
    prefixSums(stream, room, threads - 1, room + threads);
  }
  launch(accumulateShares, stream, threads, numbers, count, room);
}

struct Keyed {
  Index *keys, *origins;
};

/// Sorts each thread's share by counting the keys that go before each.
__global__ void sortShares(Index threads, const Index *keys, Index count, Keyed to) {
  Index i = threadIndex();
  if (i >= threads)
    return;
  Index first = i / mergeShare * mergeShare, place = first, key = keys[i];
  for (Index other = first; other < min(first + mergeShare, count); other++)
    place += keys[other] < key || (keys[other] == key && other < i);
  to.keys[place] = key;
  to.origins[place] = i;
}

/// Merges pairs of sorted runs. Each thread searches for the start of its share of the result.
__global__ void mergeRuns(Index threads, Keyed from, Index count, Index run, Keyed to) {
  if (threadIndex() >= threads)
    return;
  Index out = threadIndex() * mergeShare, start = out & -(2 * run);
  Index middle = min(start + run, count), end = min(middle + run, count), both = out + middle;
  Index left = firstWhere(max(start, both - end), min(middle, out),
                          [&](Index i) { return from.keys[both - i - 1] < from.keys[i]; });
  Index right = both - left;
  for (Index last = min(out + mergeShare, count); out < last; out++) {
    bool isLeft = right == end || (left < middle && from.keys[left] <= from.keys[right]);
    Index taken = isLeft ? left++ : right++;
    to.keys[out] = from.keys[taken];
    to.origins[out] = from.origins[taken];
  }
}

__global__ void makeKeys(Index count, Sparse from, bool swaps, Index *keys) {
  Index entry = threadIndex();
  if (entry >= count)
    return;
  Index row = rowOf(from, entry), column = from.columnOf[entry];
  keys[entry] = swaps ? column * from.rows + row : row * from.columns + column;
}

__global__ void splitKeys(Index count, const Index *keys, Sparse to) {
  Index entry = threadIndex();
  if (entry >= count)
    return;
  to.columnOf.set(entry, keys[entry] % to.columns);
  if (!to.isCompressed)
    to.rowData.set(entry, keys[entry] / to.columns);
}

/// Row `r` starts at the first key of at least `r * scale`, and the last row ends with the keys.
__global__ void findOffsets(Index count, Indices keys, Index entries, Index scale,
                            Indices offsets) {
  Index row = threadIndex();
  if (row < count)
    offsets.set(row, firstWhere(row + 1 < count ? 0 : entries, entries,
                                [&](Index i) { return keys[i] >= row * scale; }));
}

__global__ void findRows(Index count, Sparse from, Indices rowOfEntry) {
  if (threadIndex() < count)
    rowOfEntry.set(threadIndex(), rowOf(from, threadIndex()));
}

__global__ void convertIndices(Index count, Indices to, Indices from) {
  Index i = threadIndex();
  if (i < count)
    to.set(i, from.at ? from[i] : i);
}

} // namespace

void prefixSums(cudaStream_t stream, Index *numbers, Index count) {
  Temporary<Index> room(stream, count / (sumShare - 1) + 16);
  prefixSums(stream, numbers, count, room);
}

void sortKeys(cudaStream_t stream, Index *keys, Index *origins, Index count) {
  Temporary<Index> room(stream, 2 * count);
  Keyed from = {room, room + count}, to = {keys, origins};
  launch(sortShares, stream, count, keys, count, from);
  for (Index run = mergeShare; run < count || from.keys != keys; run *= 2) {
    launch(mergeRuns, stream, divideUp(count, mergeShare), from, count, run, to);
    std::swap(from, to);
  }
}

void sortEntries(cudaStream_t stream, const Sparse &from, const Sparse &to, Index *origins) {
  Temporary<Index> keys(stream, from.entries);
  launch(makeKeys, stream, from.entries, from, from.isTransposed != to.isTransposed, keys);
  sortKeys(stream, keys, origins, from.entries);
  setPattern(stream, keys, to);
}

void setPattern(cudaStream_t stream, const Index *keys, const Sparse &to) {
  if (to.columnOf.at)
    launch(splitKeys, stream, to.entries, keys, to);
  if (to.isCompressed && to.rowData.at)
    launch(findOffsets, stream, to.rows + 1, wide(keys), to.entries, to.columns, to.rowData);
}

void compressRows(cudaStream_t stream, const Sparse &from, Indices offsets) {
  launch(findOffsets, stream, from.rows + 1, from.rowData, from.entries, 1, offsets);
}

void expandRows(cudaStream_t stream, const Sparse &from, Indices rowOfEntry) {
  launch(findRows, stream, from.entries, from, rowOfEntry);
}

void copyIndices(cudaStream_t stream, Indices to, Indices from, Index count) {
  launch(convertIndices, stream, count, to, from);
}

} // namespace cuport::sparse
