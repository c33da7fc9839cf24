#include "rewriters/passes/loans.h"

#include "rewriters/ir/walk.h"

namespace cuport::passes {

using namespace ir;

namespace {

bool takesAddress(const Expr *expr) { return expr->is(Expr::AddressOf) || expr->is(Expr::Decay); }

/// A pointer into the same variable as its first operand.
bool derivesPointer(const Expr *expr) {
  return (expr->is(Expr::Cast) || expr->is(Op::Add) || expr->is(Op::Subtract)) &&
         expr->type.is(Type::Pointer) && expr->operands[0]->type.is(Type::Pointer);
}

} // namespace

void Loans::add(const Function &function) {
  for (const Variable *parameter : function.parameters)
    if (parameter->type.is(Type::Pointer) && parameter->type.space == Space::Private)
      pointers.insert(parameter);
  forEachStmt(function.body, [&](Stmt &stmt) {
    visitValue(stmt.expr);
    visitValue(stmt.step);
  });
}

void Loans::visitValue(const Expr *expr) {
  if (!expr)
    return;
  if (takesAddress(expr)) {
    escaping.insert(ownerOfAddress(expr));
    return visitAddress(expr);
  }
  if (isPlace(expr))
    return visitPlace(expr);
  if (expr->writes())
    storedThrough.insert(ownerOfPlace(expr->operands[0]));
  storedThrough.insert_range(changedBy(*expr));
  for (auto [i, operand] : llvm::enumerate(expr->operands))
    if (expr->callee && borrows(expr->callee->parameters[i]))
      visitAddress(operand);
    else
      visitValue(operand);
}

void Loans::visitPlace(const Expr *place) {
  if (pointers.contains(place->variable))
    escaping.insert(place->variable);
  else if (loadsThroughPointer(*place) && pointers.contains(ownerOfPlace(place)))
    visitAddress(place->operands[0]);
  else if (loadsThroughPointer(*place))
    visitValue(place->operands[0]);
  else if (rootOf(place) != place)
    visitPlace(place->operands[0]);
  else if (!isPlace(place))
    visitValue(place);
  if (place->is(Expr::Index))
    visitValue(place->operands[1]);
}

/// Of an address that goes no further than a load, a store or a loan.
void Loans::visitAddress(const Expr *address) {
  if (takesAddress(address))
    return visitPlace(address->operands[0]);
  if (address->is(Expr::Use))
    return;
  if (!derivesPointer(address))
    return visitValue(address);
  visitAddress(address->operands[0]);
  for (const Expr *offset : llvm::drop_begin(address->operands))
    visitValue(offset);
}

Variable *Loans::ownerOfPlace(const Expr *place) const {
  const Expr *root = rootOf(place);
  return loadsThroughPointer(*root) ? ownerOfAddress(root->operands[0]) : root->variable;
}

Variable *Loans::ownerOfAddress(const Expr *address) const {
  if (takesAddress(address))
    return ownerOfPlace(address->operands[0]);
  if (derivesPointer(address))
    return ownerOfAddress(address->operands[0]);
  return pointers.contains(address->variable) ? address->variable : nullptr;
}

bool Loans::isBorrowed(const Expr &place) const { return borrows(ownerOfPlace(&place)); }

llvm::SmallVector<Variable *> Loans::changedBy(const Expr &call) const {
  llvm::SmallVector<Variable *> changed;
  if (call.callee)
    for (auto [argument, parameter] : llvm::zip(call.operands, call.callee->parameters))
      if (Variable *owner = ownerOfAddress(argument);
          owner && borrows(parameter) && storedThrough.contains(parameter))
        changed.push_back(owner);
  return changed;
}

} // namespace cuport::passes
