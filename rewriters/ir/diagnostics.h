// Places in the user's source, and the messages that point at them.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

#include <string>
#include <vector>

namespace cuport {

/// A place in a source file. Lines and columns count from 1; line 0 is nowhere.
struct Location {
  /// Made by `internPath`, so a location outlives the parse that it came from.
  llvm::StringRef file;
  unsigned line = 0;
  unsigned column = 0;

  explicit operator bool() const { return line != 0; }
  bool operator==(const Location &) const = default;
};

/// A copy of `path` that lives as long as the process.
llvm::StringRef internPath(llvm::StringRef path);

enum class Severity { Error, Warning, Note };

struct Diagnostic {
  Severity severity;
  Location location;
  std::string message;
  /// Empty, or the short name of what cannot be ported, by which `cuport check` groups errors.
  std::string construct;
};

/// Collects what is wrong with the user's program. A repeated message is kept once.
class Diagnostics {
public:
  /// The `construct` of an error that is no fault of the user's.
  static constexpr const char *bug = "a failure of cuport itself";
  /// Gives the text of a file that is not on disk, or null.
  using TextFinder = llvm::function_ref<const std::string *(llvm::StringRef file)>;

  void add(Diagnostic diagnostic);
  void error(Location location, const llvm::Twine &message);
  void warning(Location location, const llvm::Twine &message);
  /// Reports "`construct` cannot be ported to OpenCL; `wayOut`".
  void unsupported(Location location, const llvm::Twine &construct, const llvm::Twine &wayOut);

  bool hasErrors() const;
  bool hasBug() const;
  const std::vector<Diagnostic> &all() const { return diagnostics; }
  /// Prints each message as Clang would, with its source line and a caret.
  void print(llvm::raw_ostream &out, TextFinder textOf = nullptr) const;

private:
  std::vector<Diagnostic> diagnostics;
};

/// Runs `work` as `runContained` does. Returns false once it has reported what stopped it.
bool contain(llvm::function_ref<void()> work, Diagnostics &diagnostics);

/// Leaves the innermost `contain` on a bug in cuport itself, as opposed to a fault in the user's
/// program.
[[noreturn]] void internalError(const llvm::Twine &message, Location location = {});

} // namespace cuport
