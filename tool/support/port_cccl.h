// What a port needs to build with Thrust, CUB and libcu++.
#pragma once

#include "tool/support/port.h"

namespace cuport::tool {

/// Adds the folder `cccl`, and changes `build` to use it, if any of the user's files needs it.
/// Upstream's headers stay outside the port, but for the few whose kernels have become stubs.
bool addCccl(llvm::ArrayRef<Source> sources, const Translation &translation, Folder &folder,
             PortBuild &build);

/// The text of the headers of CCCL that the units include, whose calls the shim must have.
Folder ccclHeadersOf(const Translation &translation);

} // namespace cuport::tool
