// CUB's scans have each block wait for the one before, which only NVIDIA's driver makes safe.
// Elsewhere we scan in passes: up a tree of totals and down again. No thread waits for another.
#pragma once
#pragma GCC system_header

#include <cuport/cccl/releases.h>

#include <new>

namespace cuport {
namespace cccl {

using Index = long long;

inline Index chunksOf(Index count, Index chunkSize) { return (count + chunkSize - 1) / chunkSize; }

/// How many nodes a tree has above `count` leaves.
inline Index nodesAbove(Index count, Index chunkSize) {
  Index chunks = chunksOf(count, chunkSize);
  return chunks + (chunks > 1 ? nodesAbove(chunks, chunkSize) : 0);
}

template <class Task> __global__ void inPasses(Task task, Index count) {
#ifdef __CUDA__
  Index index = Index(blockIdx.x) * blockDim.x + threadIdx.x;
  if (index < count)
    task(index);
#endif
}

/// Runs `task(index)` on the device for each index below `count`.
template <class Task> cudaError_t forEach(const Task &task, Index count, cudaStream_t stream) {
  constexpr unsigned blockSize = 64;
  cudaLaunchConfig_t configuration = {};
  configuration.gridDim = unsigned(chunksOf(count, blockSize));
  configuration.blockDim = blockSize;
  configuration.stream = stream;
  return count > 0 ? cudaLaunchKernelEx(&configuration, inPasses<Task>, task, count) : cudaSuccess;
}

/// For an algorithm that needs no storage: true if this call only asks how much.
inline bool asksForSize(void *storage, size_t &bytes) {
  if (!storage)
    bytes = 1;
  return !storage;
}

/// One level of the tree, up or down. Each thread takes one chunk. A `Job` has
///
///   Index count                  of items
///   Item read(Index)             what the input holds there
///   Total weigh(Index, Item)     its part in the scan
///   Total combine(Total, Total)
///   void write(Index, Item, Total before, Total through)      `before` means nothing at 0
///   void finish(const Total *)   once, with the total of all, or null if there are no items
///   keepsItems                   each is read once, and before the one in front of it is written
///
/// The items are scanned a slice at a time, which bounds the storage.
template <class Job> struct ScanPass {
  using Item = typename Job::Item;
  using Total = typename Job::Total;
  static constexpr Index chunkSize = 64, sliceSize = 1 << 22;

  /// What a slice leaves for the next: the total so far, and the item that comes first there.
  struct Handover {
    Total total;
    Item item;
  };

  Job job;
  Item *kept;
  /// The totals of this level, or null for the items; and those of its chunks.
  Total *level, *above;
  Index count;
  /// How many items are in earlier slices.
  Index done;
  Handover *received, *handed;
  bool goesUp;

  template <class Value> __device__ static Value &put(Value *place, const Value &value) {
    return *::new (static_cast<void *>(place)) Value(value);
  }

  __device__ Item itemAt(Index index) {
    if constexpr (!Job::keepsItems) {
      return job.read(done + index);
    } else if (!goesUp) {
      return kept[index];
    } else {
      Item *place = index < count ? kept + index : &handed->item;
      return put(place, index == 0 && done > 0 ? received->item : job.read(done + index));
    }
  }

  __device__ Total totalAt(Index index) {
    return level ? level[index] : job.weigh(done + index, itemAt(index));
  }

  __device__ void sumUp(Index chunk, Index first, Index end) {
    Total sum = totalAt(first);
    if (!level && first == 0 && done > 0)
      sum = job.combine(received->total, sum);
    for (Index index = first + 1; index < end; index++)
      sum = job.combine(sum, totalAt(index));
    put(above + chunk, sum);
    if (Job::keepsItems && !level && end == count && done + count < job.count)
      itemAt(count);
  }

  __device__ void scanTotals(Index chunk, Index first, Index end) {
    for (Index index = first + (chunk == 0); index < end; index++)
      level[index] =
          job.combine(index == first ? above[chunk - 1] : level[index - 1], level[index]);
  }

  __device__ void scanItems(Index chunk, Index first, Index end) {
    Total before = chunk > 0 ? above[chunk - 1] : done > 0 ? received->total : above[0];
    for (Index index = first; index < end; index++) {
      Item item = itemAt(index);
      Total through = job.weigh(done + index, item);
      if (done + index > 0)
        through = job.combine(before, through);
      job.write(done + index, item, before, through);
      before = through;
    }
    if (done + end == job.count)
      job.finish(&before);
    else if (end == count)
      put(&handed->total, before);
  }

  __device__ void operator()(Index chunk) {
    Index first = chunk * chunkSize, end = first + chunkSize < count ? first + chunkSize : count;
    if (count == 0)
      job.finish(static_cast<const Total *>(nullptr));
    else if (goesUp)
      sumUp(chunk, first, end);
    else if (level)
      scanTotals(chunk, first, end);
    else
      scanItems(chunk, first, end);
  }
};

/// Scans `pass.level`, with the levels above it from `pass.above` on.
template <class Job> cudaError_t scanLevel(ScanPass<Job> pass, cudaStream_t stream) {
  Index chunks = pass.count > 0 ? chunksOf(pass.count, pass.chunkSize) : 1;
  cudaError_t error = cudaSuccess;
  pass.goesUp = true;
  if (chunks > 1 || (!pass.level && pass.count > 0))
    error = forEach(pass, chunks, stream);
  if (!error && chunks > 1)
    error = scanLevel<Job>({pass.job, nullptr, pass.above, pass.above + chunks, chunks}, stream);
  pass.goesUp = false;
  return error ? error : forEach(pass, chunks, stream);
}

/// Takes its storage as CUB's algorithms do: with none, it only says how many bytes it needs.
template <class Job>
cudaError_t scanInPasses(void *storage, size_t &bytes, const Job &job, cudaStream_t stream) {
  using Pass = ScanPass<Job>;
  auto sliceFrom = [&](Index done) {
    return job.count - done < Pass::sliceSize ? job.count - done : Pass::sliceSize;
  };
  size_t sizes[] = {Job::keepsItems ? sliceFrom(0) * sizeof(typename Job::Item) : 0,
                    nodesAbove(sliceFrom(0), Pass::chunkSize) * sizeof(typename Job::Total),
                    2 * sizeof(typename Pass::Handover)};
  void *parts[3] = {};
  cudaError_t error = divideStorage(storage, bytes, parts, sizes);
  if (error || !storage)
    return error;
  auto *handovers = static_cast<typename Pass::Handover *>(parts[2]);
  Index done = 0, slice = 0;
  do {
    error = scanLevel(Pass{job, static_cast<typename Job::Item *>(parts[0]), nullptr,
                           static_cast<typename Job::Total *>(parts[1]), sliceFrom(done), done,
                           handovers + slice % 2, handovers + (slice + 1) % 2},
                      stream);
    done = ++slice * Pass::sliceSize;
  } while (!error && done < job.count);
  return error;
}

/// Stands in for one of CUB's `Dispatch` classes, whose `Parameters` and count make a `Job`.
template <class Upstream, class Job, class Offset, class... Parameters> struct InPasses : Upstream {
  template <class... Tuning>
  static cudaError_t Dispatch(void *storage, size_t &bytes, Parameters... arguments, Offset count,
                              cudaStream_t stream, Tuning... tuning) {
    if (runsPtx())
      return Upstream::Dispatch(storage, bytes, arguments..., count, stream, tuning...);
    return scanInPasses(storage, bytes, Job{arguments..., Index(count)}, stream);
  }
};

/// Stands in for any other, with `Ours::run`, which takes the same arguments.
template <class Upstream, class Ours> struct StandIn : Upstream {
  template <class... Arguments>
  static cudaError_t Dispatch(void *storage, size_t &bytes, Arguments &&...arguments) {
    return runsPtx() ? Upstream::Dispatch(storage, bytes, arguments...)
                     : Ours::run(storage, bytes, arguments...);
  }
};

/// Whether the item at `index` is not equal to the one before it.
template <class Keys, class Equal>
__device__ bool startsRun(Keys &keys, Equal &equal, Index index, Index count) {
  if (index == 0 || index == count)
    return true;
  ValueOf<Keys> previous = keys[index - 1], key = keys[index];
  return !equal(previous, key);
}

} // namespace cccl
} // namespace cuport
