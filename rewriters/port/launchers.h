// Which launches become calls of the launchers that a port's build makes from its .cl files.
#pragma once

#include "rewriters/port/text.h"

namespace cuport::port {

struct Launchers {
  /// With `wantsStubs`, none does.
  Launchers(const Translation &translation, bool wantsStubs);

  host::Plan plan;
  /// The programs whose launchers each unit includes.
  std::vector<std::set<size_t>> programs;
  /// For each program, what host code calls the kernels that it launches as templates.
  std::vector<std::map<std::string, std::string>> instances;
  /// The kernels that have kept their own names.
  llvm::StringSet<> plainNames;
};

} // namespace cuport::port
