// Memory of which the host and the device each have a copy. A third copy holds what both last
// agreed on, so that each side is given only the bytes that the other changed, and no write is
// lost.
#pragma once

#include "snapshot.h"

namespace cuport::shim {

/// Neither way waits for a stream or lets go of the lock.
class Mirror {
public:
  Mirror(Allocation &allocation, bool ownsPages);

  /// Readies the device's copy, which must exist, for work that is queued next.
  void copyToDevice(bool deviceMayWrite);
  /// Queued work may go on meanwhile; what it changes later comes with the next call.
  void copyToHost(bool deviceIsIdle);

  void dropSnapshot() { snapshot = nullptr; }

  /// Queued work may use the device's copy.
  bool isOnDevice() const { return isInUse; }
  /// A queued copy may use the host's.
  bool isBusyOnHost = false;

private:
  void overwrite(ByteRange range);
  void patch(ByteRange range);
  std::vector<ByteRange> findChanges(bool deviceIsIdle);
  void fetch(ByteRange range);

  Allocation &allocation;
  WriteWatch watch;
  std::unique_ptr<char[]> agreed;
  /// If there is one, it equals `agreed`, unless the host has fetched without it.
  std::unique_ptr<Snapshot> snapshot;
  bool snapshotIsBehind = false;
  bool hasAgreed = false, isInUse = false, mayHaveChanged = false;
  /// Since the device was last idle.
  bool hostHasWritten = false;
};

} // namespace cuport::shim
