// What an expression reads and writes, for passes that move one past another.
#pragma once

#include "rewriters/ir/walk.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace cuport::passes {

struct Effects {
  /// Local variables whose address is never taken. Null stands for all other memory.
  llvm::SmallPtrSet<ir::Variable *, 4> reads, writes;

  /// Whether the order of the two could matter.
  bool conflictsWith(const Effects &other) const;
};

class EffectFinder {
public:
  /// Later questions are about expressions in `function`.
  void enter(const ir::Function &function) { escaped = ir::addressTakenIn(function.body); }

  void addValue(ir::Expr *expr, Effects &effects);
  /// The effects of finding the place, without reading it.
  void addPlace(ir::Expr *expr, Effects &effects);
  void add(const ir::Block &block, Effects &effects);

private:
  llvm::DenseSet<ir::Variable *> escaped;
  llvm::DenseMap<const ir::Function *, bool> writers;

  ir::Variable *storageOf(ir::Expr *place) const;
  bool writesMemory(const ir::Function &function);
};

} // namespace cuport::passes
