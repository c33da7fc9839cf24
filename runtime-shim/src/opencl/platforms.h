// The OpenCL drivers that this process can use.
#pragma once

#include "opencl.h"

namespace cuport::shim {

/// Those of the ICD loader, and those of the libraries that OCL_ICD_FILENAMES names.
std::vector<cl_platform_id> findPlatforms();

} // namespace cuport::shim
