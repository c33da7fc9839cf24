// Older programs declare one `i` for every loop. If work-items disagree about it in one loop, it
// would count as varying in all, and a loop with a barrier would need a vote in each round.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"
#include "rewriters/passes/uniformity.h"

#include "llvm/ADT/MapVector.h"

namespace cuport::passes {
namespace {

using namespace ir;

/// The `i` of `for (i = first; ...)`, unless `first` depends on it.
Variable *counterOf(const Stmt &loop) {
  if (!loop.is(Stmt::For) || loop.init.size() != 1 || !loop.init[0]->is(Stmt::Evaluate))
    return nullptr;
  const Expr *start = loop.init[0]->expr;
  if (!start->is(Expr::Assign) || start->op != Op::None || !start->operands[0]->is(Expr::Use))
    return nullptr;
  Variable *counter = start->operands[0]->variable;
  bool carriesOver =
      anyExpr(start->operands[1], [&](const Expr &part) { return part.variable == counter; });
  return carriesOver || !counter->type.isInteger() ? nullptr : counter;
}

/// Whether a loop could be entered without running its start.
bool hasOddJumps(const Block &body) {
  bool found = false;
  forEachStmt(body, [&](Stmt &stmt) {
    auto isCase = [](const Stmt *inner) { return inner->is(Stmt::Case); };
    found |= stmt.is(Stmt::Goto) || llvm::any_of(stmt.orElse, isCase) ||
             (!stmt.is(Stmt::Switch) && llvm::any_of(stmt.body, isCase));
  });
  return found;
}

size_t usesIn(const Block &block, const Variable *variable) {
  size_t count = 0;
  forEachExpr(block, [&](Expr *&expr) { count += expr->variable == variable; });
  return count;
}

void declareInLoop(Builder &b, Stmt &loop, Variable *shared) {
  Variable *own = b.module.make(*shared);
  own->comments = {};
  b.location = loop.location;
  loop.init = {b.declare(own, loop.init[0]->expr->operands[1])};
  forEachExpr(loop, [&](Expr *&expr) {
    if (expr->variable == shared)
      expr->variable = own;
  });
}

void separateIn(Module &module, Function &function, ExprTest synchronizes) {
  llvm::MapVector<Variable *, Block> loopsOf;
  llvm::DenseSet<Variable *> plain, addressed = addressTakenIn(function.body);
  forEachStmt(function.body, [&](Stmt &stmt) {
    if (stmt.is(Stmt::Declare) && stmt.variable->storage == Storage::Automatic &&
        (!stmt.expr || !hasSideEffects(stmt.expr)) && !addressed.contains(stmt.variable))
      plain.insert(stmt.variable);
    if (Variable *counter = counterOf(stmt); plain.contains(counter))
      loopsOf[counter].push_back(&stmt);
  });

  Builder b(module);
  llvm::DenseSet<Variable *> replaced;
  for (auto &[counter, loops] : loopsOf) {
    bool matters = false, isNested = false;
    forEachExpr(loops, [&](Expr *&expr) { matters |= synchronizes(*expr); });
    for (const Stmt *loop : loops)
      forEachStmt(loop->body, [&](Stmt &inner) { isNested |= counterOf(inner) == counter; });
    if (loops.size() < 2 || !matters || isNested ||
        usesIn(loops, counter) != usesIn(function.body, counter))
      continue;
    for (Stmt *loop : loops)
      declareInLoop(b, *loop, counter);
    replaced.insert(counter);
  }
  rewriteStmts(function.body, [&](Stmt *stmt, Block &out) {
    if (replaced.contains(stmt->variable))
      b.takeOverComments(*stmt, out, out.size());
    else
      out.push_back(stmt);
  });
}

} // namespace

void separateCounters(Module &module) {
  auto synchronizing = functionsReaching(module, isMeeting);
  auto synchronizes = [&](const Expr &expr) {
    return isMeeting(expr) || synchronizing.contains(expr.callee);
  };
  for (Function *function : module.functions)
    if (synchronizing.contains(function) && !hasOddJumps(function->body))
      separateIn(module, *function, synchronizes);
}

} // namespace cuport::passes
