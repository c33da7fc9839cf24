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

class Predicator {
public:
  Predicator(Module &module, const Uniformity &uniformity, Function &function)
      : b(module), uniformity(uniformity), function(function) {}

  void run() {
    b.location = function.location;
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
  /// Outermost first. Each implies those before it.
  std::vector<Flag> flags;
  /// The innermost loop around that synchronises.
  const Stmt *innermost = nullptr;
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
    const Stmt *target = jump.is(Stmt::Return) ? nullptr : innermost;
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
    if (stmt->isLoop())
      return rewriteLoop(stmt, isMasked, out);
    stmt->body = rewrite(stmt->body);
    stmt->orElse = rewrite(stmt->orElse);
    out.push_back(stmt);
  }

  void rewriteCall(Stmt *stmt, bool isMasked, Block &out) {
    Expr &call = *stmt->expr;
    // The vote on its loop is all that it needs.
    if (call.is(Builtin::Role::Spin))
      return;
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

  /// Runs `block` for all, under `flag`. Where the driver allows, it is a real branch again.
  Stmt *under(Flag flag, const Block &block, bool isUniform) {
    Reach reach = Reach::None;
    for (const Stmt *stmt : block)
      reach = std::max(reach, uniformity.reachOf(stmt));
    flags.push_back(flag);
    Block body = rewrite(block);
    flags.pop_back();
    if (reach == Reach::None || (reach == Reach::Block && !isUniform))
      return body.size() == 1 && !body[0]->variable
                 ? body[0]
                 : b.statement(Stmt::Scope, nullptr, std::move(body));
    return b.ifThen(b.intrinsic(isUniform ? "cuport_chosen" : "cuport_reached", Effect::Thread,
                                Type::Bool, b.use(flag.variable)),
                    std::move(body));
  }

  void rewriteIf(Stmt *stmt, bool isMasked, Block &out) {
    bool isUniform = !isMasked && uniformity.isUniform(stmt->expr, false);
    Expr *taken = b.save(activeAnd(isMasked, stmt->expr), "taken", out);
    Expr *other = stmt->orElse.empty()
                      ? nullptr
                      : b.save(activeAnd(isMasked, b.negation(b.copy(taken))), "otherwise", out);
    out.push_back(under({stmt, false, taken->variable}, stmt->body, isUniform));
    if (other)
      out.push_back(under({stmt, false, other->variable}, stmt->orElse, isUniform));
  }

  void rewriteLoop(Stmt *loop, bool isMasked, Block &out) {
    llvm::SaveAndRestore outer(flags);
    llvm::SaveAndRestore<const Stmt *> nested(innermost, loop);
    bool diverges = uniformity.isDivergent(loop),
         loses = diverges || uniformity.losesWorkItems(loop);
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
    else if (isMasked && !endsByItself && loop->expr && function.isDirect)
      loop->expr = b.binary(Op::And, loop->expr, anyActive(*loop, active()));
    else if (isMasked && !endsByItself)
      loop->expr = anyActive(*loop, loop->expr ? activeAnd(true, loop->expr) : active());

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

} // namespace

llvm::DenseMap<Function *, Block> isolateMeetings(Module &module) {
  llvm::DenseMap<Function *, Block> originals;
  auto synchronizes = [&](const Expr &expr) {
    return expr.builtin ? expr.builtin->isConvergent() : originals.contains(expr.callee);
  };
  for (Function *function : module.functions) {
    bool found = false;
    forEachExpr(function->body, [&](Expr *&expr) { found |= synchronizes(*expr); });
    if (!found || function->isResumable)
      continue;
    originals[function] = Cloner(module).clone(function->body);
    flatten(module, *function, synchronizes);
  }
  return originals;
}

void converge(Module &module) {
  auto usingWarps = functionsReaching(module, [](const Expr &expr) {
    return expr.builtin && expr.builtin->effect == Effect::Warp;
  });
  llvm::DenseMap<Function *, Block> originals = isolateMeetings(module);
  Uniformity uniformity(module);
  Builder b(module);
  for (Function *function : module.functions) {
    if (!originals.contains(function))
      continue;
    if (function->kernel && usingWarps.contains(function))
      function->attributes = "CUPORT_WARP_KERNEL";
    if (uniformity.needsFlags(*function))
      Predicator(module, uniformity, *function).run();
    else
      function->body = originals[function];
    forEachExpr(function->body, [&](Expr *&expr) {
      if (expr->callee && expr->operands.size() < expr->callee->parameters.size())
        expr->operands.push_back(b.boolean(true));
    });
  }
}

} // namespace cuport::passes
