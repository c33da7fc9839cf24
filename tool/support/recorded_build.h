// Builds the user's program with the recorder of `cuport verify` linked in.
#pragma once

#include "tool/support/flags.h"
#include "verify/kernels.h"

namespace cuport::tool {

/// Each function returns the path of the program, and throws `verify::CannotCompare` if it fails.
struct RecordedBuild {
  /// nvcc's options and the input files, as the user wrote them and as they were understood.
  std::vector<std::string> words;
  Flags flags;
  /// A folder for what is built.
  std::string scratch;

  std::string withNvcc(const std::string &nvcc) const;
  std::string withCuport() const;
  /// Builds a translated folder with its own CMakeLists.txt, in its `build/verify`.
  std::string fromFolder(const std::string &folder) const;
  /// As in `nvcc 13.0.88`.
  std::string describeNvcc(const std::string &nvcc) const;

private:
  /// Runs one step, and returns what it printed.
  std::string step(llvm::ArrayRef<std::string> command, const llvm::Twine &failure) const;
  std::string compileHooks(const std::string &compiler, const std::string &source) const;
  std::string link(const std::string &compiler, const std::string &side,
                   llvm::ArrayRef<std::string> extra) const;
};

} // namespace cuport::tool
