// Lays a program out as a port has it: the user's kernels in a file for each of their sources, and
// all that the translator added in one that they include.
#pragma once

#include "rewriters/opencl/helpers.h"
#include "rewriters/port/text.h"

namespace cuport::port {

struct KernelFiles {
  /// The file that the port's build is given.
  std::string path;
  /// Other files for functions, by the name that `Location` has for the user's.
  std::map<std::string, std::string> parts;
  /// The headers that it includes, and the names that those define.
  std::vector<std::string> headers;
  llvm::StringSet<> sharedNames;
  /// What host code calls the kernels that it launches as templates.
  std::map<std::string, std::string> instances;
  /// The text of the header that it includes last, if it has one.
  std::string checks;
};

/// `program` may be a part of the one that its outline is of.
Folder layOutKernels(const device::Program &program, const KernelFiles &files,
                     const opencl::Helpers &helpers);

} // namespace cuport::port
