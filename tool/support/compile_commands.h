// A project's files, each with its own options, from the command line or compile_commands.json.
#pragma once

#include "tool/support/flags.h"

namespace cuport::tool {

struct Source {
  /// As its command spells it.
  std::string file;
  Flags flags;

  std::string path() const { return frontend::absolutePath(file, flags.directory); }
  Language language() const { return flags.languageOf(file); }
};

/// Reads the compilation database at `path`, or in the folder `path`. `moreArguments` are added to
/// each command. Returns nothing once it has printed an error.
std::optional<std::vector<Source>> readCompileCommands(std::string path,
                                                       llvm::ArrayRef<std::string> moreArguments);

} // namespace cuport::tool
