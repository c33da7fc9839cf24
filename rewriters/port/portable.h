// A definition as text that means the same in C++ and in OpenCL C.
#pragma once

#include "rewriters/host/facts.h"

namespace cuport::port {

struct Portable {
  std::string text;
  /// The names in it that other definitions must give.
  std::vector<std::string> needs;
};

/// `text` is the definition as it is written.
std::optional<Portable> portableForm(const host::Definition &definition, llvm::StringRef text);

/// The lines that a header with such texts must start with.
std::string preambleFor(llvm::StringRef texts);

} // namespace cuport::port
