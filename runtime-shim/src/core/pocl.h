// What keeps PoCL from miscompiling kernels with barriers. docs/warps.md lists the faults.
#pragma once

#include <string>

namespace cuport::shim {

/// Returns `source` with the same meaning and line numbers, and sets PoCL's switches to suit it.
std::string prepareForPocl(unsigned version, std::string source);

} // namespace cuport::shim
