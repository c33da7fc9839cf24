// Given a struct that lies in memory, NVIDIA's compiler passes its address, and may load it byte by
// byte once the callee is inlined. The result of a comma is no such place, and is copied whole.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {
namespace {

using namespace ir;

bool liesInMemory(const Expr *expr) {
  return expr->is(Expr::Member) ? liesInMemory(expr->operands[0])
                                : isPlace(expr) && !expr->is(Expr::Use);
}

} // namespace

void copyStructArguments(Module &module) {
  Builder b(module);
  for (Function *function : module.functions)
    forEachExpr(function->body, [&](Expr *&call) {
      if (!call->is(Expr::Call))
        return;
      b.location = call->location;
      for (Expr *&argument : call->operands) {
        const Type &type = argument->type;
        if (type.is(Type::Struct) && !type.isVector() && type.alignment() > 1 &&
            liesInMemory(argument))
          argument = b.binary(Op::Comma, b.nothing(), argument);
      }
    });
}

} // namespace cuport::passes
