// `-ftz=true` flushes subnormal floats and spares doubles. OpenCL's switch may flush both, and on
// CPUs it does, so a program that holds doubles flushes its floats itself.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

#include <cmath>

namespace cuport::passes {
namespace {

using namespace ir;

/// A double that only passes between floats and ordinary literals, as in `x * 0.5`, stays normal.
bool mayBeSubnormalDouble(const Expr &expr) {
  if (!expr.type.is(Type::Double))
    return false;
  if (expr.is(Expr::Floating))
    return expr.real != 0 && (std::abs(expr.real) < 1e-45 || std::abs(expr.real) > 1e45);
  return !expr.is(Expr::Cast) && !expr.is(Expr::Binary) && !expr.is(Expr::Unary) &&
         !expr.is(Expr::Conditional) &&
         (!expr.is(Expr::Named) || anyExpr(expr.constant->value, mayBeSubnormalDouble));
}

bool isSum(const Expr &expr) {
  return expr.type.is(Type::Float) && (expr.op == Op::Add || expr.op == Op::Subtract);
}

class Flusher {
public:
  explicit Flusher(Module &module) : b(module) {}

  void visit(Expr *&expr) {
    b.location = expr->location;
    if (expr->writes() && expr->op != Op::None && expr->type.is(Type::Float))
      return update(expr);
    if (!computes(*expr))
      return;
    for (Expr *&operand : expr->operands) {
      // A product that goes straight into a sum must stay fit to be fused with it.
      if (isSum(*expr) && results.contains(operand) && operand->operands[0]->is(Op::Multiply))
        operand = operand->operands[0];
      else
        operand = flushed(operand);
    }
    expr = flushed(expr);
  }

private:
  Builder b;
  llvm::DenseSet<const Expr *> results;

  /// Moves keep a subnormal. So do the built-ins that only hand on its bits, or those of a half.
  static bool computes(const Expr &expr) {
    auto isHalf = [](const Expr *part) { return part->type.is(Type::UShort); };
    if (expr.builtin)
      return expr.builtin->effect == Builtin::Effect::None && !isHalf(&expr) &&
             llvm::none_of(expr.operands, isHalf) &&
             !llvm::StringRef(expr.builtin->cudaName).contains("_as_") &&
             !llvm::StringRef(expr.builtin->pattern).starts_with("as_");
    if (expr.is(Expr::Cast))
      return !expr.type.is(Type::Void) && !expr.operands[0]->type.isInteger();
    return (expr.is(Expr::Binary) && !expr.is(Op::Comma)) || expr.is(Op::Negate) ||
           expr.is(Op::Not);
  }

  Expr *flushed(Expr *value) {
    bool isNormal = value->is(Expr::Floating) && std::abs(value->real) >= 0x1p-126;
    if (!value->type.is(Type::Float) || isNormal || results.contains(value))
      return value;
    Expr *result = b.intrinsic("cuport_ftz", Builtin::Effect::None, Type::Float, value);
    results.insert(result);
    return result;
  }

  /// `a += b` becomes `a = a + b`. A step by one neither feels a subnormal nor makes one.
  void update(Expr *&expr) {
    if (!expr->is(Expr::Assign))
      return;
    Block before;
    Expr *right = expr->operands[1];
    if (hasSideEffects(right))
      right = b.save(right, "change", before);
    Expr *target = b.reusablePlace(expr->operands[0], before);
    Expr *old = b.copy(target);
    if (right->type.is(Type::Double))
      old = b.convert(flushed(old), Type::Double);
    Expr *value = b.binary(expr->op, old, right);
    visit(value);
    value = b.assign(target, flushed(b.convert(value, Type::Float)));
    expr = before.empty() ? value : b.sequence(before, value);
  }
};

} // namespace

bool flushFloatsAlone(Module &module) {
  if (functionsReaching(module, mayBeSubnormalDouble).empty())
    return false;
  Flusher flusher(module);
  for (Function *function : module.functions)
    forEachExpr(function->body, [&](Expr *&expr) { flusher.visit(expr); });
  flatten(module);
  return true;
}

} // namespace cuport::passes
