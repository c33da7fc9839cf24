// CUDA lets threads return before a barrier, and shuffle under a branch. OpenCL needs the whole
// work-group at each barrier, so here all run on, and a flag says who is really there.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"
#include "rewriters/passes/uniformity.h"

#include "llvm/Support/SaveAndRestore.h"

namespace cuport::passes {
namespace {

using namespace ir;
using Effect = Builtin::Effect;

/// A loop that ends by itself, whatever its function was given.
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

/// Whether `block`, or a function that it calls, has a built-in that passes `test`.
bool reaches(const Block &block, ExprTest test) {
  llvm::SetVector<const Block *> blocks;
  blocks.insert(&block);
  bool found = false;
  for (size_t i = 0; i < blocks.size() && !found; i++)
    forEachExpr(*blocks[i], [&](Expr *&expr) {
      found |= expr->builtin && test(*expr);
      if (expr->callee)
        blocks.insert(&expr->callee->body);
    });
  return found;
}

bool waitsForWholeWarp(const Expr &expr) {
  return expr.builtin->waitsForMask() && !expr.builtin->isAssembly &&
         integerValue(expr.operands[0]) == UINT32_MAX;
}

/// An atomic that writes a constant and whose result is used, which is how a lock is taken.
const Expr *lockTakenIn(Stmt &loop) {
  llvm::DenseSet<const Expr *> discarded;
  forEachStmt(loop.body, [&](Stmt &stmt) {
    if (stmt.is(Stmt::Evaluate))
      discarded.insert(stmt.expr);
  });
  const Expr *found = nullptr;
  forEachExpr(loop, [&](Expr *&expr) {
    if ((expr->is(Builtin::Role::CompareAndSwap) || expr->is(Builtin::Role::Exchange)) &&
        !discarded.contains(expr) && isConstantExpression(expr->operands.back()))
      found = expr;
  });
  return found;
}

class Predicator {
public:
  Predicator(Module &module, const Uniformity &uniformity, Function &function,
             Diagnostics &diagnostics)
      : b(module), uniformity(uniformity), function(function), diagnostics(diagnostics) {}

  void run() {
    b.location = function.location;
    checkGotos(function.body);
    bool returnsEarly =
        llvm::any_of(function.body, [&](Stmt *stmt) { return uniformity.losesWorkItems(stmt); });
    Block opening;
    if (returnsEarly || uniformity.isMasked(&function))
      flags.push_back({nullptr, false, b.variable("active", Type::Bool)});
    if (uniformity.isMasked(&function))
      function.parameters.push_back(flags.back().variable);
    else if (returnsEarly)
      opening.push_back(b.declare(flags.back().variable, b.boolean(true)));
    if (!function.result.is(Type::Void) && returnsEarly) {
      result = b.variable("result", function.result);
      opening.push_back(b.declare(result, b.zero(function.result)));
    }
    function.body = rewrite(function.body);
    function.body.insert(function.body.begin(), opening.begin(), opening.end());
    if (!function.result.is(Type::Void) && !function.body.back()->is(Stmt::Return))
      function.body.push_back(
          b.statement(Stmt::Return, result ? b.use(result) : b.zero(function.result)));

    bool hasBarriers = uniformity.reachOf(&function) == Reach::Block;
    std::string reason = std::string("all work-items must reach each ") +
                         (hasBarriers ? "barrier" : "warp operation") +
                         ", so flags say which of them take part";
    function.comments.before.push_back("// In OpenCL " + reason + ".");
    b.location = function.location;
    b.explain("convergence", "bool", reason);
  }

private:
  /// True in the work-items that are inside `owner`, or inside its current round.
  struct Flag {
    const Stmt *owner;
    bool isForRound;
    Variable *variable;
  };

  Builder b;
  const Uniformity &uniformity;
  Function &function;
  Diagnostics &diagnostics;
  /// Outermost first. Each implies those before it.
  std::vector<Flag> flags;
  /// The loops and switches around, all of which synchronise.
  std::vector<const Stmt *> breakable;
  llvm::DenseSet<const Stmt *> guards;
  Variable *result = nullptr;

