// A second copy of a mirror on the device, which holds what the host has been told. The device
// compares the two far faster than the bus moves one, so only what changed is read back.
#pragma once

#include "../os/pages.h"
#include "model.h"

namespace cuport::shim {

/// None of these lets go of the lock.
class Snapshot {
public:
  /// Null if the allocation is too small to gain, or the device has no room to spare.
  static std::unique_ptr<Snapshot> of(Allocation &allocation);
  explicit Snapshot(Allocation &allocation);
  Snapshot(const Snapshot &) = delete;
  ~Snapshot();

  /// No queued work may write the allocation during either.
  void take(ByteRange range);
  /// Takes all that differs, and says where that was.
  std::vector<ByteRange> takeChanges();

  cl_mem buffer() const { return bytes.get(); }

private:
  Allocation &allocation;
  Owned<cl_mem> bytes, flags;
};

} // namespace cuport::shim
