// Mesa's llvmpipe takes a float that is divided by a constant zero for undefined. Its product with
// an infinity of that sign is the same number.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

#include <cmath>

namespace cuport::passes {

using namespace ir;

void replaceZeroDivisors(Module &module) {
  Builder b(module);
  for (Function *function : module.functions)
    forEachExpr(function->body, [&](Expr *&expr) {
      if (expr->op != Op::Divide || !expr->operands[1]->type.isFloating())
        return;
      Expr *&divisor = expr->operands[1];
      const Expr *literal = divisor->is(Expr::Cast) ? divisor->operands[0] : divisor;
      bool isZero = literal->is(Expr::Integer) ? literal->bits == 0
                                               : literal->is(Expr::Floating) && literal->real == 0;
      if (!isZero)
        return;
      b.location = expr->location;
      b.explain("/", "INFINITY", "some drivers take a division by a constant zero for undefined");
      expr->op = Op::Multiply;
      divisor = b.floating(std::copysign(INFINITY, literal->real), divisor->type);
    });
}

} // namespace cuport::passes
