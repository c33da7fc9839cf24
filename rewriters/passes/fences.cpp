// A barrier need not fence global memory if no access of it can still be under way there. That
// holds if, up to the last barrier, the kernel only reads it, and only to decide or to fill local
// memory.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {
namespace {

using namespace ir;

constexpr llvm::StringRef bothFences = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)",
                          localFence = "barrier(CLK_LOCAL_MEM_FENCE)";

bool mayBeGlobal(const Type &type) {
  return type.is(Type::Pointer) && type.space != Space::Local && type.space != Space::Private &&
         type.space != Space::Constant;
}

bool accessesGlobal(const Expr &expr) {
  return (expr.is(Expr::Index) || expr.is(Expr::Deref)) && mayBeGlobal(expr.operands[0]->type);
}

/// A built-in or a function that may touch global memory in any way.
bool hidesAccess(const Expr &expr, const llvm::DenseSet<const Function *> &touching) {
  return touching.contains(expr.callee) ||
         (expr.builtin &&
          (expr.builtin->isAssembly || expr.builtin->effect == Builtin::Effect::Memory ||
           llvm::any_of(expr.operands, [](const Expr *one) { return mayBeGlobal(one->type); })));
}

bool fillsLocal(Expr &expr) {
  if (!expr.is(Expr::Assign))
    return false;
  const Expr *root = rootOf(expr.operands[0]);
  while (root && root->is(Expr::Decay))
    root = rootOf(root->operands[0]);
  bool isLocal = root && (root->variable ? root->variable->space() == Space::Local
                                         : !root->operands.empty() &&
                                               root->operands[0]->type.space == Space::Local);
  return isLocal && !anyExpr(expr.operands[1], [](const Expr &part) { return part.writes(); });
}

bool leavesAccessOpen(const Stmt &stmt, const llvm::DenseSet<const Function *> &touching) {
  if (stmt.is(Stmt::Goto) || stmt.is(Stmt::Target))
    return true;
  auto isOpen = [&](Expr *whole, bool isSpent) {
    return anyExpr(whole, [&](const Expr &part) {
      return hidesAccess(part, touching) ||
             (accessesGlobal(part) && (!isSpent || part.type.isVolatile));
    });
  };
  bool decides = (stmt.is(Stmt::If) || stmt.isLoop()) &&
                 !anyExpr(stmt.expr, [](const Expr &part) { return part.writes(); });
  return isOpen(stmt.expr, decides || (stmt.is(Stmt::Evaluate) && fillsLocal(*stmt.expr))) ||
         isOpen(stmt.step, false);
}

} // namespace

void narrowFences(Module &module) {
  auto touching = functionsReaching(
      module, [](const Expr &expr) { return accessesGlobal(expr) || hidesAccess(expr, {}); });
  for (Function *function : module.functions) {
    if (!function->kernel || !function->isUsers || function->isResumable)
      continue;
    for (Stmt *outermost : function->body) {
      bool isOpen = false;
      forEachStmt({outermost}, [&](Stmt &stmt) { isOpen |= leavesAccessOpen(stmt, touching); });
      if (isOpen)
        break;
      forEachExpr(*outermost, [&](Expr *&expr) {
        if (!expr->builtin || expr->builtin->pattern != bothFences)
          return;
        Builtin *narrow = module.make(*expr->builtin);
        narrow->pattern = localFence;
        expr->builtin = narrow;
        for (device::Change &change : module.changes)
          if (change.location == expr->location && change.opencl == bothFences)
            change.opencl = localFence;
      });
    }
  }
}

} // namespace cuport::passes
