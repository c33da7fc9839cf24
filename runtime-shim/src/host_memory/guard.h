// Catches the host's writes to managed memory that kernels have, which would otherwise be lost.
#pragma once

#include "../core/memory.h"

namespace cuport::shim {

size_t pageSize();

/// While the allocation is on the device, its pages on the host are read-only. A write to one waits
/// for the device and brings the memory back. The allocation must own all of its pages.
void guardWhileAway(Allocation &allocation);

} // namespace cuport::shim
