// Keeps `#include` lines working in a copy of the user's files.
#pragma once

#include "rewriters/host/rewrite.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cuport::host {

struct IncludeLine {
  /// Where `name` starts, after its quote or angle bracket.
  size_t offset;
  llvm::StringRef name;
  bool isAngled;
};

/// Every `#include` in `text` that spells out a name, whichever way its conditions would fall.
std::vector<IncludeLine> includeLines(llvm::StringRef text);

/// Adds the files that `files` include from beside them or from the absolute `folders`, and so on.
/// Another compiler or another setting may take a branch that the parse did not.
void followIncludes(Files &files, llvm::ArrayRef<std::string> folders);

/// Edits each `#include` that would miss its file once every path is moved to `place(path)`.
void redirectIncludes(Files &files, llvm::ArrayRef<std::string> folders,
                      llvm::function_ref<std::string(llvm::StringRef)> place);

} // namespace cuport::host
