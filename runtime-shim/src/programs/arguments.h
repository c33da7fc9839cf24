// Gives a kernel its arguments.
#pragma once

#include "module.h"

#include <cstring>

namespace cuport::shim {

struct Arguments {
  /// Where the bytes of each of CUDA's arguments are.
  const void *const *values;
  size_t sharedBytes;
  /// The state block, if the kernel uses it.
  char *state;
};

/// Those of `among` that a launch may reach. Mirrors need an address before `bindArguments`.
std::vector<Allocation *> reachedBy(Kernel &kernel, Device &device, const void *const *values,
                                    const std::set<Allocation *> &among);

/// Buffers that must live until the launch is queued.
using Temporaries = std::vector<Owned<cl_mem>>;

/// Sets every argument, hidden ones included. It never unlocks, since threads share the kernel.
Temporaries bindArguments(Kernel &kernel, BuiltKernel &built, Device &device,
                          const Arguments &arguments);

/// The value of one of CUDA's pointer arguments.
inline char *pointerAt(const void *value) {
  char *pointer = nullptr;
  std::memcpy(static_cast<void *>(&pointer), value, sizeof pointer);
  return pointer;
}

/// Calls `visit` with each device variable that the kernel receives.
template <class Visit> void forEachVariable(Kernel &kernel, Visit visit) {
  for (size_t i = kernel.sizes.size(); i < kernel.record.parameters.size(); i++)
    if (const Parameter &parameter = kernel.record.parameters[i];
        parameter.kind == Parameter::Kind::Variable)
      visit(variableNamed(kernel.module, parameter.name));
}

/// A new OpenCL kernel for the build, which has been told nothing.
Owned<cl_kernel> anotherHandle(const Kernel &kernel, const BuiltKernel &built);
/// Gives `built` such a kernel.
void forgetArguments(const Kernel &kernel, BuiltKernel &built);

} // namespace cuport::shim
