// Finds the loops that may wait for another thread of the block: those whose end depends on a value
// that they *poll*, which is to read it so that another thread's store shows.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"
#include "rewriters/passes/polls.h"
#include "rewriters/passes/uniformity.h"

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
      return polls.contains(&part) || variables.contains(part.variable) ||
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

/// Whether a `case` or a `goto` from outside leads into `loop`.
bool hasSideEntry(Stmt &loop, const Function &function) {
  auto hasOuterCase = [](auto &self, const Block &block) -> bool {
    return llvm::any_of(block, [&](const Stmt *stmt) {
      return stmt->is(Stmt::Case) ||
             (!stmt->is(Stmt::Switch) && (self(self, stmt->body) || self(self, stmt->orElse)));
    });
  };
  llvm::DenseSet<const Label *> inside;
  forEachStmt(loop.body, [&](Stmt &stmt) {
    if (stmt.is(Stmt::Target))
      inside.insert(stmt.label);
  });
  auto jumpsIn = [&](const Block &block) {
    unsigned count = 0;
    forEachStmt(block,
                [&](Stmt &stmt) { count += stmt.is(Stmt::Goto) && inside.contains(stmt.label); });
    return count;
  };
  return hasOuterCase(hasOuterCase, loop.body) ||
         (!inside.empty() && jumpsIn(function.body) > jumpsIn(loop.body));
}

/// `removeRecursion` starts each round of its loops from a dispatch already.
bool standsForRecursion(const Function &function) {
  const Block &body = function.body;
  return body.size() > 2 && body[0]->variable && body[0]->variable->isGenerated &&
         body[1]->is(Stmt::Target) && body[2]->is(Stmt::Switch);
}

/// Marks the loops of `function` that `isWanted`, and with `marksGotos` its backward jumps.
void mark(Builder &b, Function &function, llvm::StringRef reason, bool marksGotos,
          llvm::function_ref<bool(Stmt &)> isWanted) {
  llvm::DenseSet<Label *> passed;
  llvm::DenseSet<Stmt *> wanted;
  forEachStmt(function.body, [&](Stmt &stmt) {
    if (stmt.is(Stmt::Target))
      passed.insert(stmt.label);
    if (stmt.isLoop() ? isWanted(stmt)
                      : marksGotos && stmt.is(Stmt::Goto) && passed.contains(stmt.label))
      wanted.insert(&stmt);
  });
  rewriteStmts(function.body, [&](Stmt *stmt, Block &out) {
    if (wanted.contains(stmt)) {
      b.location = stmt->location;
      Block &block = stmt->isLoop() ? stmt->body : out;
      block.insert(stmt->isLoop() ? block.begin() : block.end(),
                   b.evaluate(b.intrinsic("cuport_spin", Builtin::Role::Spin, Type::Void,
                                          b.string(reason))));
    }
    out.push_back(stmt);
  });
}

} // namespace

void markSpins(Module &module) {
  Builder b(module);
  PollFinder finder(module);
  for (Function *function : module.functions) {
    if (!finder.polls(function) && !finder.pauses(function))
      continue;
    llvm::DenseSet<Variable *> addressed = addressTakenIn(function->body);
    mark(b, *function, "a loop may wait for another thread of the block", finder.polls(function),
         [&](Stmt &loop) {
           return !passesBarrier(loop.body) &&
                  Dependence(loop, finder.in(loop, *function), addressed).reachesExit();
         });
  }

  auto besideMeetings = functionsBeside(module, isMeeting);
  for (Function *function : module.functions) {
    if (standsForRecursion(*function) || !besideMeetings.contains(function))
      continue;
    unsigned labels = 0;
    forEachStmt(function->body,
                [&](Stmt &stmt) { labels += stmt.is(Stmt::Target) || stmt.is(Stmt::Case); });
    mark(b, *function, "PoCL crashes on a loop with two ways in", labels > 1,
         [&](Stmt &loop) { return hasSideEntry(loop, *function) && !holds(loop.body, isMeeting); });
  }
}

} // namespace cuport::passes
