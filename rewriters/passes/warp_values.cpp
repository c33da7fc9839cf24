#include "rewriters/passes/warp_values.h"

namespace cuport::passes {
namespace {

using namespace ir;
using Role = Builtin::Role;

constexpr int64_t lanes = 32, laneBits = 5;

bool isWideInteger(const Type &type) { return type.isInteger() && type.size() >= 4; }

bool isColumn(const Expr &expr) {
  return expr.is(Role::ThreadIndex) && expr.builtin->dimension == 0;
}

} // namespace

WarpValues::WarpValues(const Module &module) {
  for (const Function *function : module.functions) {
    llvm::DenseSet<Variable *> changed = addressTakenIn(function->body);
    forEachExpr(function->body, [&](Expr *&expr) {
      if (expr->writes())
        changed.insert(variableOf(expr->operands[0]));
    });
    forEachStmt(function->body, [&](Stmt &stmt) {
      Variable *variable = stmt.variable;
      if (variable && stmt.expr && variable->storage == Storage::Automatic &&
          isWideInteger(variable->type) && !changed.contains(variable) &&
          !anyExpr(stmt.expr, [&](const Expr &part) { return part.variable == variable; }))
        definitions[variable] = stmt.expr;
    });
  }
}

const Expr *WarpValues::valueOf(const Expr *expr) const {
  if (expr->is(Expr::Cast) && isWideInteger(expr->type) && isWideInteger(expr->operands[0]->type))
    return valueOf(expr->operands[0]);
  const Expr *definition = definitions.lookup(expr->variable);
  return definition ? valueOf(definition) : expr;
}

/// The same in all lanes, and not negative.
bool WarpValues::isCount(const Expr *expr) const {
  expr = valueOf(expr);
  if (expr->is(Op::Add) || expr->is(Op::Multiply))
    return isCount(expr->operands[0]) && isCount(expr->operands[1]);
  return integerValue(expr).value_or(-1) >= 0 ||
         (expr->builtin && expr->builtin->isIndex() && !isColumn(*expr));
}

/// Such a count that is a multiple of 32.
bool WarpValues::isWholeWarps(const Expr *expr) const {
  expr = valueOf(expr);
  if (!isCount(expr))
    return false;
  if (expr->is(Op::Add))
    return isWholeWarps(expr->operands[0]) && isWholeWarps(expr->operands[1]);
  if (expr->is(Op::Multiply))
    return isWholeWarps(expr->operands[0]) || isWholeWarps(expr->operands[1]);
  return integerValue(expr).value_or(1) % lanes == 0 ||
         (expr->is(Role::BlockSize) && expr->builtin->dimension == 0);
}

/// The lane's number plus whole warps.
bool WarpValues::isPosition(const Expr *expr) const {
  expr = valueOf(expr);
  if (!expr->is(Op::Add))
    return isColumn(*expr) || (expr->is(Role::Rank) && !expr->builtin->isAssembly);
  const Expr *left = expr->operands[0], *right = expr->operands[1];
  return (isPosition(left) && isWholeWarps(right)) || (isWholeWarps(left) && isPosition(right));
}

bool WarpValues::isSameInWarp(const Expr &expr) const {
  if (expr.is(Role::ThreadIndex))
    return !isColumn(expr);
  if (!expr.is(Expr::Binary) || !isPosition(expr.operands[0]))
    return false;
  if (expr.is(Op::ShiftRight))
    return integerValue(valueOf(expr.operands[1])).value_or(0) >= laneBits;
  return (expr.is(Op::Divide) || expr.is(Op::Less) || expr.is(Op::GreaterEqual)) &&
         isWholeWarps(expr.operands[1]);
}

} // namespace cuport::passes
