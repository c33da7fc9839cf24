// Resumption is slow on a GPU without PTX, and many kernels get it only for PoCL's sake, or for
// what could happen if a block's rows were not whole warps. Each of those keeps a second, direct
// form, which the shim picks where it may.
#include "rewriters/passes/direct_forms.h"

#include "rewriters/ir/builder.h"
#include "rewriters/passes/aligned_barriers.h"
#include "rewriters/passes/simplicity.h"

namespace cuport::passes {

using namespace ir;

namespace {

/// The variable to which the whole of `stmt` gives a new value, if it does.
Variable *assignedBy(const Stmt &stmt) {
  const bool assigns =
      stmt.is(Stmt::Evaluate) && stmt.expr->is(Expr::Assign) && stmt.expr->op == Op::None;
  return assigns ? stmt.expr->operands[0]->variable : nullptr;
}

/// `Uniformity` gives each variable one verdict. So where one gets a new value, which may be
/// uniform though the old one was not, another variable takes over if it can.
class Renewer {
public:
  Renewer(Module &module, Function &function)
      : b(module), module(module), addressed(addressTakenIn(function.body)) {
    forEachExpr(function.body, [&](Expr *&expr) { mentions[expr->variable]++; });
  }

  void renew(Block &block) {
    const bool hasCases = llvm::any_of(block, [](const Stmt *one) { return one->is(Stmt::Case); });
    llvm::DenseSet<Variable *> declared;
    for (size_t i = 0; i < block.size(); i++) {
      Stmt &stmt = *block[i];
      renew(stmt.body);
      renew(stmt.orElse);
      if (Variable *old = assignedBy(stmt); old && !hasCases && isPlain(old)) {
        std::vector<Expr *> later;
        forEachExpr(Block(block.begin() + ptrdiff_t(i) + 1, block.end()), [&](Expr *&expr) {
          if (expr->variable == old)
            later.push_back(expr);
        });
        if (declared.contains(old) || later.size() + 1 == mentions[old])
          replace(stmt, *old, later);
      }
      declared.insert(stmt.variable);
    }
  }

private:
  Builder b;
  Module &module;
  const llvm::DenseSet<Variable *> addressed;
  llvm::DenseMap<const Variable *, size_t> mentions;

  bool isPlain(Variable *variable) const {
    return variable->storage == Storage::Automatic && !addressed.contains(variable) &&
           !variable->type.is(Type::Array) && !variable->type.is(Type::Struct);
  }

  void replace(Stmt &assignment, const Variable &old, llvm::ArrayRef<Expr *> later) {
    Variable *fresh = module.make(old);
    for (Expr *use : later)
      use->variable = fresh;
    mentions[&old] -= later.size() + 1;
    mentions[fresh] = later.size();
    b.location = assignment.location;
    assignment = *b.declare(fresh, assignment.expr->operands[1]);
  }
};

/// Under a flag, a division is safe only by a number, and a loop needs no vote only if its bounds
/// are.
void spellOutConstants(Module &module, Function &function) {
  Builder b(module);
  const llvm::DenseSet<Variable *> addressed = addressTakenIn(function.body);
  llvm::DenseSet<const Expr *> targets;
  forEachExpr(function.body, [&](Expr *&expr) {
    if (expr->writes())
      targets.insert(expr->operands[0]);
  });
  forEachExpr(function.body, [&](Expr *&expr) {
    if (expr->is(Expr::Use) && expr->variable->knownValue && !targets.contains(expr) &&
        !addressed.contains(expr->variable))
      expr = b.integer(*expr->variable->knownValue, expr->type.unqualified());
  });
}

/// The kernels of `copies` that a GPU can run with flags alone.
std::vector<Function *> provenForms(Module &copies, const Uniformity &uniformity) {
  const WarpValues values(copies);
  const Uniformity inWarps(copies, &values);
  const auto inAnyBlock = findObstaclesOnGpus(copies, uniformity, nullptr);
  const auto inWholeWarps = findObstaclesOnGpus(copies, uniformity, &inWarps);
  std::vector<Function *> proven;
  for (Function *function : copies.functions)
    if (function->kernel && !inWholeWarps.contains(function)) {
      function->kernel->needsWholeWarps = inAnyBlock.contains(function);
      proven.push_back(function);
    }
  return proven;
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
    spellOutConstants(module, *copy);
    forEachExpr(copy->body, [&](Expr *&expr) {
      expr->callee = copies.lookup_or(expr->callee, expr->callee);
      // The whole work-group goes round a loop that waits, so that none of it is held up there.
      if (expr->is(Builtin::Role::Spin)) {
        Builtin spin = *expr->builtin;
        spin.effect = Builtin::Effect::Block;
        expr->builtin = module.make(std::move(spin));
      }
    });
    bool hasLabels = false;
    forEachStmt(copy->body, [&](Stmt &stmt) { hasLabels |= stmt.label != nullptr; });
    if (!hasLabels)
      Renewer(module, *copy).renew(copy->body);
  }
  Function &form = *copies[&kernel];
  form.name += "_direct";
  form.formOf = &kernel;
  form.comments = {};
}

void DirectForms::prove(bool addsForms) {
  if (functions.empty())
    return;
  std::vector<Function *> others = std::exchange(module.functions, functions);
  orderFunctions(module);
  const Uniformity uniformity(module);
  alignBarriers(module, uniformity);
  if (addsForms)
    llvm::append_range(others, provenForms(module, uniformity));
  module.functions = std::move(others);
  orderFunctions(module);
}

} // namespace cuport::passes