  Expr *active() { return b.use(flags.back().variable); }
  Expr *activeAnd(bool isMasked, Expr *condition) {
    return isMasked ? b.binary(Op::And, active(), condition) : condition;
  }

  Expr *anyActive(const Stmt &stmt, Expr *flag) {
    bool isWarp = uniformity.reachOf(&stmt) == Reach::Warp;
    return b.intrinsic(isWarp ? "cuport_any_lane($scratch, $0)" : "cuport_any($scratch, $0)",
                       isWarp ? Effect::Warp : Effect::Block, Type::Bool, flag);
  }

  /// A `goto` that only some take must not pass anything that synchronises.
  void checkGotos(const Block &body) {
    unsigned stretch = 0;
    llvm::DenseMap<Label *, unsigned> stretchOf;
    std::vector<std::pair<Stmt *, unsigned>> jumps;
    auto visit = [&](auto &self, const Block &block) -> void {
      for (Stmt *stmt : block) {
        bool synchronizes = uniformity.reachOf(stmt) != Reach::None;
        if (stmt->is(Stmt::Goto))
          jumps.emplace_back(stmt, stretch);
        else if (stmt->is(Stmt::Target))
          stretchOf[stmt->label] = stretch;
        for (const Block *inner : {&stmt->body, &stmt->orElse}) {
          stretch += synchronizes;
          self(self, *inner);
        }
        stretch += synchronizes;
      }
    };
    visit(visit, body);
    for (auto [jump, from] : jumps)
      if (stretchOf[jump->label] != from)
        diagnostics.unsupported(
            jump->location,
            "a recursion, or a 'goto' into a statement, across a barrier or warp operation",
            "use a loop, 'if' or 'return' instead");
  }

  Block rewrite(const Block &block) {
    Block out;
    Stmt *guard = nullptr;
    for (Stmt *stmt : block) {
      b.location = stmt->location;
      bool isMasked = uniformity.isMasked(stmt);
      // A masked work-item may pass a variable on without ever having set it.
      if (stmt->is(Stmt::Declare) && !stmt->expr && stmt->variable->storage == Storage::Automatic &&
          !stmt->variable->type.is(Type::Array))
        stmt->expr = b.zero(stmt->variable->type);

      if (uniformity.reachOf(stmt) != Reach::None) {
        size_t first = out.size();
        rewriteSynchronizing(stmt, isMasked, out);
        b.takeOverComments(*stmt, out, first);
        guard = nullptr;
      } else if (!isMasked) {
        addPlain(stmt, out);
      } else if (uniformity.isHarmless(stmt) && !(guard && stmt->is(Stmt::Empty))) {
        out.push_back(stmt);
        guard = nullptr;
      } else {
        addGuarded(stmt, guard, out);
      }
    }
    for (Stmt *stmt : out)
      if (guards.contains(stmt))
        mergeWithInnerIf(*stmt);
    return out;
  }

  /// `if (active) if (c)` reads better as `if (active && c)`.
  void mergeWithInnerIf(Stmt &guard) {
    if (guard.body.size() != 1 || !guard.body[0]->is(Stmt::If) || !guard.body[0]->orElse.empty())
      return;
    Expr *flag = guard.expr;
    guard = *guard.body[0];
    guard.expr = b.binary(Op::And, flag, guard.expr);
  }

  /// Consecutive statements share one `if`.
  void addGuarded(Stmt *stmt, Stmt *&guard, Block &out) {
    if (!guard)
      guards.insert(guard = out.emplace_back(b.ifThen(active(), {})));
    if (stmt->is(Stmt::Declare)) {
      Variable *variable = stmt->variable;
      variable->type = variable->type.withoutConst();
      out.insert(
          out.end() - 1,
          b.declare(variable, variable->type.is(Type::Array) ? nullptr : b.zero(variable->type)));
      size_t first = guard->body.size();
      b.store(b.use(variable), stmt->expr, guard->body);
      return b.takeOverComments(*stmt, guard->body, first);
    }
    addPlain(stmt, guard->body);
    if (uniformity.losesWorkItems(stmt))
      guard = nullptr;
  }

