// Which of a GPU's native_ functions may stand for CUDA's fast intrinsics.
#pragma once

#include "device.h"

namespace cuport::shim {

/// Build options that define CUPORT_NATIVE_name for each function that keeps within CUDA's error
/// bound, in a trial that runs at the first call. Denormals count unless the program `flushes`
/// them.
std::string nativeMathsOptions(Device &device, bool flushes);

} // namespace cuport::shim
