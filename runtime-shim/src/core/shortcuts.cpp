// Copies within the device become kernels, and those of pageable memory go by pinned memory.
#include "shortcuts.h"

#include "memory.h"
#include "service.h"

#include <algorithm>
#include <cstring>
#include <future>

namespace cuport::shim {
namespace {

constexpr size_t largestUnaligned = 4 << 10, largestSmall = 64 << 10, smallestInPieces = 8 << 20;
constexpr size_t pieceSize = 1 << 20, lanes = 4, outboxSize = 256 << 10;

/// Pinned memory, by size, that no thread is using.
struct Relays : std::map<size_t, AllocationRef> {};

template <class Use> void withRelay(Stream &stream, size_t size, Use use) {
  Device &device = *stream.device;
  AllocationRef relay = std::move(device.part<Relays>()[size]);
  if (!relay)
    relay = allocatePinned(device, size);
  stream.withHostMemory([&] { use(relay->host); });
  device.part<Relays>()[size] = relay;
  device.settle();
}

void readWhole(Stream &stream, char *to, cl_mem from, size_t offset, size_t size) {
  withRelay(stream, size <= largestSmall ? largestSmall : pieceSize, [&](char *relay) {
    CL(clEnqueueReadBuffer, stream.begin(), from, CL_FALSE, offset, size, relay, 0, nullptr,
       nullptr);
    stream.finish();
    std::memcpy(to, relay, size);
  });
}

/// Done with `from` at once. False if earlier writes still fill the outbox.
bool writeByOutbox(Stream &stream, cl_mem to, size_t offset, const char *from, size_t size) {
  AllocationRef &memory = stream.outbox.memory;
  size_t &used = stream.outbox.used;
  if (!memory)
    memory = allocatePinned(*stream.device, outboxSize);
  if (!stream.mayBeBusy())
    used = 0;
  if (size > outboxSize - used)
    return false;
  char *slot = memory->host + std::exchange(used, used + roundUp(size, 16));
  std::memcpy(slot, from, size);
  CL(clEnqueueWriteBuffer, stream.begin(), to, CL_FALSE, offset, size, slot, 0, nullptr, nullptr);
  return true;
}

/// As in CUDA, cudaMemcpy waits for earlier work, but not for a small write itself. False if
/// another stream could overtake the write.
bool writeAfterEarlierWork(Stream &stream, cl_mem to, size_t offset, const char *from,
                           size_t size) {
  Device &device = *stream.device;
  if (stream.kind != Stream::Kind::Legacy || stream.isLent || device.hasNonBlockingStreams)
    return false;
  auto hasOtherWork = [&](const auto &each) {
    return each->isLent || (each->mayBeBusy() && each->commandCount() != each->outbox.afterWrites);
  };
  if (std::any_of(device.streams.begin(), device.streams.end(), hasOtherWork))
    stream.synchronize();
  else
    device.settle();
  // Another thread may have queued work during the wait.
  bool isUnbroken = !hasOtherWork(&stream);
  if (!writeByOutbox(stream, to, offset, from, size))
    return false;
  if (isUnbroken)
    stream.outbox.afterWrites = stream.commandCount();
  return true;
}

/// A part of a large copy, and its place in the relay.
struct Piece {
  size_t at, size;
  char *relay;
};

/// One thread cannot copy as fast as the bus, so several take turns. Each has two places in the
/// relay, and works on one while the device works on the other. `start` queues a piece's transfer
/// and returns its event, and `end` follows that transfer.
template <class Start, class End> void inPieces(Stream &stream, size_t size, Start start, End end) {
  withRelay(stream, 2 * lanes * pieceSize, [&](char *relay) {
    auto piece = [&](size_t number) {
      size_t at = number * pieceSize;
      return Piece{at, std::min(pieceSize, size - at), relay + number % (2 * lanes) * pieceSize};
    };
    auto lane = [&](size_t number) {
      for (Owned<cl_event> next(start(piece(number))); next; number += lanes) {
        Owned<cl_event> current = std::move(next);
        if ((number + lanes) * pieceSize < size)
          next.reset(start(piece(number + lanes)));
        cl_event awaited = current.get();
        CL(clWaitForEvents, 1, &awaited);
        end(piece(number));
      }
    };
    stream.begin();
    stream.finish();
    // If a lane fails, this makes the stream drain before the relay goes.
    stream.begin();
    {
      Unlocked copying;
      std::vector<std::future<void>> others;
      for (size_t index = 1; index < lanes; index++)
        others.push_back(std::async(std::launch::async, lane, index));
      lane(0);
      for (std::future<void> &other : others)
        other.get();
    }
    stream.finish();
  });
}

void readInPieces(Stream &stream, char *to, cl_mem from, size_t offset, size_t size) {
  auto start = [&](Piece piece) {
    cl_event event = nullptr;
    CL(clEnqueueReadBuffer, stream.rawQueue(), from, CL_FALSE, offset + piece.at, piece.size,
       piece.relay, 0, nullptr, &event);
    return event;
  };
  inPieces(stream, size, start,
           [&](Piece piece) { std::memcpy(to + piece.at, piece.relay, piece.size); });
}

void writeInPieces(Stream &stream, cl_mem to, size_t offset, const char *from, size_t size) {
  auto start = [&](Piece piece) {
    std::memcpy(piece.relay, from + piece.at, piece.size);
    cl_event event = nullptr;
    CL(clEnqueueWriteBuffer, stream.rawQueue(), to, CL_FALSE, offset + piece.at, piece.size,
       piece.relay, 0, nullptr, &event);
    return event;
  };
  inPieces(stream, size, start, [](Piece) {});
}

bool suitsKernel(const char *to, const char *from, size_t size) {
  auto target = reinterpret_cast<uintptr_t>(to), source = reinterpret_cast<uintptr_t>(from);
  return std::max(target, source) - std::min(target, source) >= size &&
         ((target | source) % 16 == 0 || size <= largestUnaligned);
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

  auto writeSmall = blocking == Blocking::Yes ? writeAfterEarlierWork : writeByOutbox;
  if (target && source && suitsKernel(to, from, size))
    enqueueCopyKernel(stream, to, from, size);
  else if (!target && size <= pieceSize)
    readWhole(stream, to, source->buffer(), source->offsetOf(from), size);
  else if (!target && size >= smallestInPieces)
    readInPieces(stream, to, source->buffer(), source->offsetOf(from), size);
  else if (!source && size >= smallestInPieces)
    writeInPieces(stream, target->buffer(), target->offsetOf(to), from, size);
  else if (source || size > largestSmall || copy.isInGraph ||
           !writeSmall(stream, target->buffer(), target->offsetOf(to), from, size))
    return false;
  if (target)
    stream.flush();
  return true;
}

} // namespace cuport::shim
