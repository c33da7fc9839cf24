// A command's own options, which it takes out before the rest are read as nvcc's.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace cuport::tool {

struct Arguments {
  /// Whether `name` was there.
  bool takeFlag(llvm::StringRef name);
  /// The value of the first `name=VALUE`, `name VALUE` or `name123`. It is empty if `name` comes
  /// last.
  std::optional<std::string> takeValue(llvm::StringRef name);

  /// What is left before `--`.
  std::vector<std::string> words;
  /// What follows `--`.
  std::vector<std::string> forProgram;
};

} // namespace cuport::tool
