// Recognises values that follow from a warp's number, in a block whose rows are whole warps.
#pragma once

#include "rewriters/ir/walk.h"

namespace cuport::passes {

class WarpValues {
public:
  explicit WarpValues(const ir::Module &module);

  /// Whether it is the same in all lanes of a warp, though a part of it may not be.
  bool isSameInWarp(const ir::Expr &expr) const;

private:
  /// The initialisers of the local variables that never change.
  llvm::DenseMap<const ir::Variable *, const ir::Expr *> definitions;

  const ir::Expr *valueOf(const ir::Expr *expr) const;
  bool isCount(const ir::Expr *expr) const;
  bool isWholeWarps(const ir::Expr *expr) const;
  bool isPosition(const ir::Expr *expr) const;
};

} // namespace cuport::passes
