#include "rewriters/passes/aligned_barriers.h"

#include "rewriters/ir/builder.h"

namespace cuport::passes {
namespace {

using namespace ir;

bool isBarrier(const Expr &expr) {
  return expr.builtin && expr.builtin->effect == Builtin::Effect::Block &&
         !expr.is(Builtin::Role::Spin);
}

/// Whether threads that go on may take different ways at `stmt`, on their way to a barrier.
bool partsThreads(Stmt &stmt, const Function &function, const Uniformity &uniformity,
                  ExprTest reachesBarrier) {
  if (stmt.is(Stmt::Goto))
    return true;
  if (stmt.is(Stmt::Return))
    return uniformity.isPartial(&stmt) && !function.kernel && !stmt.endsThread;
  const bool branches = stmt.is(Stmt::If) || stmt.is(Stmt::Switch) || stmt.isLoop();
  if (!branches || !holds({&stmt}, reachesBarrier))
    return false;
  bool parts = stmt.is(Stmt::Switch) || !uniformity.isUniform(stmt.expr, false) ||
               (stmt.isLoop() && spins(stmt));
  forEachStmt(stmt.body, [&](Stmt &inner) {
    parts |= (inner.is(Stmt::Break) || inner.is(Stmt::Continue)) && uniformity.isPartial(&inner);
  });
  return parts;
}

} // namespace

void alignBarriers(Module &module, const Uniformity &uniformity) {
  const auto withBarriers = functionsReaching(module, isBarrier);
  auto reachesBarrier = [&](const Expr &expr) {
    return isBarrier(expr) || withBarriers.contains(expr.callee);
  };
  auto staysTogether = [&](Function *function) {
    bool parts = false;
    if (withBarriers.contains(function))
      forEachStmt(function->body, [&](Stmt &stmt) {
        parts |= partsThreads(stmt, *function, uniformity, reachesBarrier);
      });
    return !parts;
  };
  Builder b(module);
  for (Function *form : module.functions) {
    if (!form->formOf || !llvm::all_of(reachedFrom(*form), staysTogether))
      continue;
    forEachExpr(form->formOf->body, [&](Expr *&expr) {
      if (!expr->builtin || expr->builtin->pattern != "cuport_syncthreads($0)")
        return;
      b.location = expr->location;
      expr = b.intrinsic("cuport_syncthreads_aligned", expr->builtin->effect, expr->type,
                         expr->operands);
    });
  }
}

} // namespace cuport::passes
