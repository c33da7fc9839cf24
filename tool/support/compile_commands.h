// A project's files, each with its own options, from compile_commands.json.
#pragma once

#include "tool/support/source.h"

namespace cuport::tool {

/// Reads the compilation database at `path`, or in the folder `path`. `moreArguments` are added to
/// each command. Returns nothing once it has printed an error.
std::optional<std::vector<Source>> readCompileCommands(std::string path,
                                                       llvm::ArrayRef<std::string> moreArguments);

} // namespace cuport::tool
