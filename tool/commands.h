// The commands of `cuport`. Each is defined in a file of its name, and listed in main.cpp.
#pragma once

#include "tool/support/arguments.h"

namespace cuport::tool {

struct Command {
  const char *name;
  const char *summary;
  /// What `--help` prints.
  const char *help;
  /// Returns the exit status.
  int (*run)(Arguments arguments);
};

extern const Command checkCommand;
extern const Command devicesCommand;
extern const Command explainCommand;
extern const Command runCommand;
extern const Command selftestCommand;
extern const Command termsCommand;
extern const Command translateCommand;
extern const Command verifyCommand;

/// `cuport-nvcc`, which is this program under another name.
int nvcc(const std::vector<std::string> &arguments);
/// `__nvcc_device_query`, likewise.
int printArchitecture();

} // namespace cuport::tool
