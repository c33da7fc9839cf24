// The routines of NVIDIA's libraries, a call of which counts as a launch.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace cuport::verify {

/// The line that wraps a symbol with the macros of recorder/library_calls.h, or nothing if it
/// needs no wrapper.
std::string wrapperFor(llvm::StringRef symbol);

} // namespace cuport::verify
