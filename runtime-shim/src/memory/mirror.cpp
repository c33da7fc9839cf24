// Moves changes between the copies of a mirror, a piece at a time.
#include "mirror.h"

#include "service.h"
#include "staging.h"

#include <algorithm>
#include <cstring>

#if defined(__x86_64__) && defined(__linux__)
#include <immintrin.h>
#endif

namespace cuport::shim {
namespace {

#if defined(__x86_64__) && defined(__linux__)
/// Returns how many bytes it dealt with.
__attribute__((target("avx512bw"))) size_t mergeVectors(char *to, const char *now,
                                                        const char *before, size_t size) {
  size_t at = 0;
  for (; at + sizeof(__m512i) <= size; at += sizeof(__m512i)) {
    __m512i fresh = _mm512_loadu_si512(now + at);
    _mm512_mask_storeu_epi8(to + at,
                            _mm512_cmpneq_epi8_mask(fresh, _mm512_loadu_si512(before + at)), fresh);
  }
  return at;
}
#endif

/// Stores no byte that is as it was, since another thread may be writing it.
void mergeChanges(char *to, const char *now, const char *before, size_t size) {
  size_t at = 0;
#if defined(__x86_64__) && defined(__linux__)
  if (__builtin_cpu_supports("avx512bw"))
    at = mergeVectors(to, now, before, size);
#endif
  char unchanged = 0;
  for (; at < size; at++)
    *(now[at] != before[at] ? to + at : &unchanged) = now[at];
}

/// Calls `visit(at, size, scratch)` for the pieces of `range`. One thread cannot compare as fast as
/// the bus copies, so several take turns.
template <class Visit> void forEachPiece(Device &device, ByteRange range, Visit visit) {
  constexpr size_t largestUnpinned = 16 << 10;
  const size_t size = range.end - range.begin;
  if (size <= largestUnpinned) {
    char scratch[largestUnpinned];
    return visit(range.begin, size, scratch);
  }
  Staging staging(device, Staging::largest);
  const size_t lanes = std::min(Staging::largest / Staging::piece, size / Staging::piece + 1);
  auto lane = [&](size_t number) {
    for (size_t at = range.begin + number * Staging::piece; at < range.end;
         at += lanes * Staging::piece)
      visit(at, std::min(Staging::piece, range.end - at),
            staging.bytes() + number * Staging::piece);
  };
  runLanes(lanes, lane);
}

} // namespace

Mirror::Mirror(Allocation &allocation, bool ownsPages)
    : allocation(allocation), watch(allocation.host, allocation.size, ownsPages) {}

void Mirror::overwrite(ByteRange range) {
  cl_command_queue queue = allocation.device->serviceQueue();
  cl_mem buffer = allocation.buffer();
  LaneTurns turns;
  bool hasSent = false;
  forEachPiece(*allocation.device, range, [&](size_t at, size_t size, char *scratch) {
    if (hasAgreed && std::memcmp(allocation.host + at, &agreed[at], size) == 0)
      return;
    std::memcpy(scratch, allocation.host + at, size);
    turns.take([&] {
      CL(clEnqueueWriteBuffer, queue, buffer, CL_TRUE, at, size, scratch, 0, nullptr, nullptr);
      hasSent = true;
    });
    std::memcpy(&agreed[at], scratch, size);
  });
  hostHasWritten |= hasSent;
  if (hasSent && snapshot)
    snapshot->take(range);
}

// As in CUDA, the host's write takes effect at once, whatever is queued.
void Mirror::patch(ByteRange range) {
  for (size_t at = range.begin; at < range.end; at += Staging::piece) {
    size_t size = std::min(Staging::piece, range.end - at);
    if (std::memcmp(allocation.host + at, &agreed[at], size) == 0)
      continue;
    std::string nowAndBefore(allocation.host + at, size);
    nowAndBefore.append(&agreed[at], size);
    patchNow(*allocation.device, allocation.buffer(), at, nowAndBefore);
    if (snapshot)
      patchNow(*allocation.device, snapshot->buffer(), at, nowAndBefore);
    hostHasWritten = true;
    nowAndBefore.copy(&agreed[at], size);
  }
}

void Mirror::copyToDevice(bool deviceMayWrite) {
  if (!agreed)
    agreed.reset(new char[allocation.size]);
  try {
    for (ByteRange range : watch.takeWritten())
      mayHaveChanged ? patch(range) : overwrite(range);
  } catch (...) {
    watch.stop();
    dropSnapshot();
    throw;
  }
  if (!hasAgreed && !allocation.isReadOnly)
    snapshot = Snapshot::of(allocation);
  hasAgreed = isInUse = true;
  mayHaveChanged |= deviceMayWrite && !allocation.isReadOnly;
}

void Mirror::fetch(ByteRange range) {
  cl_mem buffer = allocation.buffer();
  cl_command_queue queue = allocation.device->serviceQueue();
  LaneTurns turns;
  forEachPiece(*allocation.device, range, [&](size_t at, size_t size, char *now) {
    turns.take([&] {
      CL(clEnqueueReadBuffer, queue, buffer, CL_TRUE, at, size, now, 0, nullptr, nullptr);
    });
    constexpr size_t run = 4096;
    for (size_t done = 0; done < size; done += run, at += run) {
      size_t count = std::min(run, size - done);
      if (std::memcmp(now + done, &agreed[at], count) == 0)
        continue;
      mergeChanges(allocation.host + at, now + done, &agreed[at], count);
      std::memcpy(&agreed[at], now + done, count);
    }
  });
}

std::vector<ByteRange> Mirror::findChanges(bool deviceIsIdle) {
  if (!mayHaveChanged)
    return {};
  // The comparison is a kernel, and one that is running may hold the whole device.
  if (snapshot && deviceIsIdle) {
    std::vector<ByteRange> changes = snapshot->takeChanges();
    if (!std::exchange(snapshotIsBehind, false))
      return changes;
  }
  snapshotIsBehind = !deviceIsIdle;
  return {{0, allocation.size}};
}

void Mirror::copyToHost(bool deviceIsIdle) try {
  const std::vector<ByteRange> changes = findChanges(deviceIsIdle);
  // A watched page is slow to write, and a host that has just written is likely to again. A driver
  // may write pinned pages unseen.
  if (!changes.empty() || (deviceIsIdle && (hostHasWritten || !allocation.svm)))
    watch.stop();
  for (ByteRange range : changes)
    fetch(range);
  if (deviceIsIdle)
    isInUse = mayHaveChanged = hostHasWritten = false;
} catch (...) {
  dropSnapshot();
  throw;
}

} // namespace cuport::shim
