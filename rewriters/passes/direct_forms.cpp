// Resumption is slow on a GPU without PTX, and many kernels get it only for PoCL's sake, or for
// what could happen if a block's rows were not whole warps. Each of those keeps a second, direct
// form, which the shim picks where it may.
#include "rewriters/passes/direct_forms.h"

#include "rewriters/ir/builder.h"
#include "rewriters/passes/simplicity.h"

namespace cuport::passes {

using namespace ir;

namespace {

/// `Uniformity` gives each variable one verdict. So where the block that declares one gives it a
/// new value, which may be uniform though the old one was not, another variable takes over.
void renewVariables(Module &module, Block &block, const llvm::DenseSet<Variable *> &addressed) {
  Builder b(module);
  llvm::DenseSet<Variable *> declared;
  for (size_t i = 0; i < block.size(); i++) {
    Stmt &stmt = *block[i];
    for (Block *inner : {&stmt.body, &stmt.orElse})
      renewVariables(module, *inner, addressed);
    if (stmt.is(Stmt::Case))
      declared.clear();
    const bool assigns =
        stmt.is(Stmt::Evaluate) && stmt.expr->is(Expr::Assign) && stmt.expr->op == Op::None;
    if (Variable *old = assigns ? stmt.expr->operands[0]->variable : nullptr;
        declared.contains(old)) {
      Variable *fresh = module.make(*old);
      forEachExpr(Block(block.begin() + ptrdiff_t(i) + 1, block.end()), [&](Expr *&expr) {
        expr->variable = expr->variable == old ? fresh : expr->variable;
      });
      b.location = stmt.location;
      stmt = *b.declare(fresh, stmt.expr->operands[1]);
    }
    if (Variable *variable = stmt.variable;
        variable && variable->storage == Storage::Automatic && !addressed.contains(variable) &&
        !variable->type.is(Type::Array) && !variable->type.is(Type::Struct))
      declared.insert(variable);
  }
}

} // namespace

void DirectForms::keep(Function &kernel, const Uniformity &uniformity) {
  // What is found of a function depends on its callers, so the form shares none that matters.
  llvm::DenseMap<Function *, Function *> copies;
  for (Function *function : reachedFrom(kernel))
    if (uniformity.reachOf(function) != Reach::None)
      functions.push_back(copies[function] = Cloner(module).clone(*function));
  for (auto [original, copy] : copies) {
    copy->isDirect = true;
    forEachExpr(copy->body,
                [&](Expr *&expr) { expr->callee = copies.lookup_or(expr->callee, expr->callee); });
    bool hasLabels = false;
    forEachStmt(copy->body, [&](Stmt &stmt) { hasLabels |= stmt.label != nullptr; });
    if (!hasLabels)
      renewVariables(module, copy->body, addressTakenIn(copy->body));
  }
  Function &form = *copies[&kernel];
  form.name += "_direct";
  form.formOf = &kernel;
  form.comments = {};
}

void DirectForms::addProven() {
  if (functions.empty())
    return;
  std::vector<Function *> others = std::exchange(module.functions, functions);
  orderFunctions(module);
  const WarpValues values(module);
  const Uniformity uniformity(module), inWarps(module, &values);
  const auto inAnyBlock = findObstaclesOnGpus(module, uniformity, nullptr);
  const auto inWholeWarps = findObstaclesOnGpus(module, uniformity, &inWarps);
  for (Function *function : module.functions)
    if (function->kernel && !inWholeWarps.contains(function)) {
      function->kernel->needsWholeWarps = inAnyBlock.contains(function);
      others.push_back(function);
    }
  module.functions = std::move(others);
  orderFunctions(module);
}

} // namespace cuport::passes
