// The host's side of the block through which kernels print, fail and allocate.
#pragma once

#include "stream.h"

namespace cuport::shim {

/// A device's limits, as cudaDeviceSetLimit gives them.
struct StateSizes {
  size_t log = 8 << 20, heap = 8 << 20;
};

StateSizes stateSizes(Device &device);
/// Fails once a kernel that may use what changes has run.
void resizeState(Device &device, StateSizes sizes);

/// The address of the block, for a kernel that is about to be queued.
char *useState(Stream &stream, Traits kernel);

/// A kernel that received the block may have printed or failed since it was last read.
bool stateIsUnread(Device &device);

/// Before a wait for the stream: queues the read that `readState` would then wait for again.
void readStateAhead(Stream &stream);

enum class Printing { Print, Discard };
/// Prints what kernels have printed, and fails if one of them did. It waits for no stream.
void readState(Device &device, Printing printing);

/// Lets the kernel queued before `end` use grid.sync, and keeps other work off the device.
class CooperativeGrid {
public:
  CooperativeGrid(Stream &stream, uint32_t blocks);
  void end();

private:
  Stream &stream;
};

} // namespace cuport::shim
