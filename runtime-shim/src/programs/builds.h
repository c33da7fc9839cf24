// Builds kernels as they are needed. All of these may let go of the lock.
#pragma once

#include "module.h"

namespace cuport::shim {

/// The kernel as it is, built on first use. Its variables have their storage afterwards. It may
/// be built for one size of block only, which is then `block`, if that is given.
std::shared_ptr<BuiltKernel> load(Kernel &kernel, Device &device, std::optional<dim3> block = {});
/// The same, but sure to take blocks of this size if the kernel's bounds allow them.
std::shared_ptr<BuiltKernel> loadFor(Kernel &kernel, Device &device, dim3 block);

/// Replaces the first build by one that takes nothing for granted.
std::shared_ptr<BuiltKernel> loadForAnyLaunch(Kernel &kernel, Device &device);

/// The kernel for a launch with more dynamic shared memory than the driver can pass to it.
std::shared_ptr<BuiltKernel> loadDeclaringShared(Kernel &kernel, Device &device, size_t bytes);

/// Builds it again to fit a block that it lacked the resources for. False if the driver has no way.
bool rebuildToFit(BuiltKernel &built, Kernel &kernel, Device &device, size_t threads);

/// Builds it anew, for launches of which `assumed` holds.
std::shared_ptr<BuiltKernel> buildVariant(Kernel &kernel, Device &device,
                                          const Assumptions &assumed);

} // namespace cuport::shim
