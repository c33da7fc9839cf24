// The host's side of the block through which kernels print, fail and allocate.
#pragma once

#include "module.h"

namespace cuport::shim {

/// A device's limits, as cudaDeviceSetLimit gives them.
struct StateSizes {
  size_t log = 8 << 20, heap = 8 << 20;
};

StateSizes stateSizes(Device &device);
/// Fails once a kernel that may allocate has run.
void resizeState(Device &device, StateSizes sizes);

/// The block, made on first use.
Allocation &stateOf(Device &device);
/// A kernel that receives the block is about to be queued.
void noteStateUser(Stream &stream, const Module &module);

/// No kernel that receives the block is running.
bool stateIsQuiet(Device &device);

enum class Printing { Print, Discard };
/// Waits for those kernels, prints what they printed, and fails if one of them did.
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
