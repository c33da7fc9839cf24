// Small copies and copies within the device become kernels, and large reads go by pinned memory.
#include "shortcuts.h"

#include "memory.h"
#include "service.h"

#include <algorithm>
#include <cstring>

namespace cuport::shim {
namespace {

constexpr size_t largestByKernel = 4 << 10, smallestByPieces = 4 << 20;
constexpr size_t pieceSize = 1 << 20, pieces = 4;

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

/// The host copies each piece out of the relay while the next ones arrive.
void readByPieces(Stream &stream, char *to, cl_mem from, size_t offset, size_t size) {
  withRelay(stream, pieces * pieceSize, [&](char *relay) {
    auto slot = [&](size_t at) { return relay + at % (pieces * pieceSize); };
    auto length = [&](size_t at) { return std::min(pieceSize, size - at); };
    std::deque<Marker> arrivals;
    for (size_t asked = 0, taken = 0; taken < size; taken += pieceSize) {
      for (; asked < size && arrivals.size() < pieces; asked += pieceSize) {
        cl_event event = nullptr;
        CL(clEnqueueReadBuffer, stream.begin(), from, CL_FALSE, offset + asked, length(asked),
           slot(asked), 0, nullptr, &event);
        arrivals.push_back(own(event));
      }
      stream.flush();
      stream.device->await(arrivals.front());
      arrivals.pop_front();
      Unlocked copying;
      std::memcpy(to + taken, slot(taken), length(taken));
    }
  });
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
  else if (!target && size >= smallestByPieces)
    readByPieces(stream, to, source->buffer(), source->offsetOf(from), size);
  else
    return false;
  if (target)
    stream.flush();
  return true;
}

} // namespace cuport::shim
