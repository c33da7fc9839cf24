// Gives host code the shim's names for CUDA's, and finds what is left.
#pragma once

#include "rewriters/port/launchers.h"

namespace cuport::port {

/// Edits every file but those in `untouched`, in the branches that are not taken too.
void renameHostCode(Translation &translation, const Launchers &launchers,
                    const std::set<std::string> &untouched);

/// What the edited files need of the shim.
struct Needs {
  /// `shim` is the folder of its headers.
  Needs(const Translation &translation, const std::string &shim);

  /// CUDA's names and headers that are left.
  std::set<std::string> cuda;
  /// They launch through stubs, or use a library.
  bool cudaHeader = false;
  /// They use <cuport/runtime.h>, or the host's side of CUDA's built-ins.
  bool runtime = false, builtins = false;
};

/// Whether the header of the shim's brings nothing but the runtime's names.
bool isRuntimeHeader(llvm::StringRef name);

} // namespace cuport::port
