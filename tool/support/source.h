// One of a project's source files, with its own options.
#pragma once

#include "rewriters/host/rewrite.h"
#include "tool/support/flags.h"

namespace cuport::tool {

struct Source {
  /// As its command spells it.
  std::string file;
  Flags flags;
  /// The CMake targets that it is built for, if a compilation database tells.
  std::vector<std::string> targets = {};

  std::string path() const { return frontend::absolutePath(file, flags.directory); }
  Language language() const { return flags.languageOf(file); }
  /// It and the user's files that it may include, whichever way their conditions fall.
  host::Files withIncludes() const;
  /// Whether it defines `main` under its own options.
  bool definesMain() const;
};

} // namespace cuport::tool
