// IR types in OpenCL C's syntax.
#pragma once

#include "rewriters/ir/ir.h"

namespace cuport::opencl {

/// OpenCL leaves the size of `bool` open, so one whose bytes can be seen is a `uchar`.
enum class Bools : uint8_t { AsBool, AsBytes };

/// Declares `name` as an object of `type` that lives in `space`. With no name, spells the type.
std::string declarator(const ir::Type &type, llvm::StringRef name = "",
                       ir::Space space = ir::Space::Private, Bools bools = Bools::AsBool);

std::string alignmentAttribute(uint64_t alignment);

} // namespace cuport::opencl
