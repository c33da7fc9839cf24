// Copies for which there is a quicker way than OpenCL's own calls, where kernels take addresses.
#pragma once

#include "work.h"

namespace cuport::shim {

/// Does a valid copy within the stream's device, or returns false if there is no better way for it.
bool copyQuickly(Stream &stream, const Copy &copy, Blocking blocking);

} // namespace cuport::shim
