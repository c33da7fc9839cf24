// Copies within the device become kernels, and those of pageable memory go by pinned memory.
#include "staged_copy.h"

#include "../memory/service.h"
#include "../memory/staging.h"
#include "queues.h"

#include <algorithm>
#include <cstring>

namespace cuport::shim {
namespace {

constexpr size_t largestUnaligned = 4 << 10, largestSmall = 64 << 10, smallestInPieces = 8 << 20;
constexpr size_t pieceSize = Staging::piece, lanes = Staging::largest / pieceSize / 2;
constexpr size_t smallWritesSize = 256 << 10;

template <class Use> void withStaging(Stream &stream, size_t size, Use use) {
  {
    Staging staging(*stream.device, size);
    stream.withHostMemory([&] { use(staging.bytes()); });
  }
  settle(*stream.device);
}

void readWhole(Stream &stream, char *to, cl_mem from, size_t offset, size_t size) {
  withStaging(stream, size <= largestSmall ? largestSmall : pieceSize, [&](char *staged) {
    CL(clEnqueueReadBuffer, stream.begin(), from, CL_FALSE, offset, size, staged, 0, nullptr,
       nullptr);
    stream.finish();
    std::memcpy(to, staged, size);
  });
}

/// Done with `from` at once. False if earlier writes still fill the stream's pinned memory.
bool writeSmall(Stream &stream, cl_mem to, size_t offset, const char *from, size_t size) {
  AllocationRef &memory = stream.smallWrites.memory;
  size_t &used = stream.smallWrites.used;
  if (!memory)
    memory = allocatePinned(*stream.device, smallWritesSize);
  if (!stream.mayBeBusy())
    used = 0;
  if (size > smallWritesSize - used)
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
  if (stream.kind != Stream::Kind::Legacy || stream.isLent || queuesOf(device).hasNonBlocking)
    return false;
  auto hasOtherWork = [&](const auto &each) {
    return each->isLent ||
           (each->mayBeBusy() && each->commandCount() != each->smallWrites.afterWrites);
  };
  if (std::any_of(queuesOf(device).streams.begin(), queuesOf(device).streams.end(), hasOtherWork))
    stream.synchronize();
  else
    settle(device);
  // Another thread may have queued work during the wait.
  bool isUnbroken = !hasOtherWork(&stream);
  if (!writeSmall(stream, to, offset, from, size))
    return false;
  if (isUnbroken)
    stream.smallWrites.afterWrites = stream.commandCount();
  return true;
}

/// A part of a large copy, and its place in the staging memory.
struct Piece {
  size_t at, size;
  char *staged;
};

/// One thread cannot copy as fast as the bus, so several take turns. Each has two places in the
/// staging memory, and works on one while the device works on the other. `transfer` queues a
/// piece's transfer with an event, between that piece's `before` and `after`.
template <class Before, class Transfer, class After>
void inPieces(Stream &stream, size_t size, Before before, Transfer transfer, After after) {
  withStaging(stream, Staging::largest, [&](char *staged) {
    auto piece = [&](size_t number) {
      size_t at = number * pieceSize;
      return Piece{at, std::min(pieceSize, size - at), staged + number % (2 * lanes) * pieceSize};
    };
    LaneTurns turns;
    auto start = [&](size_t number) {
      cl_event event = nullptr;
      before(piece(number));
      turns.take([&] { transfer(piece(number), &event); });
      return event;
    };
    auto lane = [&](size_t number) {
      for (Owned<cl_event> next(start(number)); next; number += lanes) {
        Owned<cl_event> current = std::move(next);
        if ((number + lanes) * pieceSize < size)
          next.reset(start(number + lanes));
        turns.take([&] {
          cl_event awaited = current.get();
          CL(clWaitForEvents, 1, &awaited);
          current.reset();
        });
        after(piece(number));
      }
    };
    stream.begin();
    stream.finish();
    // If a lane fails, this makes the stream drain before the staging memory goes.
    stream.begin();
    {
      Unlocked copying;
      runLanes(lanes, lane);
    }
    stream.finish();
  });
}

void readInPieces(Stream &stream, char *to, cl_mem from, size_t offset, size_t size) {
  auto read = [&](Piece piece, cl_event *event) {
    CL(clEnqueueReadBuffer, stream.rawQueue(), from, CL_FALSE, offset + piece.at, piece.size,
       piece.staged, 0, nullptr, event);
  };
  auto unstage = [&](Piece piece) { std::memcpy(to + piece.at, piece.staged, piece.size); };
  inPieces(stream, size, [](Piece) {}, read, unstage);
}

void writeInPieces(Stream &stream, cl_mem to, size_t offset, const char *from, size_t size) {
  auto stage = [&](Piece piece) { std::memcpy(piece.staged, from + piece.at, piece.size); };
  auto write = [&](Piece piece, cl_event *event) {
    CL(clEnqueueWriteBuffer, stream.rawQueue(), to, CL_FALSE, offset + piece.at, piece.size,
       piece.staged, 0, nullptr, event);
  };
  inPieces(stream, size, stage, write, [](Piece) {});
}

bool suitsKernel(const char *to, const char *from, size_t size) {
  auto target = reinterpret_cast<uintptr_t>(to), source = reinterpret_cast<uintptr_t>(from);
  return std::max(target, source) - std::min(target, source) >= size &&
         ((target | source) % 16 == 0 || size <= largestUnaligned);
}

} // namespace

bool copyQuickly(Stream &stream, const Copy &copy, Blocking blocking) {
  size_t size = copy.extent.width;
  if (memoryOf(*stream.device)->pointers != Pointers::Addresses || size != copy.extent.volume())
    return false;
  char *to = copy.to.start, *from = copy.from.start;
  AllocationRef target = findAllocation(to), source = findAllocation(from);
  if ((target && target->host) || (source && source->host))
    return false;

  auto write = blocking == Blocking::Yes ? writeAfterEarlierWork : writeSmall;
  if (target && source && suitsKernel(to, from, size))
    enqueueCopyKernel(*stream.device, stream.begin(), to, from, size);
  else if (!target && size <= pieceSize)
    readWhole(stream, to, source->buffer(), source->offsetOf(from), size);
  else if (!target && size >= smallestInPieces)
    readInPieces(stream, to, source->buffer(), source->offsetOf(from), size);
  else if (!source && size >= smallestInPieces)
    writeInPieces(stream, target->buffer(), target->offsetOf(to), from, size);
  else if (source || size > largestSmall || copy.isInGraph ||
           !write(stream, target->buffer(), target->offsetOf(to), from, size))
    return false;
  if (target)
    stream.flush();
  return true;
}

} // namespace cuport::shim
