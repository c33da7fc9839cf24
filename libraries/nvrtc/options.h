// NVRTC's options, most of which are nvcc's.
#pragma once

#include "tool/support/flags.h"

namespace cuport::nvrtc {

struct Options {
  tool::Flags flags;
  /// `-default-device`
  bool isDeviceByDefault = false;
  /// Without `--no-source-include`, a header may lie in the folder that the program's name has.
  bool searchesSourceFolder = true;
  bool isVirtual = false;
  bool usesCache = true;
};

/// Returns nothing once it has printed an error.
std::optional<Options> parseOptions(llvm::ArrayRef<std::string> given);

} // namespace cuport::nvrtc
