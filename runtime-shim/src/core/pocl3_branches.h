// Keeps the control flow around barriers in a shape that PoCL 3 compiles correctly.
#pragma once

#include <string>

namespace cuport::shim {

/// All work-items must enter and leave each statement that holds a barrier, as in a port they do.
std::string sealBranches(std::string_view source);

/// Whether the kernel, or a function that it calls, has a barrier inside an `if` or a `switch`.
bool hasBarrierInBranch(std::string_view source, std::string_view kernel);

} // namespace cuport::shim
