// Keeps the most recently freed buffers, up to a small share of the device's memory.
#include "spares.h"

#include "service.h"

#include <algorithm>

namespace cuport::shim {
namespace {

/// NVIDIA's own rounding, so a small overrun is as harmless as under CUDA.
constexpr size_t sizeStep = 512;

struct Spares {
  /// The newest first.
  std::deque<std::pair<size_t, AddressedBuffer>> buffers;
  size_t bytes = 0;

  void shrinkTo(size_t mostBytes) {
    constexpr size_t mostBuffers = 64;
    for (; bytes > mostBytes || buffers.size() > mostBuffers; buffers.pop_back())
      bytes -= buffers.back().first;
  }
};

AddressedBuffer createAddressed(Device &device, size_t size) {
  Owned<cl_mem> buffer = createPlainBuffer(device, size, 0);
  char *address = addressOf(device, buffer.get());
  return {std::move(buffer), address};
}

} // namespace

AddressedBuffer takeBuffer(Device &device, size_t size) {
  auto &spares = device.part<Spares>();
  size = roundUp(size, sizeStep);
  auto found = std::find_if(spares.buffers.begin(), spares.buffers.end(),
                            [&](auto &spare) { return spare.first == size; });
  if (found != spares.buffers.end()) {
    AddressedBuffer buffer = std::move(found->second);
    spares.buffers.erase(found);
    spares.bytes -= size;
    return buffer;
  }
  size_t room = device.capacity() - device.allocatedBytes;
  spares.shrinkTo(room - std::min(room, size));
  try {
    return createAddressed(device, size);
  } catch (const Error &) {
    spares.shrinkTo(0);
    return createAddressed(device, size);
  }
}

void spareBuffer(Device &device, size_t size, AddressedBuffer buffer) {
  size_t mostBytes = device.hardware.memorySize / 64;
  size = roundUp(size, sizeStep);
  if (device.isClosed() || size > mostBytes)
    return;
  auto &spares = device.part<Spares>();
  spares.buffers.emplace_front(size, std::move(buffer));
  spares.bytes += size;
  spares.shrinkTo(mostBytes);
}

} // namespace cuport::shim
