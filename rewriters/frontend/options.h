// How to parse one CUDA file.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <map>
#include <string>
#include <vector>

namespace cuport::frontend {

/// What this machine supplies, as opposed to what the user's command line says.
struct Headers {
  /// Our CUDA headers, `runtime-shim/include`.
  std::string shim;
  /// Clang's resource directory.
  std::string clang;
  /// The host compiler's own search list, in its order.
  std::vector<std::string> system;
  /// The host compiler's predefined macros, as `-dM -E` prints them.
  std::string macros = {};
  /// Our headers for CCCL, which go before any copy of it.
  std::string cccl = {};
};

struct Options {
  std::string file;
  /// The folder that relative paths start from.
  std::string directory;
  std::vector<std::string> includeDirectories;
  /// `-DNAME=VALUE` and `-UNAME`, in order.
  std::vector<std::string> macros;
  std::vector<std::string> forcedIncludes;
  /// Options that change the language, such as `-std=gnu++17`, as `clang -cc1` spells them.
  std::vector<std::string> languageOptions;
  /// The value of `__CUDA_ARCH__`.
  unsigned architecture = 750;
  /// Text to read in place of what is on disk, by absolute path.
  std::map<std::string, std::string> savedFiles;
};

/// `path` from `directory`, without `.` or `..`.
std::string absolutePath(llvm::StringRef path, llvm::StringRef directory);

} // namespace cuport::frontend
