// The failures of cuSPARSE's routines.
#pragma once

#include "libraries/common/failure.h"

#include <cusparse.h>

namespace cuport::sparse {

using namespace libraries;

inline void requireSupport(bool holds) { require(holds, CUSPARSE_STATUS_NOT_SUPPORTED); }

/// For a routine whose next step depends on what the device holds, which no graph can record.
inline void requireNoCapture(cudaStream_t stream) { requireSupport(!isCapturing(stream)); }

} // namespace cuport::sparse
