// The two ways in which the driver API takes a kernel's arguments.
#pragma once

#include "../programs/module.h"
#include "call.h"

namespace cuport::shim {

/// Where the bytes of each argument are: in `listed`, or in the buffer that `extra` names, and then
/// `found` holds the result.
void **argumentsFrom(const Kernel &kernel, void **listed, void **extra, std::vector<void *> &found);

} // namespace cuport::shim
