// Helps Intel's CPU runtime to vectorise a kernel. Nothing here changes a result.
#pragma once

#include "outline.h"

#include <vector_types.h>

namespace cuport::shim {

/// Returns `source` with `get_global_id` for each `group * size + local`. Every line keeps its
/// number.
std::string withGlobalIds(std::string_view source);

/// Whether nothing in the kernel can tell where one block ends and the next begins.
bool ignoresBlocks(const Outline &outline, std::string_view kernel);

/// How many neighbours along `x` to run as one work-group, so that narrow blocks fill a vector.
unsigned blocksToMerge(dim3 grid, dim3 block, size_t maxThreads);

} // namespace cuport::shim
