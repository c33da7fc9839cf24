// The glossary's data files, and the small tables in them.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/GlobPattern.h"

#include <array>
#include <vector>

namespace cuport::terms {

/// The text of a file that is installed with cuport, which cannot go on without it.
std::string readInstalled(const llvm::Twine &path);

using Row = std::array<llvm::StringRef, 3>;

/// A row for each line, split at the first two bars. A line that starts with `#` is a comment.
std::vector<Row> rowsOf(llvm::StringRef table);

/// A pattern of names, as in the shell.
llvm::GlobPattern globOf(llvm::StringRef pattern);

} // namespace cuport::terms
