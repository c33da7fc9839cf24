// Where threads part ways, `converge` runs one side at a time. That is right unless the threads
// that wait at an operation on one side could be met by those that go on to one of the same kind.
#include "rewriters/passes/simplicity.h"

#include "rewriters/passes/polls.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cuport::passes {
namespace {

using namespace ir;
using Role = Builtin::Role;

/// A set of operations, with a bit for each role.
using Kinds = uint64_t;

constexpr Kinds kindOf(Role role) { return Kinds(1) << static_cast<unsigned>(role); }
constexpr Kinds barrier = kindOf(Role::Barrier), spin = kindOf(Role::Spin);
constexpr Kinds masked = 2 * kindOf(Role::MixedWarp) - kindOf(Role::WarpBarrier);
constexpr Kinds meetings = masked | barrier | kindOf(Role::TileBarrier);
/// Accesses that other threads may take part in. Global memory that a kernel reads only through
/// pointers to `const` is not what it writes.
constexpr Kinds sharedStore = Kinds(1) << 60, globalStore = Kinds(1) << 61;
constexpr Kinds store = sharedStore | globalStore, globalLoad = Kinds(1) << 62;
/// Whatever follows the function's return.
constexpr Kinds onward = Kinds(1) << 63;

/// PoCL before 7 doubles what follows a loop with a barrier, unless it knows that the loop runs.
constexpr unsigned mostOptionalLoops = 4;

constexpr llvm::StringLiteral jumpsPast = "PoCL miscompiles some jumps past barriers";

struct Summary {
  /// All that it may do; and what it may do up to its first barrier.
  Kinds all = 0, first = 0;
  /// What some threads may wait at while others have returned.
  Kinds held = 0;
  unsigned optionalLoops = 0;
  std::optional<Obstacle> obstacle;
};

using Summaries = llvm::DenseMap<const Function *, Summary>;

/// What a built-in that reads or writes through its operands may do.
Kinds accessesOf(const Expr &call) {
  if (call.builtin->isAssembly || call.operands[0]->type.space != Space::Global)
    return store | globalLoad;
  return call.operands[0]->type.element->isConst ? 0 : globalStore | globalLoad;
}

/// Where the kernel is to run.
struct Setting {
  bool mayBePocl = true;
  /// Set if a block's rows are whole warps.
  const Uniformity *inWarps = nullptr;
};

class Prover {
public:
  Prover(const Function &function, const Summaries &summaries, const Uniformity &uniformity,
         Setting setting)
      : function(function), summaries(summaries), uniformity(uniformity), setting(setting) {}

  Summary run() {
    summary.all = allOf(function.body);
    isChecking = uniformity.reachOf(&function) != Reach::None;
    summary.first = reached(function.body, onward, 0);
    if (isChecking && function.kernel)
      checkSkippedLoops();
    if (summary.optionalLoops > mostOptionalLoops)
      refuseForPocl(function.location, "PoCL would take too long over so many loops with barriers");
    return summary;
  }

private:
  /// A loop or switch around the current statement, and what follows its jumps.
  struct Target {
    const Stmt *stmt = nullptr;
    Kinds next = 0;
  };

  const Function &function;
  const Summaries &summaries;
  const Uniformity &uniformity;
  const Setting setting;
  Summary summary;
  bool isChecking = false;
  Target ofBreak, ofContinue;
  /// What the function may do after the innermost loop's current round.
  Kinds afterRound = 0;
  llvm::DenseMap<const Stmt *, Kinds> known;

  bool synchronizes(const Stmt *stmt) const { return uniformity.reachOf(stmt) != Reach::None; }

  void refuse(Location location, llvm::StringRef reason) {
    if (!summary.obstacle)
      summary.obstacle = {location, reason};
  }

  void refuseForPocl(Location location, llvm::StringRef reason) {
    if (setting.mayBePocl)
      refuse(location, reason);
  }