  /// Adds a statement that does not synchronise. Its partial jumps clear flags instead.
  void addPlain(Stmt *stmt, Block &out) {
    Label *end = nullptr;
    auto convert = [&](auto &self, Stmt *one, bool isLast, Block &into) -> void {
      if (!uniformity.losesWorkItems(one))
        return into.push_back(one);
      if (!uniformity.isPartial(one)) {
        for (Block *block : {&one->body, &one->orElse}) {
          Block old = std::exchange(*block, {});
          for (Stmt *inner : old)
            self(self, inner, isLast && inner == old.back() && !one->isLoop(), *block);
        }
        return into.push_back(one);
      }
      size_t first = into.size();
      clearFlags(*one, into);
      if (!isLast)
        into.push_back(b.labelled(Stmt::Goto, end = end ? end : b.label("skip")));
      b.takeOverComments(*one, into, first);
    };
    convert(convert, stmt, true, out);
    if (end)
      out.push_back(b.labelled(Stmt::Target, end));
  }

  void clearFlags(const Stmt &jump, Block &out) {
    b.location = jump.location;
    const Stmt *target = nullptr;
    for (const Stmt *outer : breakable)
      if (jump.is(Stmt::Break) || (jump.is(Stmt::Continue) && outer->isLoop()))
        target = outer;
    if (jump.expr)
      out.push_back(b.set(result, jump.expr));
    if (!target && function.kernel)
      out.push_back(b.evaluate(b.intrinsic("cuport_retire", Effect::Memory, Type::Void, {})));
    Expr *cleared = b.boolean(false);
    for (const Flag &flag : llvm::reverse(flags)) {
      cleared = b.assign(b.use(flag.variable), cleared);
      if (flag.owner == target && flag.isForRound == jump.is(Stmt::Continue))
        break;
    }
    out.push_back(b.evaluate(cleared));
  }

  void rewriteSynchronizing(Stmt *stmt, bool isMasked, Block &out) {
    if (stmt->is(Stmt::Declare) || stmt->is(Stmt::Evaluate))
      return rewriteCall(stmt, isMasked, out);
    if (stmt->is(Stmt::If) && uniformity.isDivergent(stmt))
      return rewriteIf(stmt, isMasked, out);
    llvm::SaveAndRestore outer(breakable);
    if (stmt->isLoop() || stmt->is(Stmt::Switch))
      breakable.push_back(stmt);
    if (stmt->isLoop())
      return rewriteLoop(stmt, isMasked, out);
    if (uniformity.isDivergent(stmt))
      return rewriteSwitch(stmt, isMasked, out);
    stmt->body = rewrite(stmt->body);
    stmt->orElse = rewrite(stmt->orElse);
    out.push_back(stmt);
  }

  void rewriteCall(Stmt *stmt, bool isMasked, Block &out) {
    Expr &call = *stmt->expr;
    if (isMasked) {
      Block compute;
      for (Expr *&operand : call.operands) {
        if (Uniformity::isSafe(operand))
          continue;
        Variable *argument = b.variable("argument", operand->type.unqualified());
        out.push_back(b.declare(argument, b.zero(argument->type)));
        compute.push_back(b.set(argument, std::exchange(operand, b.use(argument))));
      }
      if (!compute.empty())
        out.push_back(b.ifThen(active(), std::move(compute)));
      if (call.callee)
        call.operands.push_back(active());
      else if (call.builtin->activeOperand)
        call.operands[*call.builtin->activeOperand] = active();
    }
    out.push_back(stmt);
  }

