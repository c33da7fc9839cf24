// The C++ that ties each stub and variable to its OpenCL program: see <cuport/table.h>.
#pragma once

#include "rewriters/device.h"
#include "rewriters/host/rewrite.h"

namespace cuport::host {

/// `bytes` as a C++ string literal on one line.
std::string quote(llvm::StringRef bytes);

/// The records of `program`, whose variables may start as their copies in `units` do.
std::string recordsOf(const device::Program &program, llvm::ArrayRef<Unit> units, Style style);

/// The same for a port's own .cl file.
std::string portRecordsOf(const device::Program &program, llvm::ArrayRef<Unit> units);

/// Defines the `cuport::Program` called `name`. `source` and `records` are expressions.
std::string defineProgram(llvm::StringRef name, llvm::StringRef fileName, llvm::StringRef source,
                          llvm::StringRef records);

/// The entries for `entities`, which the unit numbered `unit` in `program` defines.
std::vector<std::string> entriesFor(llvm::ArrayRef<Entity> entities, unsigned unit,
                                    const device::Program &program);

/// Registers `entries` for the program called `name`.
std::string defineTable(llvm::StringRef name, llvm::ArrayRef<std::string> entries);

} // namespace cuport::host