  /// Whether the lanes of each warp all take the same way at a branch, a loop or a jump.
  bool keepsWarpsWhole(const Stmt &where) const {
    if (!setting.inWarps)
      return false;
    if (where.is(Stmt::If) || where.isLoop())
      return setting.inWarps->isUniform(where.expr, false);
    return uniformity.isPartial(&where) && !setting.inWarps->isPartial(&where);
  }

  Kinds allOf(Expr *whole) const {
    Kinds kinds = 0;
    const Expr *stored = whole && whole->is(Expr::Assign) && whole->op == Op::None
                             ? rootOf(whole->operands[0])
                             : nullptr;
    forEachExpr(whole, [&](Expr *&expr) {
      if (expr->callee)
        kinds |= summaries.at(expr->callee).all;
      if (Space space = expr->writes() ? spaceOf(*expr->operands[0]) : Space::Private;
          space != Space::Private)
        kinds |= space == Space::Global ? globalStore : sharedStore;
      if (isPlace(expr) && expr == rootOf(expr) && expr != stored &&
          spaceOf(*expr) == Space::Global && !expr->type.innermost().isConst)
        kinds |= globalLoad;
      const Builtin *builtin = expr->builtin;
      if (!builtin)
        return;
      if (builtin->isAtomic() || expr->is(Role::Access) || expr->is(Role::VolatileAccess) ||
          (builtin->effect == Builtin::Effect::Memory && builtin->isAssembly))
        kinds |= accessesOf(*expr);
      if (builtin->effect == Builtin::Effect::Block && !expr->is(Role::TileBarrier) &&
          !expr->is(Role::Spin))
        kinds |= barrier;
      else if (builtin->isConvergent())
        kinds |= expr->is(Role::MixedWarp) ? masked : kindOf(builtin->role);
    });
    return kinds;
  }

  Kinds allOf(const Stmt *stmt) {
    if (auto found = known.find(stmt); found != known.end())
      return found->second;
    Kinds kinds = allOf(stmt->init) | allOf(stmt->expr) | allOf(stmt->step) | allOf(stmt->body) |
                  allOf(stmt->orElse);
    return known[stmt] = kinds;
  }

  Kinds allOf(const Block &block) {
    Kinds kinds = 0;
    for (const Stmt *stmt : block)
      kinds |= allOf(stmt);
    return kinds;
  }

  /// Some threads may wait at `held` while the others go on to `next`.
  void part(const Stmt &where, Kinds held, Kinds next) {
    if (keepsWarpsWhole(where))
      held &= ~masked;
    // A barrier also waits for those that will exit, and then sees their stores.
    Kinds seen = function.kernel && !(summary.all & globalLoad) ? sharedStore : store;
    if (held & next & meetings || (held & barrier && next & seen))
      refuse(where.location, "threads that part ways may meet at different calls");
    if (held & spin && next & store)
      refuse(where.location, "a loop may wait for a thread that has gone past it");
    if (next & onward)
      summary.held |= held;
  }

  /// What a thread may do from the start of `block` up to a barrier, if `next` follows the block.
  /// `rest` is all that follows it in the innermost loop's round, or else in the function.
  Kinds reached(const Block &block, Kinds next, Kinds rest) {
    for (const Stmt *stmt : llvm::reverse(block)) {
      if (isChecking)
        checkGotos(*stmt);
      llvm::SaveAndRestore inner(isInside, isInside || !synchronizes(stmt));
      next = reached(*stmt, next, rest);
      rest |= allOf(stmt);
    }
    return next;
  }

  Kinds reached(const Stmt &stmt, Kinds next, Kinds rest) {
    if (stmt.isLoop())
      return reachedInLoop(stmt, next, rest);
    if (stmt.is(Stmt::Break) || stmt.is(Stmt::Continue) || stmt.is(Stmt::Return))
      return reachedByJump(stmt, rest);
    if (stmt.is(Stmt::Goto))
      return summary.all | onward;
    if (stmt.is(Stmt::Switch)) {
      if (isChecking && synchronizes(&stmt))
        refuse(stmt.location, "a 'switch' holds a barrier or warp operation");
      llvm::SaveAndRestore outer(ofBreak, {&stmt, next});
      reached(stmt.body, next, rest);
      return allOf(&stmt) | next | ofContinue.next | onward;
    }
    if (stmt.is(Stmt::If))
      return allOf(stmt.expr) | reachedInBranch(stmt, next, rest);
    if (stmt.is(Stmt::Scope))
      return reached(stmt.body, next, rest);
    return synchronizes(&stmt) ? reachedByCall(stmt, next) : allOf(&stmt) | next;
  }

