// After a failed `assert` or a trap, a thread must do nothing more, so each caller returns too.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {

using namespace ir;

void unwindFailures(Module &module) {
  Builder b(module);
  llvm::DenseSet<Function *> failing;
  auto mayFail = [&](const Expr &expr) {
    return expr.builtin ? expr.builtin->exits : failing.contains(expr.callee);
  };
  for (Function *function : module.functions) {
    bool fails = false, calleeFails = false;
    forEachExpr(function->body, [&](Expr *&expr) {
      fails |= mayFail(*expr);
      calleeFails |= failing.contains(expr->callee);
    });
    if (!fails)
      continue;
    failing.insert(function);
    flatten(module, *function, mayFail);

    b.location = function->location;
    Variable *failed =
        b.variable("failed", function->kernel ? Type::Bool : Type::pointerTo(Type::Bool));
    auto flag = [&] { return function->kernel ? b.use(failed) : b.deref(b.use(failed)); };
    auto leave = [&] {
      Stmt *jump = b.statement(
          Stmt::Return, function->result.is(Type::Void) ? nullptr : b.zero(function->result));
      jump->endsThread = true;
      return jump;
    };
    rewriteStmts(function->body, [&](Stmt *stmt, Block &out) {
      out.push_back(stmt);
      if (!stmt->expr || !mayFail(*stmt->expr))
        return;
      b.location = stmt->location;
      if (stmt->expr->is(Expr::Call)) {
        stmt->expr->operands.push_back(b.addressOf(flag()));
        return out.push_back(b.ifThen(flag(), {leave()}));
      }
      if (!function->kernel) {
        out.push_back(
            b.evaluate(b.intrinsic("cuport_retire", Builtin::Effect::Memory, Type::Void, {})));
        out.push_back(b.set(flag(), b.boolean(true)));
      }
      out.push_back(leave());
    });
    if (!function->kernel)
      function->parameters.push_back(failed);
    else if (calleeFails)
      function->body.insert(function->body.begin(), b.declare(failed, b.boolean(false)));
  }
}

} // namespace cuport::passes
