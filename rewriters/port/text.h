// Questions about the user's files as text, which hold in the branches that are not taken too.
#pragma once

#include "rewriters/host/translation.h"

#include "llvm/ADT/StringSet.h"

namespace cuport::port {

/// The text of each file, by its path in the port.
using Folder = std::map<std::string, std::string>;

/// The path in the port of one of the user's files.
using Placer = std::function<std::string(const std::string &)>;

llvm::StringSet<> wordsOf(llvm::StringRef text);

/// Whether a settled edit replaces the byte at `offset`.
bool isReplaced(const host::File &file, size_t offset);

/// Widens the settled edits that take lines out, so that they leave at most one blank line.
void closeGaps(host::File &file);

struct Extent {
  size_t begin, end;
};
/// With the rest of its lines and the comments just above, if it has those lines to itself.
Extent withComments(llvm::StringRef text, Extent extent);

/// The line by which the port's file `from` includes its file `to`.
std::string includeLine(const std::string &from, const std::string &to);
/// `x.cl` and ".checks.h" give `x.checks.h`.
std::string besides(const std::string &path, llvm::StringRef ending);

inline size_t programOf(size_t unit, const Translation &translation) {
  return translation.isLinked() ? 0 : unit;
}

} // namespace cuport::port