  Kinds reachedByCall(const Stmt &stmt, Kinds next) {
    const Expr &call = *stmt.expr;
    if (call.builtin) {
      if (isChecking && call.is(Role::Spin) && !function.isDirect)
        refuse(stmt.location, call.operands[0]->text);
      if (isChecking && call.is(Role::NamedBarrier))
        refuse(stmt.location, "a barrier may be for only some of the block's warps");
      return allOf(&stmt) | (allOf(&stmt) & barrier ? 0 : next);
    }
    const Summary &callee = summaries.at(call.callee);
    if (isChecking) {
      if (callee.obstacle)
        refuse(callee.obstacle->location, callee.obstacle->reason);
      part(stmt, callee.held, next);
      summary.optionalLoops += callee.optionalLoops;
    }
    return (callee.first & ~onward) | (callee.first & onward ? next : 0);
  }

  Kinds reachedInBranch(const Stmt &branch, Kinds next, Kinds rest) {
    llvm::SaveAndRestore inner(isOptional, isOptional || !isConstantExpression(branch.expr));
    Kinds taken = reached(branch.body, next, rest), other = reached(branch.orElse, next, rest);
    if (!isChecking || !synchronizes(&branch) || isConstantExpression(branch.expr))
      return taken | other;
    if (!uniformity.isUniform(branch.expr, false)) {
      part(branch, allOf(branch.body), other);
      // The first side runs first, so if it ends the thread, its stores come before any barrier.
      bool exits = function.kernel && !branch.body.empty() && branch.body.back()->is(Stmt::Return);
      part(branch, allOf(branch.orElse), exits ? taken & ~store : taken);
    } else if (!uniformity.isDivergent(&branch) &&
               (!uniformity.endsKernel(&branch) || uniformity.isMasked(&branch))) {
      refuseForPocl(branch.location, "PoCL miscompiles some barriers in branches");
    }
    return taken | other;
  }

  Kinds reachedInLoop(const Stmt &loop, Kinds next, Kinds rest) {
    llvm::SaveAndRestore outerBreak(ofBreak, {&loop, next});
    Kinds test = next | allOf(loop.expr) | allOf(loop.step);
    {
      llvm::SaveAndRestore outerContinue(ofContinue, {&loop, test});
      llvm::SaveAndRestore later(afterRound, afterRound | rest | allOf(&loop));
      {
        llvm::SaveAndRestore quiet(isChecking, false);
        ofContinue.next = test |= reached(loop.body, test, 0);
      }
      if (isChecking)
        reached(loop.body, test, 0);
    }
    if (isChecking && synchronizes(&loop)) {
      if (!uniformity.isUniform(loop.expr, false) || spins(loop))
        part(loop, allOf(loop.body), next);
      else if (anyExpr(loop.expr, [](const Expr &part) {
                 return (part.is(Op::And) || part.is(Op::Or)) && !Uniformity::isSafe(&part);
               }))
        refuseForPocl(loop.location, jumpsPast);
      summary.optionalLoops += mayBeSkipped(loop) && !uniformity.isDivergent(&loop);
    }
    return reached(loop.init, test, rest | allOf(&loop));
  }

  Kinds reachedByJump(const Stmt &jump, Kinds rest) {
    bool returns = jump.is(Stmt::Return);
    const Target &target = jump.is(Stmt::Break) ? ofBreak : ofContinue;
    Kinds next = jump.endsThread ? 0 : returns ? onward | allOf(jump.expr) : target.next;
    if (!isChecking || (!returns && !synchronizes(target.stmt)))
      return next;
    Kinds held = returns ? rest | afterRound : jump.is(Stmt::Break) ? allOf(target.stmt) : rest;
    if (uniformity.isPartial(&jump))
      part(jump, held, next);
    else if (held & ~(store | globalLoad) && isOptional && !isSafeJump(jump))
      refuseForPocl(jump.location, jumpsPast);
    return next;
  }

