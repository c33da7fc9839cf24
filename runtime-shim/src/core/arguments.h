// Gives a kernel its arguments.
#pragma once

#include "module.h"

namespace cuport::shim {

/// Buffers that must live until the launch is queued.
using Temporaries = std::vector<Owned<cl_mem>>;

/// Sets every argument, hidden ones included, and sends the memory they name to the device. It
/// never unlocks, since the kernel object is shared between threads.
Temporaries setArguments(Stream &stream, const Launch &launch, LoadedKernel &form);

/// Calls `visit` with each device variable that the kernel receives.
template <class Visit> void forEachVariable(Kernel &kernel, Visit visit) {
  const std::vector<Parameter> &parameters = kernel.signature.parameters;
  for (size_t i = kernel.sizes.size(); i < parameters.size(); i++)
    if (parameters[i].space != Parameter::Space::Local && parameters[i].name != stateParameter)
      visit(variableNamed(kernel.module, parameters[i].name));
}

} // namespace cuport::shim