  /// Runs `block` for all, under `flag`. Where the hardware has warps, it is a real branch again.
  Stmt *under(Flag flag, const Block &block) {
    Reach reach = Reach::None;
    for (const Stmt *stmt : block)
      reach = std::max(reach, uniformity.reachOf(stmt));
    flags.push_back(flag);
    Block body = rewrite(block);
    flags.pop_back();
    if (reach != Reach::Warp)
      return body.size() == 1 && !body[0]->variable
                 ? body[0]
                 : b.statement(Stmt::Scope, nullptr, std::move(body));
    return b.ifThen(b.intrinsic("cuport_reached", Effect::Thread, Type::Bool, b.use(flag.variable)),
                    std::move(body));
  }

  /// NVIDIA lets threads on the two sides of a branch wait for each other. Here one side finishes
  /// before the other starts, so a launch in which they would have met fails.
  void failIfSidesMeet(const Stmt &branch, Expr *taken, Expr *other, Block &out) {
    auto bothHold = [&](ExprTest test) {
      return reaches(branch.body, test) && reaches(branch.orElse, test);
    };
    llvm::StringRef check;
    if (bothHold([](const Expr &expr) { return expr.builtin->effect == Effect::Block; }))
      check = "cuport_expect_one_barrier($state, $scratch, $0, $1)";
    else if (bothHold(waitsForWholeWarp))
      check = "cuport_expect_whole_warps($state, $scratch, $0, $1)";
    if (!check.empty())
      out.push_back(b.evaluate(
          b.intrinsic(check, Effect::Block, Type::Void, {b.copy(taken), b.copy(other)})));
  }

  void rewriteIf(Stmt *stmt, bool isMasked, Block &out) {
    Expr *taken = b.save(activeAnd(isMasked, stmt->expr), "taken", out);
    Expr *other = stmt->orElse.empty()
                      ? nullptr
                      : b.save(activeAnd(isMasked, b.negation(b.copy(taken))), "otherwise", out);
    if (other)
      failIfSidesMeet(*stmt, taken, other, out);
    out.push_back(under({stmt, false, taken->variable}, stmt->body));
    if (other)
      out.push_back(under({stmt, false, other->variable}, stmt->orElse));
  }

  void rewriteSwitch(Stmt *stmt, bool isMasked, Block &out) {
    Variable *selector = b.variable("selector", stmt->expr->type.unqualified());
    out.push_back(
        b.declare(selector, isMasked ? b.conditional(active(), stmt->expr, b.zero(selector->type))
                                     : stmt->expr));
    Expr *inCase = b.save(b.boolean(false), "in_case", out);
    Expr *matchesNone = b.boolean(true);
    for (Stmt *label : stmt->body)
      if (label->is(Stmt::Case) && label->expr)
        matchesNone = b.binary(Op::And, matchesNone,
                               b.binary(Op::NotEqual, b.use(selector),
                                        b.convert(b.copy(label->expr), selector->type)));
    for (Stmt *label : stmt->body) {
      if (!label->is(Stmt::Case))
        continue;
      Expr *matches =
          label->expr ? b.binary(Op::Equal, b.use(selector), b.convert(label->expr, selector->type))
                      : matchesNone;
      label->kind = Stmt::Evaluate;
      label->expr =
          b.assign(b.copy(inCase), b.binary(Op::Or, b.copy(inCase), activeAnd(isMasked, matches)));
    }
    auto findNestedCase = [&](auto &self, const Block &block) -> void {
      for (Stmt *inner : block) {
        if (inner->is(Stmt::Case))
          diagnostics.unsupported(
              inner->location, "a nested 'case' in a switch that holds a barrier or warp operation",
              "put the label directly in the switch");
        if (!inner->is(Stmt::Switch))
          self(self, inner->body), self(self, inner->orElse);
      }
    };
    findNestedCase(findNestedCase, stmt->body);
    flags.push_back({stmt, false, inCase->variable});
    out.push_back(b.statement(Stmt::Scope, nullptr, rewrite(stmt->body)));
    flags.pop_back();
  }

