// Clang's AST to the IR.
#pragma once

#include "rewriters/ir/ir.h"

namespace cuport::lower {

/// Adds the kernels and device variables of `units` to `module`, with all that they reach, and
/// removes C++ on the way. The module is of no use if an error was reported.
void lower(const UnitSource &units, ir::Module &module, Diagnostics &diagnostics, bool isForPeople);

} // namespace cuport::lower
