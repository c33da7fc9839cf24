// Whether control can enter a loop at two places, which some drivers miscompile.
#pragma once

#include "rewriters/ir/ir.h"

namespace cuport::image {

/// A resumable kernel is judged as it runs on those drivers, where each round of a loop that holds
/// a place starts from its dispatch.
bool entersLoopTwice(const ir::Function &function);

} // namespace cuport::image
