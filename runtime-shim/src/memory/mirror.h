// Memory of which the host and the device each have a copy. A third copy holds what both last
// agreed on, so that each side is given only the bytes that the other changed, and no write is
// lost.
#pragma once

#include "../os/pages.h"

#include <memory>

namespace cuport::shim {

struct Allocation;

/// Neither way waits for a stream or lets go of the lock.
class Mirror {
public:
  Mirror(Allocation &allocation, bool ownsPages);

  /// Readies the device's copy, which must exist, for work that is queued next.
  void copyToDevice(bool deviceMayWrite);
  /// Queued work may go on meanwhile; what it changes later comes with the next call.
  void copyToHost(bool deviceIsIdle);

  /// Queued work may use the device's copy.
  bool isOnDevice() const { return isInUse; }
  /// A queued copy may use the host's.
  bool isBusyOnHost = false;

private:
  void overwrite(ByteRange range);
  void patch(ByteRange range);

  Allocation &allocation;
  WriteWatch watch;
  std::unique_ptr<char[]> agreed;
  bool hasAgreed = false, isInUse = false, mayHaveChanged = false;
};

} // namespace cuport::shim
