// Compares a port's runs with the reference's.
#pragma once

#include "verify/progress.h"
#include "verify/record.h"
#include "verify/report.h"
#include "verify/values.h"

#include "llvm/Support/Regex.h"

namespace cuport::verify {

struct Rules {
  Tolerance tolerance;
  /// Memory to leave out, each as `PARAMETER` or `KERNEL:PARAMETER`.
  std::vector<std::string> skips;
  /// Lines of output to leave out.
  std::vector<llvm::Regex> ignores;
  /// Kernels print, so lines may come in any order.
  bool kernelsPrint = false;
  /// The port's host code is not the user's `.cu`, so its lines are the second choice.
  bool portIsFolder = false;
};

/// Goes through the launches of one of the port's two runs, up to the first that differs.
void compareLaunches(const Record &reference, const Record &port, size_t run,
                     const lower::Layouts &layouts, const Rules &rules, Report &report,
                     Progress &progress);

/// Compares standard output. Call it after `compareLaunches`, since floats that agreed only within
/// the tolerance may print differently.
void compareOutput(const Record &reference, const Record &port, const Rules &rules, Report &report);

} // namespace cuport::verify
