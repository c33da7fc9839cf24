// `cuport run --sanitize`: runs a program under Oclgrind, and reports its findings at CUDA lines.
#pragma once

#include "rewriters/device.h"

namespace cuport::tool {

/// Runs the program at `path`, whose device code is `programs`. `arguments` start with its name.
/// Returns its exit status, or 1 if that is 0 and there were findings.
int runSanitized(const std::string &path, llvm::ArrayRef<std::string> arguments,
                 llvm::ArrayRef<device::Program> programs);

} // namespace cuport::tool
