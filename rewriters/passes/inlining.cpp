// A thread can only be resumed in the function where it stopped, so a resumable kernel takes in the
// functions that hold its meetings.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {
namespace {

using namespace ir;

/// Declares the parameters of `callee`, but lets a caller's variable stand for one that can.
Block bindParameters(Builder &b, Function &callee, const Expr &call,
                     const llvm::DenseSet<Variable *> &addressed) {
  llvm::DenseSet<Variable *> changed = addressTakenIn(callee.body);
  forEachExpr(callee.body, [&](Expr *&expr) {
    if (expr->writes())
      changed.insert(variableOf(expr->operands[0]));
  });
  bool argumentsWrite = llvm::any_of(call.operands, hasSideEffects);
  Block declarations;
  llvm::DenseMap<Variable *, Variable *> standIns;
  for (auto [parameter, argument] : llvm::zip(callee.parameters, call.operands)) {
    Variable *given = argument->variable;
    if (given && given->storage == Storage::Automatic && !addressed.contains(given) &&
        !changed.contains(parameter) && !argumentsWrite &&
        (!given->type.is(Type::Pointer) ||
         given->type.element->isVolatile == parameter->type.element->isVolatile)) {
      standIns[parameter] = given;
      continue;
    }
    // Its promise would now hold for the whole kernel.
    parameter->type.isRestrict = false;
    parameter->comments = {};
    declarations.push_back(b.declare(parameter, argument));
  }
  forEachExpr(callee.body, [&](Expr *&expr) {
    expr->variable = standIns.lookup_or(expr->variable, expr->variable);
  });
  return declarations;
}

/// Makes each `return` set `result`, if there is one, and go to the end.
void replaceReturns(Builder &b, Function &callee, Variable *result) {
  Label *end = nullptr;
  const Stmt *last = callee.body.back();
  rewriteStmts(callee.body, [&](Stmt *stmt, Block &out) {
    if (!stmt->is(Stmt::Return))
      return out.push_back(stmt);
    size_t first = out.size();
    b.location = stmt->location;
    if (stmt->expr && (result || hasSideEffects(stmt->expr)))
      out.push_back(result ? b.set(result, stmt->expr) : b.evaluate(stmt->expr));
    if (stmt != last)
      out.push_back(b.labelled(Stmt::Goto, end = end ? end : b.label(callee.name + "_returns")));
    b.takeOverComments(*stmt, out, first);
  });
  if (end)
    callee.body.push_back(b.labelled(Stmt::Target, end));
}

} // namespace

void inlineCalls(Module &module, Function &function,
                 llvm::function_ref<bool(const Function *)> isWanted) {
  Builder b(module);
  llvm::DenseSet<Variable *> addressed = addressTakenIn(function.body);
  rewriteStmts(function.body, [&](Stmt *stmt, Block &out) {
    Expr *call = stmt->expr;
    if (!call || !call->callee || !isWanted(call->callee))
      return out.push_back(stmt);
    size_t first = out.size();
    b.location = stmt->location;
    if (stmt->variable) {
      stmt->variable->type = stmt->variable->type.withoutConst();
      out.push_back(b.declare(stmt->variable));
    }
    Function &callee = *Cloner(module).clone(*call->callee);
    inlineCalls(module, callee, isWanted);
    if (!callee.isUsers)
      forEachStmt(callee.body, [&](Stmt &inner) { inner.location = stmt->location; });
    Stmt *scope = out.emplace_back(b.statement(Stmt::Scope));
    scope->comments.before = {"// " + callee.name + "()"};
    scope->body = bindParameters(b, callee, *call, addressed);
    replaceReturns(b, callee, stmt->variable);
    llvm::append_range(scope->body, callee.body);
    b.takeOverComments(*stmt, out, first);
  });
}

} // namespace cuport::passes
