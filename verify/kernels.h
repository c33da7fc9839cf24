// Finds the types of a kernel or a variable from the name that either backend has for it.
#pragma once

#include "rewriters/device.h"
#include "rewriters/lower/parameter_layout.h"

namespace cuport::verify {

enum class Backend { Cuda, OpenCL };

class Kernels {
public:
  /// Learns the OpenCL names of what is in `layouts`.
  void addNames(const device::Program &program);

  /// `name` is nvcc's symbol, or what `addNames` learned. Null if it is unknown.
  const lower::KernelLayout *findKernel(Backend backend, const std::string &name) const;
  const lower::Layout::Field *findVariable(Backend backend, const std::string &name) const;

  lower::Layouts layouts;

private:
  /// The symbol for each kernel's OpenCL signature, and for each variable's OpenCL name.
  std::map<std::string, std::string> kernelSymbols;
  std::map<std::string, std::string> variableSymbols;
};

} // namespace cuport::verify
