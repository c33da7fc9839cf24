// Small copies and copies within the device become kernels, and large ones go by pinned memory.
#include "shortcuts.h"

#include "memory.h"
#include "service.h"

#include <algorithm>
#include <cstring>
#include <future>

namespace cuport::shim {
namespace {

constexpr size_t largestByKernel = 4 << 10, smallestInPieces = 8 << 20;
constexpr size_t pieceSize = 1 << 20, lanes = 4;

/// Pinned memory, by size, that no thread is using.
struct Relays : std::map<size_t, AllocationRef> {};

template <class Use> void withRelay(Stream &stream, size_t size, Use use) {
  Device &device = *stream.device;
  AllocationRef relay = std::move(device.part<Relays>()[size]);
  if (!relay) {
    relay = std::make_shared<Allocation>(device, Allocation::Kind::Internal, size);
    relay->createPinned();
  }
  stream.withHostMemory([&] { use(relay->host); });
  device.part<Relays>()[size] = relay;
  device.settle();
}

void readByKernel(Stream &stream, char *to, const char *from, size_t size) {
  withRelay(stream, largestByKernel, [&](char *relay) {
    enqueueCopyKernel(stream, relay, from, size);
    stream.finish();
    std::memcpy(to, relay, size);
  });
}

/// One thread cannot copy as fast as the bus, so several take turns, each with its own piece of
/// the relay. `move` is given that piece, an offset and a length.
template <class Move> void inPieces(Stream &stream, size_t size, Move move) {
  withRelay(stream, lanes * pieceSize, [&](char *relay) {
    auto lane = [&](size_t index) {
      for (size_t at = index * pieceSize; at < size; at += lanes * pieceSize)
        move(relay + index * pieceSize, at, std::min(pieceSize, size - at));
    };
    stream.begin();
    stream.finish();
    Unlocked copying;
    std::vector<std::future<void>> others;
    for (size_t index = 1; index < lanes; index++)
      others.push_back(std::async(std::launch::async, lane, index));
    lane(0);
    for (std::future<void> &other : others)
      other.get();
  });
}

void readInPieces(Stream &stream, char *to, cl_mem from, size_t offset, size_t size) {
  inPieces(stream, size, [&](char *piece, size_t at, size_t length) {
    CL(clEnqueueReadBuffer, stream.rawQueue(), from, CL_TRUE, offset + at, length, piece, 0,
       nullptr, nullptr);
    std::memcpy(to + at, piece, length);
  });
}

void writeInPieces(Stream &stream, cl_mem to, size_t offset, const char *from, size_t size) {
  inPieces(stream, size, [&](char *piece, size_t at, size_t length) {
    std::memcpy(piece, from + at, length);
    CL(clEnqueueWriteBuffer, stream.rawQueue(), to, CL_TRUE, offset + at, length, piece, 0, nullptr,
       nullptr);
  });
  // A blocking write promises only that its source is free again.
  stream.begin();
  stream.finish();
}

bool suitsKernel(const char *to, const char *from, size_t size) {
  auto target = reinterpret_cast<uintptr_t>(to), source = reinterpret_cast<uintptr_t>(from);
  return std::max(target, source) - std::min(target, source) >= size &&
         ((target | source) % 16 == 0 || size <= largestByKernel);
}

} // namespace

bool takeShortcut(Stream &stream, const Copy &copy, Blocking blocking) {
  size_t size = copy.extent.width;
  if (stream.device->memoryModel != MemoryModel::Addresses || size != copy.extent.volume())
    return false;
  char *to = copy.to.start, *from = copy.from.start;
  AllocationRef target = findAllocation(to), source = findAllocation(from);
  if ((target && target->host) || (source && source->host))
    return false;

  // CUDA's small writes also return before they are done. Here that is kept for when nothing could
  // tell: no stream can overtake the write, and the host is not waiting for output or shared
  // memory.
  const Device &device = *stream.device;
  bool mayReturnEarly =
      blocking == Blocking::No ||
      (!device.hasNonBlockingStreams && !device.stateIsUnread && device.migrating.empty());
  if (target && source && suitsKernel(to, from, size))
    enqueueCopyKernel(stream, to, from, size);
  else if (!source && size <= largestPut && mayReturnEarly && !copy.isInGraph)
    enqueuePutKernel(stream, to, from, size);
  else if (!target && size <= largestByKernel)
    readByKernel(stream, to, from, size);
  else if (!target && size >= smallestInPieces)
    readInPieces(stream, to, source->buffer(), source->offsetOf(from), size);
  else if (!source && size >= smallestInPieces)
    writeInPieces(stream, target->buffer(), target->offsetOf(to), from, size);
  else
    return false;
  if (target)
    stream.flush();
  return true;
}

} // namespace cuport::shim
