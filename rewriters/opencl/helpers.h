// The library of OpenCL C helpers, from which a port gets only those that it uses.
#pragma once

#include "rewriters/ir/diagnostics.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"

#include <optional>

namespace cuport::opencl {

/// Visits each identifier of OpenCL C `text` that is outside comments and strings.
void forEachIdentifier(llvm::StringRef text, llvm::function_ref<void(llvm::StringRef)> visit);

class Helpers {
public:
  /// Reads every `.cl` file in `directory`.
  void load(llvm::StringRef directory, Diagnostics &diagnostics);
  /// Adds helpers in the format that docs/device-library.md describes.
  void add(llvm::StringRef text);

  bool defines(llvm::StringRef name) const { return byName.contains(name); }
  /// The helpers that `code` needs, each after those that it needs itself.
  std::vector<llvm::StringRef> neededBy(llvm::StringRef code) const;
  /// `call` as a resumable kernel makes it, with `self` in place of `scratch` and `active`. Adds
  /// the helpers that this needs. Nothing if one of them has barriers of its own.
  std::optional<std::string> resumable(llvm::StringRef call, llvm::StringRef self);

private:
  /// How often each helper meets other threads, if it can be made resumable.
  llvm::StringMap<std::optional<unsigned>> meetings;
  std::vector<std::string> texts;
  llvm::StringMap<size_t> byName;

  void expand(llvm::StringRef names, llvm::StringRef loops, llvm::StringRef text);
  std::optional<unsigned> meetingsOf(llvm::StringRef name);
  /// `own` is the name that `text` defines, if any.
  std::optional<unsigned> meetingsIn(llvm::StringRef text, llvm::StringRef own);
  std::string redirected(llvm::StringRef text, llvm::StringRef own, llvm::StringRef self);
};

} // namespace cuport::opencl
