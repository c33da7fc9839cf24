// What `cuport check` finds out about each file of a source tree.
#pragma once

#include "tool/support/source.h"

#include "llvm/Support/JSON.h"

namespace cuport::tool {

struct Finding {
  /// What it is grouped by, as in "Thrust".
  std::string construct;
  std::string message;
  std::string file;
  uint64_t line = 0, column = 0;
};

constexpr const char *missingHeader = "a missing header";

struct Inspection {
  std::vector<Finding> blockers, nvidiaOnly;
  host::Linkage linkage;
  /// Where its headers were found without an -I.
  std::vector<std::string> guessedFolders = {};
};

/// JSON takes only UTF-8, and a path or message may be in any encoding.
std::string asUtf8(const std::string &text);
llvm::json::Value toJSON(const Finding &finding);
llvm::json::Value toJSON(const Inspection &inspection);
bool fromJSON(const llvm::json::Value &value, Finding &finding, llvm::json::Path path);
bool fromJSON(const llvm::json::Value &value, Inspection &inspection, llvm::json::Path path);

/// Translates `sources` as one program in this process, and writes nothing.
Inspection inspect(llvm::ArrayRef<Source> sources);

struct Tree {
  std::vector<Source> sources;
  /// Absolute paths of all the files in it.
  std::vector<std::string> files;
  /// The options that give another process the same flags for each source.
  std::vector<std::string> options;
};

/// Inspects each source in a process of its own, so that none can stop the rest. It finds missing
/// headers and device functions elsewhere in the tree.
std::vector<Inspection> inspectTree(const Tree &tree, unsigned jobs);

/// The option by which `inspectTree` has `cuport check` call `inspect` on one or more files.
constexpr const char *workerOption = "--inspect";

} // namespace cuport::tool
