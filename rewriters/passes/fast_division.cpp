// With --use_fast_math, nvcc divides floats as `__fdividef` does. OpenCL's only switch for that
// also gives up infinities and NaN.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {

using namespace ir;

void divideQuickly(Module &module) {
  Builder b(module);
  auto quotient = [&](Expr *dividend, Expr *divisor) {
    b.explain("/", "cuport_fast_divide", "--use_fast_math asks for a quicker, coarser division");
    return b.intrinsic("cuport_fast_divide", Builtin::Effect::None, Type::Float,
                       {dividend, divisor});
  };
  auto isVolatile = [](const Expr &part) { return part.type.isVolatile; };
  // The library's own divisions, such as that of `__half`, are exact under any flags.
  auto isUsers = [](const Function *function) { return function->isUsers; };
  for (Function *function : llvm::make_filter_range(module.functions, isUsers))
    forEachExpr(function->body, [&](Expr *&expr) {
      if (expr->op != Op::Divide || !expr->type.is(Type::Float))
        return;
      Expr *left = expr->operands[0], *right = expr->operands[1];
      // A compiler does as well by itself with a constant divisor.
      if (!right->type.is(Type::Float) || isConstantExpression(right))
        return;
      b.location = expr->location;
      if (expr->is(Expr::Binary))
        expr = quotient(left, right);
      else if (!hasSideEffects(left) && !hasSideEffects(right) && !anyExpr(left, isVolatile))
        expr = b.assign(left, quotient(b.copy(left), right));
    });
}

} // namespace cuport::passes
