// Tells the program's observer, if it has one, what happens to memory.
#pragma once

#include "allocation.h"

#include <cuport/observer.h>

namespace cuport::shim {

Observer *observer();

/// Each lets go of the lock if there is an observer.
void announce(const Allocation &allocation);
void announceRelease(void *pointer);
void announceReleaseOfAll(const Device &device);

} // namespace cuport::shim
