// NVIDIA's `bar.sync` takes a warp for whole, where `barrier.sync` waits for each lane. With the
// second, ptxas adds a path to each warp operation, and runs out of predicates in CUB's radix sort.
#pragma once

#include "rewriters/passes/uniformity.h"

namespace cuport::passes {

/// `module` holds the copies from which direct forms are made. Where one shows that all threads
/// that have not ended come to the same barrier each time, its resumable kernel gets `bar.sync`.
void alignBarriers(ir::Module &module, const Uniformity &uniformity);

} // namespace cuport::passes
