// The modules behind handles. These need the lock.
#pragma once

#include "../programs/module.h"
#include "call.h"

namespace cuport::shim {

/// Fails with CUDA_ERROR_NOT_FOUND.
Variable &variableIn(CUmodule module, const char *name);

} // namespace cuport::shim