  void rewriteLoop(Stmt *loop, bool isMasked, Block &out) {
    llvm::SaveAndRestore outer(flags);
    bool diverges = uniformity.isDivergent(loop),
         loses = diverges || uniformity.losesWorkItems(loop);
    if (const Expr *lock =
            diverges && uniformity.reachOf(loop) == Reach::Warp ? lockTakenIn(*loop) : nullptr)
      diagnostics.warning(lock->location,
                          "if this loop waits for a lock that another warp of the block holds, it "
                          "hangs on devices other than NVIDIA's; launch one warp to a block there");
    bool endsByItself = !loses && isSelfContained(*loop);
    Block before = rewrite(loop->init);
    if (diverges)
      flags.push_back(
          {loop, false, b.save(isMasked ? active() : b.boolean(true), "looping", out)->variable});
    isMasked |= loses;

    Expr *lateStep = nullptr;
    if (isMasked && loop->step && !uniformity.keepsUniform(loop->step))
      lateStep = std::exchange(loop->step, nullptr);
    // Masked work-items go round for as long as any other does.
    if (isMasked && !uniformity.isUniform(loop->expr, true))
      loop->expr = anyActive(*loop, b.assign(active(), activeAnd(true, loop->expr)));
    else if (isMasked && !endsByItself)
      loop->expr = loop->expr ? b.binary(Op::And, loop->expr, anyActive(*loop, active()))
                              : anyActive(*loop, active());

    Block opening;
    if (uniformity.skipsRounds(loop))
      flags.push_back(
          {loop, true,
           b.save(isMasked ? active() : b.boolean(true), "in_round", opening)->variable});
    loop->body = rewrite(loop->body);
    loop->body.insert(loop->body.begin(), opening.begin(), opening.end());
    flags.resize(flags.size() - opening.size());
    if (lateStep)
      loop->body.push_back(b.ifThen(active(), {b.evaluate(lateStep)}));
    loop->init = std::move(before);
    out.push_back(loop);
  }
};

bool needsFlags(const Function &function, const Uniformity &uniformity) {
  bool needs = uniformity.isMasked(&function);
  forEachStmt(function.body, [&](Stmt &stmt) {
    needs |= uniformity.isPartial(&stmt) ||
             (uniformity.isDivergent(&stmt) && uniformity.reachOf(&stmt) != Reach::None);
  });
  return needs;
}

} // namespace

void converge(Module &module, Diagnostics &diagnostics) {
  llvm::DenseMap<Function *, Block> originals;
  llvm::DenseSet<Function *> usingWarps;
  auto synchronizes = [&](const Expr &expr) {
    return expr.builtin ? expr.builtin->isConvergent() : originals.contains(expr.callee);
  };
  for (Function *function : module.functions) {
    bool found = false;
    forEachExpr(function->body, [&](Expr *&expr) {
      found |= synchronizes(*expr);
      if (expr->builtin ? expr->builtin->effect == Effect::Warp : usingWarps.contains(expr->callee))
        usingWarps.insert(function);
    });
    if (function->kernel && usingWarps.contains(function))
      function->attributes = "CUPORT_WARP_KERNEL";
    if (!found)
      continue;
    structureGotos(module, *function, synchronizes);
    originals[function] = Cloner(module).clone(function->body);
    flatten(module, *function, synchronizes);
  }

  Uniformity uniformity(module);
  Builder b(module);
  for (Function *function : module.functions) {
    if (!originals.contains(function))
      continue;
    if (needsFlags(*function, uniformity))
      Predicator(module, uniformity, *function, diagnostics).run();
    else
      function->body = originals[function];
    forEachExpr(function->body, [&](Expr *&expr) {
      if (expr->callee && expr->operands.size() < expr->callee->parameters.size())
        expr->operands.push_back(b.boolean(true));
    });
  }
}

} // namespace cuport::passes
