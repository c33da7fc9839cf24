// The host compiler, and how it finds the shim.
#pragma once

#include "tool/support/flags.h"

namespace cuport::tool {

/// Our headers and the host compiler's. Returns nothing once it has printed an error.
std::optional<frontend::Headers> findHeaders(const Flags &flags);

/// Whether every input is a file. Prints an error if not, or if there is none.
bool checkInputs(const Flags &flags);

} // namespace cuport::tool
