// Finds the loops that may wait for another thread of the block: those whose end depends on a value
// that they *poll*, which is to read it so that another thread's store shows.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"
#include "rewriters/passes/polls.h"

namespace cuport::passes {
namespace {

using namespace ir;

/// Follows polled values through one loop, to its ways out.
class Dependence {
public:
  Dependence(Stmt &loop, const Polls &polls, const llvm::DenseSet<Variable *> &addressed)
      : loop(loop), polls(polls), addressed(addressed) {}

  bool reachesExit() {
    for (size_t known = SIZE_MAX; std::exchange(known, findings()) != findings();) {
      note(loop.expr, false);
      note(loop.step, false);
      visit(loop.body, false, {});
    }
    return leaves || depends(loop.expr);
  }

private:
  /// The innermost statements inside the loop that `break` and `continue` would end.
  struct Targets {
    const Stmt *ofBreak = nullptr, *ofContinue = nullptr;
  };

  Stmt &loop;
  const Polls &polls;
  const llvm::DenseSet<Variable *> &addressed;
  llvm::DenseSet<const Variable *> variables;
  /// Private or shared memory, if a polled value was stored there through a pointer.
  llvm::SmallDenseSet<Space> spaces;
  /// Inner loops and switches that a polled value cuts short.
  llvm::DenseSet<const Stmt *> shortened;
  bool leaves = false;

  size_t findings() const { return variables.size() + spaces.size() + shortened.size(); }

  bool depends(const Expr *expr) const {
    return anyExpr(expr, [&](const Expr &part) {
      bool isShared = part.variable && part.variable->space() == Space::Local;
      return polls.contains(part) || variables.contains(part.variable) ||
             ((isShared || addressed.contains(part.variable)) &&
              spaces.contains(part.variable->space())) ||
             (part.type.is(Type::Pointer) && spaces.contains(part.type.space));
    });
  }

  void noteStore(Expr *place) {
    Variable *variable = variableOf(place);
    if (variable)
      variables.insert(variable);
    if (Space space = spaceOf(*place);
        space != Space::Global && (!variable || addressed.contains(variable)))
      spaces.insert(space);
  }

  void note(Expr *expr, bool isSteered) {
    if (!isSteered && !depends(expr))
      return;
    forEachExpr(expr, [&](Expr *&part) {
      if (part->writes())
        noteStore(part->operands[0]);
      if (part->callee || part->builtin)
        for (const Expr *operand : part->operands)
          if (operand->type.space == Space::Private)
            spaces.insert(Space::Private);
    });
  }

  /// A statement is *steered* if a polled value decides whether it runs. Returns whether what
  /// follows the block is, because of a jump in it.
  bool visit(const Block &block, bool isSteered, Targets targets) {
    bool jumps = false;
    for (Stmt *stmt : block)
      jumps |= visit(*stmt, isSteered || jumps, targets);
    return jumps;
  }

  bool visit(Stmt &stmt, bool isSteered, Targets targets) {
    if (stmt.kind >= Stmt::Break && stmt.kind <= Stmt::Goto) {
      if (!isSteered || stmt.endsThread)
        return false;
      const Stmt *target = stmt.is(Stmt::Break)      ? targets.ofBreak
                           : stmt.is(Stmt::Continue) ? targets.ofContinue
                                                     : nullptr;
      leaves |= !target && !stmt.is(Stmt::Continue);
      if (target && stmt.is(Stmt::Break))
        shortened.insert(target);
      return true;
    }
    if (stmt.variable && depends(stmt.expr))
      variables.insert(stmt.variable);
    visit(stmt.init, isSteered, targets);
    isSteered |= depends(stmt.expr) || shortened.contains(&stmt);
    note(stmt.expr, isSteered);
    note(stmt.step, isSteered);
    if (stmt.isLoop() || stmt.is(Stmt::Switch))
      targets = {&stmt, stmt.isLoop() ? &stmt : targets.ofContinue};
    bool jumps = visit(stmt.body, isSteered, targets);
    jumps |= visit(stmt.orElse, isSteered, targets);
    return jumps && !stmt.isLoop();
  }
};

/// Whether each run of `block` passes a barrier of the whole block, where all others get to run.
bool passesBarrier(const Block &block) {
  for (const Stmt *stmt : block) {
    bool isSimple = stmt->is(Stmt::Evaluate) || stmt->is(Stmt::Declare);
    if (isSimple && stmt->expr &&
        (stmt->expr->is(Builtin::Role::Barrier) ||
         (stmt->expr->callee && stmt->expr->callee->body.size() == 1 &&
          passesBarrier(stmt->expr->callee->body))))
      return true;
    if (jumpsOut({const_cast<Stmt *>(stmt)}, Stmt::Continue))
      return false;
  }
  return false;
}

} // namespace

void markSpins(Module &module) {
  Builder b(module);
  PollFinder finder(module);
  for (Function *function : module.functions) {
    if (!finder.polls(function))
      continue;
    llvm::DenseSet<Variable *> addressed = addressTakenIn(function->body);
    llvm::DenseSet<Label *> passed;
    llvm::DenseSet<Stmt *> spinning;
    forEachStmt(function->body, [&](Stmt &stmt) {
      if (stmt.is(Stmt::Target))
        passed.insert(stmt.label);
      if (stmt.isLoop() ? !passesBarrier(stmt.body) &&
                              Dependence(stmt, finder.in(stmt, *function), addressed).reachesExit()
                        : stmt.is(Stmt::Goto) && passed.contains(stmt.label))
        spinning.insert(&stmt);
    });
    rewriteStmts(function->body, [&](Stmt *stmt, Block &out) {
      if (spinning.contains(stmt)) {
        b.location = stmt->location;
        Stmt *mark = b.evaluate(b.intrinsic("cuport_spin", Builtin::Role::Spin, Type::Void, {}));
        if (stmt->isLoop())
          stmt->body.insert(stmt->body.begin(), mark);
        else
          out.push_back(mark);
      }
      out.push_back(stmt);
    });
  }
}

} // namespace cuport::passes
