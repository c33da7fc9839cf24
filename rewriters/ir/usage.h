// The declarations that functions refer to.
#pragma once

#include "rewriters/ir/walk.h"

namespace cuport::ir {

/// In each list, an entry comes after those that its definition needs.
struct Usage {
  llvm::SetVector<Alias *> aliases;
  llvm::SetVector<Constant *> constants;
  llvm::SetVector<Record *> records;
  llvm::SetVector<Variable *> tables;
};

Usage usageOf(llvm::ArrayRef<Function *> functions);

} // namespace cuport::ir
