// Steers Intel's CPU runtime round a fault of its compiler, and helps it to vectorise.
#pragma once

#include "outline.h"

#include <vector_types.h>

namespace cuport::shim {

/// Every line keeps its number.
std::string prepareForIntelCpu(std::string_view source);

/// Whether nothing in the kernel can tell where one block ends and the next begins.
bool ignoresBlocks(const Outline &outline, std::string_view kernel);

/// A work-group of whole neighbouring blocks, which fills vectors along either axis.
dim3 mergeBlocks(dim3 grid, dim3 block, size_t maxThreads, unsigned cores);

} // namespace cuport::shim
