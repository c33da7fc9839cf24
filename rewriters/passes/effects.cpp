#include "rewriters/passes/effects.h"

namespace cuport::passes {

using namespace ir;

bool Effects::conflictsWith(const Effects &other) const {
  auto disturbs = [](const Effects &writer, const Effects &victim) {
    return llvm::any_of(writer.writes, [&](Variable *written) {
      return victim.reads.contains(written) || victim.writes.contains(written);
    });
  };
  return disturbs(*this, other) || disturbs(other, *this);
}

Variable *EffectFinder::storageOf(Expr *place) const {
  Variable *variable = variableOf(place);
  bool isPrivate =
      variable && variable->storage == Storage::Automatic && !escaped.contains(variable);
  return isPrivate ? variable : nullptr;
}

bool EffectFinder::writesMemory(const Function &function) {
  // A function that calls itself is taken to write.
  auto [known, isNew] = writers.try_emplace(&function, true);
  if (!isNew)
    return known->second;
  bool writes = false;
  forEachExpr(function.body, [&](Expr *&expr) {
    if (expr->writes()) {
      Variable *target = variableOf(expr->operands[0]);
      writes |= !target || target->storage != Storage::Automatic;
    }
    writes |= expr->is(Expr::Intrinsic) && expr->builtin->effect >= Builtin::Effect::Memory;
    writes = writes || (expr->is(Expr::Call) && writesMemory(*expr->callee));
  });
  return writers[&function] = writes;
}

void EffectFinder::addPlace(Expr *expr, Effects &effects) {
  if (!isPlace(expr))
    return addValue(expr, effects);
  add(expr->statements, effects);
  for (Expr *operand : expr->operands) {
    bool isWhole = operand == expr->operands[0] && !expr->is(Expr::Deref) &&
                   !(expr->is(Expr::Index) && operand->type.is(Type::Pointer));
    isWhole ? addPlace(operand, effects) : addValue(operand, effects);
  }
}

void EffectFinder::addValue(Expr *expr, Effects &effects) {
  if (isPlace(expr)) {
    effects.reads.insert(storageOf(expr));
    return addPlace(expr, effects);
  }
  add(expr->statements, effects);
  llvm::ArrayRef<Expr *> operands = expr->operands;
  if (expr->writes())
    effects.writes.insert(storageOf(operands[0]));
  if (expr->writes() || expr->is(Expr::AddressOf) || expr->is(Expr::Decay))
    addPlace(operands.consume_front(), effects);
  for (Expr *operand : operands)
    addValue(operand, effects);
  if (expr->is(Expr::Call))
    effects.reads.insert(nullptr);
  if (expr->is(Expr::Call) ? writesMemory(*expr->callee)
                           : expr->builtin && expr->builtin->effect >= Builtin::Effect::Memory)
    effects.writes.insert(nullptr);
}

void EffectFinder::add(const Block &block, Effects &effects) {
  forEachStmt(block, [&](Stmt &stmt) {
    for (Expr *expr : {stmt.expr, stmt.step})
      if (expr)
        addValue(expr, effects);
  });
}

} // namespace cuport::passes
