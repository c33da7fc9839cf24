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
  /// Programs link some in case there are several GPUs. Then only calls that queue work are
  /// refused, when they run, and with this code.
  const char *failure = nullptr;
};

/// Null if there is none.
const Library *libraryWithHeader(llvm::StringRef header);
const Library *libraryDeclaring(llvm::StringRef name);

} // namespace cuport::frontend
