// What keeps PoCL from miscompiling kernels with barriers. docs/warps.md lists the faults.
#pragma once

#include <string>

namespace cuport::shim {

/// Returns `source` with the same meaning and line numbers, and sets PoCL's switches to suit it.
std::string prepareForPocl(unsigned version, std::string source);

/// What to add to the build options for this kernel of `source`.
std::string poclOptions(unsigned version, std::string_view source, std::string_view kernel);

} // namespace cuport::shim
