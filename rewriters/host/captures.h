// The host fills in a lambda's captures and the device reads them, so both must see the same ones.
#pragma once

#include "rewriters/frontend/unit.h"

namespace cuport::host {

/// Reports each lambda in a kernel's arguments whose captures depend on `__CUDA_ARCH__`.
void compareCaptures(const frontend::Unit &forDevice, const frontend::Unit &forHost,
                     Diagnostics &diagnostics);

} // namespace cuport::host
