// Times for events and launches where a profiling queue would slow every launch.
#pragma once

#include "stream.h"

namespace cuport::shim {

/// A word of pinned memory, into which a kernel writes the time in nanoseconds.
using Stamp = std::shared_ptr<volatile uint64_t>;

/// The word is used again once the last reference is gone.
Stamp takeStamp(Device &device);
/// Holds on to a stamp until it is written.
void keepStamp(Device &device, Marker written, const Stamp &stamp);

} // namespace cuport::shim
