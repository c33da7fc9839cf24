// The C++ that ties each stub and variable to its OpenCL program: see <cuport/table.h>.
#pragma once

#include "rewriters/device.h"
#include "rewriters/host/rewrite.h"

namespace cuport::host {

/// `bytes` as a C++ string literal on one line.
std::string quote(llvm::StringRef bytes);

/// Defines the `cuport::Program` called `name`. `source` is an expression for its OpenCL C.
std::string defineProgram(llvm::StringRef name, llvm::StringRef fileName, llvm::StringRef source,
                          const device::Program &program);

/// The entries for `entities`, which the unit numbered `unit` in `program` defines.
std::vector<std::string> entriesFor(llvm::ArrayRef<Entity> entities, unsigned unit,
                                    const device::Program &program);

/// The entries for the rest of `program`: the variables that none of `units` names, and the
/// addresses that variables start with.
std::vector<std::string> otherEntries(llvm::ArrayRef<Unit> units, const device::Program &program);

/// Registers `entries` for the program called `name`.
std::string defineTable(llvm::StringRef name, llvm::ArrayRef<std::string> entries);

} // namespace cuport::host
