// The parts of the CUDA toolkit that cuport does not supply.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cuport::frontend {

struct Library {
  const char *name;
  /// Regular expressions for its headers, and for the names that they declare.
  const char *headers;
  const char *names;
  const char *wayOut;
};

/// Null if there is none.
const Library *libraryWithHeader(llvm::StringRef header);
const Library *libraryDeclaring(llvm::StringRef name);

} // namespace cuport::frontend