  /// The only way out of a loop, or an `if` that just returns from the kernel.
  bool isSafeJump(const Stmt &jump) const {
    if (!jump.is(Stmt::Break))
      return function.kernel && llvm::any_of(function.body, [&](const Stmt *stmt) {
               return onlyReturns(*stmt) && stmt->body.back() == &jump;
             });
    auto isWrapper = [&](const Stmt *stmt) {
      return stmt->is(Stmt::If) && stmt->orElse.empty() && stmt->body.size() == 1 &&
             stmt->body[0] == &jump;
    };
    const Stmt &loop = *ofBreak.stmt;
    return (!loop.expr || isConstantExpression(loop.expr)) && !uniformity.isMasked(&jump) &&
           llvm::all_of(loop.body, [&](Stmt *stmt) {
             return isWrapper(stmt) || !jumpsOut({stmt}, Stmt::Break);
           });
  }

  /// The whole work-group may skip to the kernel's end, but only past loops that are sure to run.
  void checkSkippedLoops() {
    bool maySkip = false;
    for (Stmt *stmt : function.body) {
      if (stmt->is(Stmt::If) && !isConstantExpression(stmt->expr))
        maySkip |= onlyReturns(*stmt) ? !uniformity.isPartial(stmt->body.back())
                                      : synchronizes(stmt) && !uniformity.isDivergent(stmt);
      bool votes = false;
      forEachStmt({stmt}, [&](Stmt &inner) {
        votes |= inner.isLoop() && synchronizes(&inner) && uniformity.losesWorkItems(&inner);
      });
      if (maySkip && (votes || uniformity.loopsOpenly({stmt})))
        refuseForPocl(stmt->location, "PoCL miscompiles some loops with barriers in branches");
    }
  }

  /// A `goto` may only move within a statement that does not synchronise, and has no other way out.
  void checkGotos(const Stmt &stmt) {
    if (isInside || synchronizes(&stmt))
      return;
    Block whole = {const_cast<Stmt *>(&stmt)};
    llvm::DenseSet<Label *> wanted, placed;
    bool leaves = jumpsOut(whole, Stmt::Break) || jumpsOut(whole, Stmt::Continue);
    forEachStmt(whole, [&](Stmt &inner) {
      leaves |= inner.is(Stmt::Return);
      if (inner.label)
        (inner.is(Stmt::Goto) ? wanted : placed).insert(inner.label);
    });
    if (!wanted.empty() && (leaves || !llvm::set_is_subset(wanted, placed)))
      refuse(stmt.location, "a 'goto' or a recursion may pass a barrier or warp operation");
  }

  /// Within a statement that does not synchronise.
  bool isInside = false;
  /// Under a condition that is known only at run time.
  bool isOptional = false;
};

llvm::MapVector<Function *, Obstacle> obstaclesIn(const Module &module,
                                                  const Uniformity &uniformity, Setting setting) {
  Summaries summaries;
  llvm::MapVector<Function *, Obstacle> obstacles;
  for (Function *function : module.functions) {
    if (function->isResumable)
      continue;
    Summary summary = Prover(*function, summaries, uniformity, setting).run();
    if (function->kernel && summary.obstacle)
      obstacles[function] = *summary.obstacle;
    summaries[function] = summary;
  }
  return obstacles;
}

} // namespace

llvm::MapVector<Function *, Obstacle> findObstacles(const Module &module,
                                                    const Uniformity &uniformity) {
  return obstaclesIn(module, uniformity, {});
}

llvm::MapVector<Function *, Obstacle>
findObstaclesOnGpus(const Module &module, const Uniformity &uniformity, const Uniformity *inWarps) {
  return obstaclesIn(module, uniformity, {/*mayBePocl=*/false, inWarps});
}

} // namespace cuport::passes
