// Pages of the host's that a driver gives. It pins or maps each, which takes ten times as long as
// clearing it, so some that were freed are kept.
#pragma once

#include "model.h"

namespace cuport::shim {

/// Both give zeros if the driver does, and may not outlive the device.
std::shared_ptr<void> takePinnedPages(Device &device, size_t bytes);
/// Coarse-grained, and only for a driver whose host pages need no map.
std::shared_ptr<void> takeSvmPages(Device &device, size_t bytes);

} // namespace cuport::shim
