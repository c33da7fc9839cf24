// Which of the definitions that device code uses are still of use to host code.
#pragma once

#include "rewriters/port/text.h"

namespace cuport::port {

/// Whether the file is a `.cu` or a unit's own, as opposed to a header that others may include.
bool isSource(const std::string &path, const Translation &translation);

/// The names that the unit's host code mentions, other than in definitions that it does not use.
llvm::StringSet<> namesOnHost(const host::Unit &unit, const Translation &translation);

/// The macros that are defined inside the code that the unit's host code loses.
llvm::StringSet<> macrosInDeviceCode(const host::Unit &unit, const Translation &translation);

} // namespace cuport::port
