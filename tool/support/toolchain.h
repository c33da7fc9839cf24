// The host compiler, and how it finds the shim.
#pragma once

#include "tool/support/flags.h"

namespace cuport::tool {

/// Our headers and the host compiler's. Returns nothing once it has printed an error.
std::optional<frontend::Headers> findHeaders(const Flags &flags);

/// The folder under `copies` that holds the edited headers of CCCL.
constexpr const char *libraryCopies = "/.cccl/";

/// The host compiler, with the options that it needs for a file of that language. Headers under
/// `copies`, if given, take the place of those with the same absolute path.
std::vector<std::string> compilerCommand(const Flags &flags, Language language,
                                         const std::string &copies = "");
/// The options that silence the host compiler about what only device code used or nvcc allowed.
llvm::ArrayRef<const char *> leniencyOptions();
/// What a program must be linked with, last on the host compiler's command line.
std::vector<std::string> runtimeOptions(bool isLibrary);

/// Runs a step of the build, showing it first if asked to. Returns whether it succeeded.
bool runStep(llvm::ArrayRef<std::string> command, const Flags &flags);
/// Runs `command -o output`, so that `output` is whole or untouched.
bool runStepInto(std::vector<std::string> command, const std::string &output, const Flags &flags);

/// Whether every input is a file. Prints an error if not, or if there is none.
bool checkInputs(const Flags &flags);

} // namespace cuport::tool
