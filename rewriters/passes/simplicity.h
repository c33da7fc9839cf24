// Proves that a kernel can keep its branches and loops: that its threads meet only at one call at a
// time, and that its barriers stand where every driver compiles them rightly.
#pragma once

#include "rewriters/passes/uniformity.h"

#include "llvm/ADT/MapVector.h"

namespace cuport::passes {

/// Why a kernel is not simple.
struct Obstacle {
  Location location;
  llvm::StringRef reason;
};

/// For each kernel that has one. Every operation that synchronises must stand alone in its
/// statement.
llvm::MapVector<ir::Function *, Obstacle> findObstacles(const ir::Module &module,
                                                        const Uniformity &uniformity);
/// The same without those that only PoCL has. With `inWarps`, a block's rows are whole warps.
llvm::MapVector<ir::Function *, Obstacle> findObstaclesOnGpus(const ir::Module &module,
                                                              const Uniformity &uniformity,
                                                              const Uniformity *inWarps);

} // namespace cuport::passes
