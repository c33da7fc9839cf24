// Finds the headers that `cuport check` was given no -I for.
#pragma once

#include "tool/support/source.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <mutex>

namespace cuport::tool {

/// What one file's parse found to be missing spares every later file that parse. Any thread may
/// use it.
class HeaderSearch {
public:
  /// `files` are the absolute paths of the tree. Without any, no folder is guessed.
  explicit HeaderSearch(llvm::ArrayRef<std::string> files);

  /// Notes that the compiler has no header `name`, and gives the folder nearest to the file
  /// `source` that has it: in the tree, or else in the project around it.
  std::optional<std::string> folderFor(llvm::StringRef name, llvm::StringRef source);

  struct Missing {
    std::string name;
    Location location;
  };
  /// Adds to `folders` those that `source` is known to need. Stops at a header that it includes
  /// under no condition and that is nowhere.
  std::optional<Missing> addKnownFolders(const Source &source, std::vector<std::string> &folders);

private:
  struct Include {
    std::string name;
    bool isAngled;
    Location location;
  };
  const std::vector<Include> &includesOf(const std::string &path);

  llvm::StringMap<std::vector<std::string>> pathsByName;
  std::recursive_mutex mutex;
  llvm::StringSet<> missing;
  std::map<std::string, std::vector<Include>> includes;
};

/// How many characters two paths start with in common.
size_t commonLength(llvm::StringRef a, llvm::StringRef b);

} // namespace cuport::tool
