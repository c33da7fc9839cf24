// The names that a port must not use for its own purposes.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cuport::opencl {

/// A keyword, type or macro of some version of OpenCL C, or of C.
bool isKeyword(llvm::StringRef name);

/// A keyword or a built-in function.
bool isReserved(llvm::StringRef name);

/// Those, and the words that we print after a `.`, in an attribute or in a pragma.
bool isReservedForMacros(llvm::StringRef name);

/// Drivers, extensions or our helpers may define any name that starts like this one.
bool hasReservedPrefix(llvm::StringRef name);

} // namespace cuport::opencl
