// Copies for which NVIDIA's driver has a quicker way than OpenCL's own calls.
#pragma once

#include "work.h"

namespace cuport::shim {

/// Does a valid copy within the stream's device, or returns false if there is no better way for it.
bool takeShortcut(Stream &stream, const Copy &copy, Blocking blocking);

} // namespace cuport::shim
