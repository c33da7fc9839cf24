// Numbers and strings in OpenCL C's syntax.
#pragma once

#include "rewriters/ir/type.h"

namespace cuport::opencl {

/// `spelling` is the user's digits, or empty. A type narrower than `int` is spelled as `int`.
std::string integerLiteral(uint64_t bits, const ir::Type &type, llvm::StringRef spelling = "");
std::string floatingLiteral(double value, const ir::Type &type, llvm::StringRef spelling = "");
std::string stringLiteral(llvm::StringRef bytes);

} // namespace cuport::opencl
