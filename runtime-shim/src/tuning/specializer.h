// Builds a busy kernel again for what all its launches have had in common, and keeps the quicker.
#pragma once

#include "../queues/launch.h"

namespace cuport::shim {

/// Queues the launch with `general`, or with a variant that gives the same bits.
void launchQuickest(Stream &stream, const Launch &launch, BuiltKernel &general);

/// Keeps for a later run what the finished launches have shown. It waits for nothing.
void rememberTimes(Device &device);

} // namespace cuport::shim
