// Follows the addresses of local variables into calls, such as those of methods and constructors.
//
// A private pointer parameter *borrows* if its function only loads and stores through it, or passes
// it on to one that borrows. A variable that is only lent changes in no other calls than those.
#pragma once

#include "rewriters/ir/ir.h"

#include "llvm/ADT/DenseSet.h"

namespace cuport::passes {

class Loans {
public:
  /// Its callees must have been added.
  void add(const ir::Function &function);

  /// Its address, or what it holds if it is such a parameter, is put to another use than a loan.
  bool escapes(const ir::Variable *variable) const { return escaping.contains(variable); }
  /// Whether `place` lies in what a borrowing parameter points to.
  bool isBorrowed(const ir::Expr &place) const;
  /// The variables that `call` may change through loans, and the parameters that it passes on for
  /// that.
  llvm::SmallVector<ir::Variable *> changedBy(const ir::Expr &call) const;

private:
  llvm::DenseSet<const ir::Variable *> pointers, escaping, storedThrough;

  bool borrows(const ir::Variable *one) const { return pointers.contains(one) && !escapes(one); }
  void visitValue(const ir::Expr *expr);
  void visitPlace(const ir::Expr *place);
  void visitAddress(const ir::Expr *address);
  ir::Variable *ownerOfPlace(const ir::Expr *place) const;
  ir::Variable *ownerOfAddress(const ir::Expr *address) const;
};

} // namespace cuport::passes
