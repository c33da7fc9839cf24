// Pinned memory through which the shim moves bytes that lie in pageable memory.
#pragma once

#include "index.h"

#include <future>
#include <mutex>

namespace cuport::shim {

/// Has the memory to itself while it lives, and then leaves it for the next of its size.
class Staging {
public:
  /// Large copies move in pieces, several at a time.
  static constexpr size_t piece = 1 << 20, largest = 8 * piece;

  Staging(Device &device, size_t size) : memory(std::move(device.part<Unused>()[size])) {
    if (!memory)
      memory = allocatePinned(device, size);
  }
  Staging(const Staging &) = delete;
  ~Staging() {
    if (!memory->device->isClosed())
      memory->device->part<Unused>()[memory->size] = memory;
  }

  char *bytes() const { return memory->host; }

private:
  struct Unused : std::map<size_t, AllocationRef> {};

  AllocationRef memory;
};

/// Lanes call the driver through this, one at a time. Once threads have met inside NVIDIA's, each
/// later launch of the process takes half as long again.
class LaneTurns {
public:
  template <class Call> void take(Call call) {
    std::lock_guard<std::mutex> held(mutex);
    call();
  }

private:
  std::mutex mutex;
};

/// Calls `lane` with each number below `count`, side by side, and 0 on this thread.
template <class Lane> void runLanes(size_t count, Lane lane) {
  std::vector<std::future<void>> others;
  for (size_t number = 1; number < count; number++)
    others.push_back(std::async(std::launch::async, lane, number));
  lane(0);
  for (std::future<void> &other : others)
    other.get();
}

} // namespace cuport::shim
