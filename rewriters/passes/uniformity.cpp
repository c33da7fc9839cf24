#include "rewriters/passes/uniformity.h"

#include "llvm/Support/SaveAndRestore.h"

namespace cuport::passes {

using namespace ir;
using Effect = Builtin::Effect;

namespace {

/// Whether this operation alone can give two work-items different results from equal operands.
bool differsByItself(const Expr &expr, const Loans &loans) {
  if (expr.builtin)
    return expr.builtin->effect > Effect::Group && expr.builtin->effect != Effect::Block;
  if (loadsThroughPointer(expr) && expr.operands[0]->type.space == Space::Private &&
      !loans.isBorrowed(expr))
    return true;
  return isPlace(&expr) && expr.type.isVolatile;
}

bool isSafeToLocate(const Expr *place) {
  if (!isPlace(place))
    return Uniformity::isSafe(place);
  return llvm::all_of(place->operands, [&](const Expr *operand) {
    bool isWhole = operand == place->operands[0] && !loadsThroughPointer(*place);
    return isWhole ? isSafeToLocate(operand) : Uniformity::isSafe(operand);
  });
}

} // namespace

bool spins(const Stmt &loop) {
  return llvm::any_of(loop.body, [](const Stmt *stmt) {
    return stmt->expr && stmt->expr->is(Builtin::Role::Spin);
  });
}

bool isSelfContained(const Stmt &loop) {
  llvm::DenseSet<const Variable *> counters;
  auto usesOthers = [&](const Expr &part) {
    return part.variable && !counters.contains(part.variable);
  };
  for (const Stmt *first : loop.init) {
    if (!first->variable || anyExpr(first->expr, usesOthers))
      return false;
    counters.insert(first->variable);
  }
  return loop.expr && loop.step && !anyExpr(loop.expr, usesOthers) &&
         !anyExpr(loop.step, usesOthers);
}

bool onlyReturns(const Stmt &stmt) {
  return stmt.is(Stmt::If) && stmt.orElse.empty() && !stmt.body.empty() &&
         stmt.body.back()->is(Stmt::Return) &&
         (stmt.body.size() == 1 || (stmt.body.size() == 2 && stmt.body.back()->endsThread));
}

bool mayBeSkipped(const Stmt &loop) {
  return jumpsOut(loop.body, Stmt::Break) || !(loop.is(Stmt::DoWhile) || isSelfContained(loop));
}

bool holds(const Block &block, ExprTest test) {
  bool found = false;
  forEachExpr(block, [&](Expr *&expr) { found = found || test(*expr); });
  return found;
}

Uniformity::Uniformity(const Module &module, const WarpValues *warps) : warps(warps) {
  for (const Function *function : module.functions)
    if (!function->isResumable)
      summarize(*function);
  // Callers come first, so most functions are settled in one round.
  for (size_t known = SIZE_MAX; std::exchange(known, findings()) != findings();)
    for (const Function *function : llvm::reverse(module.functions))
      if (reachOf(function) != Reach::None) {
        isInKernel = function->kernel.has_value();
        isInDirectForm = function->isDirect;
        visit(function->body, isMasked(function));
      }
}

size_t Uniformity::findings() const {
  return maskedFunctions.size() + varying.size() + masked.size() + divergent.size() +
         partial.size() + skipping.size() + losing.size() + harmful.size();
}

bool Uniformity::needsFlags(const Function &function) const {
  bool needs = isMasked(&function);
  forEachStmt(function.body, [&](Stmt &stmt) {
    needs |= isPartial(&stmt) || (isDivergent(&stmt) && reachOf(&stmt) != Reach::None);
  });
  return needs;
}

Reach Uniformity::summarize(const Block &block) {
  Reach widest = Reach::None;
  for (const Stmt *stmt : block) {
    Reach reach = std::max({summarize(stmt->init), summarize(stmt->body), summarize(stmt->orElse)});
    if (const Expr *expr = stmt->expr) {
      reach = std::max(reach, reachOf(expr->callee));
      if (expr->builtin && expr->builtin->isConvergent())
        reach = expr->builtin->effect == Effect::Warp ? Reach::Warp : Reach::Block;
    }
    if (reach != Reach::None)
      stmtReach[stmt] = reach;
    widest = std::max(widest, reach);
  }
  return widest;
}

void Uniformity::summarize(const Function &function) {
  functionReach[&function] = summarize(function.body);
  if (loopsOpenly(function.body))
    openlyLooping.insert(&function);
  auto code = llvm::make_filter_range(llvm::reverse(function.body),
                                      [](const Stmt *stmt) { return !stmt->is(Stmt::Empty); });
  if (function.kernel && !code.empty() && (*code.begin())->orElse.empty())
    lastOfKernels.insert(*code.begin());
  loans.add(function);
  for (const Variable *variable : addressTakenIn(function.body))
    if (loans.escapes(variable))
      varying.insert(variable);
  bool differs = false;
  forEachExpr(function.body, [&](Expr *&expr) {
    Variable *written = expr->writes() ? variableOf(expr->operands[0]) : nullptr;
    differs |= differsByItself(*expr, loans) ||
               (expr->callee && !deterministic.contains(expr->callee)) ||
               (expr->writes() && !loans.isBorrowed(*expr->operands[0]) &&
                (!written || written->storage != Storage::Automatic));
  });
  if (!differs)
    deterministic.insert(&function);

  // With a `goto`, any assignment may be skipped or repeated by some.
  bool hasGoto = false;
  forEachStmt(function.body, [&](Stmt &stmt) { hasGoto |= stmt.is(Stmt::Goto); });
  if (hasGoto)
    forEachStmt(function.body, [&](Stmt &stmt) { taintWrites(stmt.expr); });
}

bool Uniformity::isSafe(const Expr *expr) {
  if (expr->is(Expr::AddressOf) || expr->is(Expr::Decay))
    return isSafeToLocate(expr->operands[0]);
  if (expr->writes() || expr->is(Expr::Call) || expr->is(Expr::Deref) || expr->is(Expr::Index) ||
      (expr->builtin && expr->builtin->effect > Effect::Thread))
    return false;
  if (expr->is(Expr::Use))
    return expr->variable->storage == Storage::Automatic && !expr->type.is(Type::Array);
  if ((expr->is(Op::Divide) || expr->is(Op::Remainder)) && expr->type.isInteger()) {
    const Expr *divisor = expr->operands[1];
    bool isSize = divisor->is(Builtin::Role::BlockSize) || divisor->is(Builtin::Role::GridSize);
    if (!isSize && integerValue(divisor).value_or(0) <= 0)
      return false;
  }
  return llvm::all_of(expr->operands, isSafe);
}

bool Uniformity::isUniform(const Expr *expr, bool isMasked) const {
  if (!expr)
    return true;
  if (expr->builtin && expr->builtin->effect == Effect::Block)
    return true;
  return (!isMasked || isSafe(expr)) && !varies(expr);
}

bool Uniformity::varies(const Expr *expr) const {
  if (warps && (warps->isSameInWarp(*expr) || givesAllOneValue(*expr)))
    return false;
  if (const Variable *variable = expr->variable)
    return variable->storage == Storage::Automatic ? varying.contains(variable)
                                                   : expr->type.isVolatile;
  return (expr->writes() && !variableOf(expr->operands[0])) || differsByItself(*expr, loans) ||
         (expr->callee && !deterministic.contains(expr->callee)) ||
         llvm::any_of(expr->operands, [&](const Expr *operand) { return varies(operand); });
}

/// Lanes that name the same mask get the same vote or sum, or the value of the one that they name.
bool Uniformity::givesAllOneValue(const Expr &meeting) const {
  using Role = Builtin::Role;
  if (!meeting.builtin || meeting.builtin->isAssembly)
    return false;
  const bool broadcasts = meeting.is(Role::Shuffle) && !varies(meeting.operands[2]) &&
                          integerValue(meeting.operands[3]) == 32;
  return (broadcasts || meeting.is(Role::Vote) || meeting.is(Role::Reduce)) &&
         !varies(meeting.operands[0]);
}

bool Uniformity::keepsUniform(const Expr *step) const {
  if (step->is(Op::Comma))
    return keepsUniform(step->operands[0]) && keepsUniform(step->operands[1]);
  if (!step->writes() || !step->operands[0]->is(Expr::Use))
    return false;
  bool divides = step->op == Op::Divide || step->op == Op::Remainder;
  if (divides && step->type.isInteger() && integerValue(step->operands[1]).value_or(0) <= 0)
    return false;
  return llvm::all_of(step->operands,
                      [&](const Expr *operand) { return isUniform(operand, true); });
}

/// Returns whether work-items may be masked after the block.
bool Uniformity::visit(const Block &block, bool isMasked) {
  auto last = llvm::find_if(llvm::reverse(block),
                            [&](const Stmt *stmt) { return reachOf(stmt) != Reach::None; });
  size_t beforeLast = last == block.rend() ? 0 : last.base() - block.begin() - 1;
  for (auto [i, stmt] : llvm::enumerate(block)) {
    llvm::SaveAndRestore later(synchronizesLater, synchronizesLater || i < beforeLast);
    path.push_back(stmt);
    visit(*stmt, isMasked);
    path.pop_back();
    isMasked |= losesWorkItems(stmt);
  }
  return isMasked;
}

void Uniformity::visit(const Stmt &stmt, bool isMasked) {
  if (isMasked)
    masked.insert(&stmt);
  if (stmt.variable)
    declaredDepth[stmt.variable] = depth;
  bool synchronizes = reachOf(&stmt) != Reach::None;
  if (stmt.is(Stmt::Declare) || stmt.is(Stmt::Evaluate))
    return synchronizes ? visitCall(stmt, isMasked) : visitSimple(stmt, isMasked);
  if (!synchronizes && isMasked)
    return taint(stmt);
  if (stmt.isLoop())
    return visitLoop(stmt, isMasked);
  // The callers take a failure for one that only some have, so it may as well be one.
  if ((stmt.endsThread && !isInKernel) || (stmt.is(Stmt::Return) && warps && depth > 0))
    notePartialJump(stmt);
  if (stmt.is(Stmt::Return))
    return taintWrites(stmt.expr);
  visitBranches(stmt, isMasked);
}

bool Uniformity::loopsOpenly(const Block &block) const {
  bool found = holds(block, [&](const Expr &expr) { return openlyLooping.contains(expr.callee); });
  forEachStmt(block, [&](Stmt &stmt) {
    found |= stmt.isLoop() && reachOf(&stmt) != Reach::None &&
             (!isSelfContained(stmt) || jumpsOut(stmt.body, Stmt::Break));
  });
  return found;
}

/// PoCL miscompiles a real branch around a barrier, unless it only leads to the kernel's end. A
/// flag costs other drivers nothing, as long as no loop comes to need a vote.
bool Uniformity::prefersFlag(const Stmt &branch, bool isMasked) const {
  if (isInDirectForm || reachOf(&branch) == Reach::None || isConstantExpression(branch.expr) ||
      (endsKernel(&branch) && !isMasked))
    return false;
  Block whole = {const_cast<Stmt *>(&branch)};
  bool jumps = jumpsOut(whole, Stmt::Break) || jumpsOut(whole, Stmt::Continue);
  forEachStmt(whole, [&](Stmt &stmt) { jumps |= stmt.is(Stmt::Return); });
  return reachOf(&branch) == Reach::Warp || (!jumps && !loopsOpenly(whole));
}

void Uniformity::visitBranches(const Stmt &stmt, bool isMasked) {
  visitWrites(stmt.expr, isMasked);
  if (!isUniform(stmt.expr, isMasked) ||
      (stmt.is(Stmt::If) ? prefersFlag(stmt, isMasked) : isMasked && stmt.is(Stmt::Switch)))
    divergent.insert(&stmt);
  bool diverges = isDivergent(&stmt);
  if (diverges && reachOf(&stmt) == Reach::None)
    return taint(stmt);
  llvm::SaveAndRestore nested(depth, depth + diverges);
  visit(stmt.orElse, isMasked || diverges);
  // The two sides of a divergent branch run one after the other.
  bool elseSynchronizes =
      llvm::any_of(stmt.orElse, [&](const Stmt *one) { return reachOf(one) != Reach::None; });
  llvm::SaveAndRestore later(synchronizesLater,
                             synchronizesLater || (diverges && elseSynchronizes));
  visit(stmt.body, isMasked || diverges);
}

void Uniformity::visitLoop(const Stmt &loop, bool isMasked) {
  bool synchronizes = reachOf(&loop) != Reach::None;
  llvm::SaveAndRestore nested(depth, depth + isDivergent(&loop));
  const bool thinsOut = isDivergent(&loop) || losesWorkItems(&loop);
  // Of a warp, only the lanes that start a round together could part ways in it.
  isMasked = visit(loop.init, isMasked && !warps) || (thinsOut && !warps);
  // Even a plain load may show work-items different values, if it polls.
  if (!isUniform(loop.expr, isMasked) || (spins(loop) && !warps))
    divergent.insert(&loop);
  if (!synchronizes && (isMasked || thinsOut || isDivergent(&loop)))
    return taint(loop);
  visitWrites(loop.expr, isMasked);
  visitWrites(loop.step, isMasked);
  llvm::SaveAndRestore later(synchronizesLater, synchronizesLater || synchronizes);
  depth += skipsRounds(&loop);
  visit(loop.body, isMasked);
}

void Uniformity::visitCall(const Stmt &stmt, bool isMasked) {
  Expr *call = stmt.expr;
  taintWrites(call);
  if (stmt.variable && (call->callee || !isUniform(call, false)))
    varying.insert(stmt.variable);
  if (!call->callee)
    return;
  if (isMasked)
    maskedFunctions.insert(call->callee);
  for (auto [argument, parameter] : llvm::zip(call->operands, call->callee->parameters))
    if (!isUniform(argument, isMasked))
      varying.insert(parameter);
}

void Uniformity::visitSimple(const Stmt &stmt, bool isMasked) {
  visitWrites(stmt.expr, isMasked);
  if (stmt.variable && !isUniform(stmt.expr, isMasked))
    varying.insert(stmt.variable);
  if (isMasked && stmt.expr && !(stmt.variable ? isSafe(stmt.expr) : keepsUniform(stmt.expr)))
    harmful.insert(&stmt);
}

void Uniformity::visitWrites(Expr *expr, bool isMasked) {
  if (!expr)
    return;
  if (isMasked && !keepsUniform(expr))
    return taintWrites(expr);
  if (expr->is(Op::Comma)) {
    visitWrites(expr->operands[0], isMasked);
    return visitWrites(expr->operands[1], isMasked);
  }
  // Assigned in a divergent branch, a variable from outside it would differ afterwards.
  auto isOuter = [&](const Variable *target) { return declaredDepth.lookup(target) != depth; };
  if (!isUniform(expr, false) || llvm::any_of(targetsOf(*expr), isOuter))
    return taintWrites(expr);
  for (Expr *operand : expr->operands)
    taintWrites(operand);
}

void Uniformity::taintWrites(Expr *expr) {
  forEachExpr(expr, [&](Expr *&part) { varying.insert_range(targetsOf(*part)); });
}

/// The variables that this operation alone changes.
llvm::SmallVector<Variable *> Uniformity::targetsOf(const Expr &expr) const {
  if (Variable *assigned = expr.writes() ? variableOf(expr.operands[0]) : nullptr)
    return {assigned};
  return loans.changedBy(expr);
}

/// `stmt` does not synchronise, and only some work-items run it, or they run it differently.
void Uniformity::taint(const Stmt &stmt) {
  taintWrites(stmt.expr);
  taintWrites(stmt.step);
  if (!stmt.is(Stmt::Empty) && !stmt.is(Stmt::Case))
    harmful.insert(&stmt);
  if (stmt.is(Stmt::Break) || stmt.is(Stmt::Continue) || stmt.is(Stmt::Return))
    notePartialJump(stmt);
  if (stmt.is(Stmt::Goto))
    partial.insert(&stmt);
  for (const Block *block : {&stmt.init, &stmt.body, &stmt.orElse})
    for (const Stmt *inner : *block) {
      path.push_back(inner);
      taint(*inner);
      path.pop_back();
    }
}

void Uniformity::notePartialJump(const Stmt &jump) {
  auto target = llvm::find_if(llvm::reverse(path), [&](const Stmt *stmt) {
    return !jump.is(Stmt::Return) &&
           (stmt->isLoop() || (stmt->is(Stmt::Switch) && jump.is(Stmt::Break)));
  });
  // OpenCL lets only some return from a branch that had a barrier, but PoCL 3 then loses the rest.
  auto synchronizes = [&](const Stmt *outer) { return reachOf(outer) != Reach::None; };
  if (jump.is(Stmt::Return) && !synchronizesLater && llvm::none_of(path, synchronizes))
    return;
  if (!jump.is(Stmt::Return) && reachOf(*target) == Reach::None) {
    divergent.insert(*target);
    return;
  }
  partial.insert(&jump);
  losing.insert(path.rbegin(), target);
  if (!jump.is(Stmt::Return))
    (jump.is(Stmt::Break) ? divergent : skipping).insert(*target);
}

} // namespace cuport::passes
