#include "rewriters/passes/polls.h"

namespace cuport::passes {

using namespace ir;
using Role = Builtin::Role;

namespace {

bool isVolatilePlace(const Expr &expr) {
  return expr.type.isVolatile && isPlace(&expr) && spaceOf(expr) != Space::Private;
}

bool isAtomic(const Expr &expr) { return expr.builtin && expr.builtin->isAtomic(); }

bool countsUp(const Expr &expr) {
  if (!expr.is(Role::AtomicAdd))
    return false;
  int64_t step = integerValue(expr.operands[1]).value_or(0);
  return (step > 0 && step <= INT32_MAX) || expr.operands[1]->is(Role::BlockSize);
}

bool isPause(const Expr &expr) {
  return expr.builtin && expr.builtin->effect >= Builtin::Effect::Memory &&
         expr.type.is(Type::Void);
}

/// How a thread tells another that it may go on.
bool isSignal(const Expr &expr) {
  return expr.is(Role::Fence) || expr.is(Role::Exchange) ||
         (expr.is(Role::VolatileAccess) && expr.type.is(Type::Void)) ||
         (expr.writes() && isVolatilePlace(*expr.operands[0]));
}

/// Without casts, of values or of bits, and with an assignment standing for what it assigns.
const Expr *bare(const Expr *expr) {
  if (expr->is(Expr::Assign) && expr->op == Op::None)
    return bare(expr->operands[1]);
  bool converts = expr->builtin && expr->builtin->effect == Builtin::Effect::None;
  return expr->is(Expr::Cast) || (converts && expr->operands.size() == 1) ? bare(expr->operands[0])
                                                                          : expr;
}

bool isSamePlace(const Expr *a, const Expr *b) {
  return a->kind == b->kind && a->op == b->op && a->bits == b->bits && a->variable == b->variable &&
         a->constant == b->constant && a->field == b->field && a->builtin == b->builtin &&
         a->callee == b->callee && llvm::equal(a->operands, b->operands, isSamePlace);
}

/// What one loop does to its variables.
class Round {
public:
  explicit Round(Stmt &loop) : loop(loop) {
    forEach([&](Expr *&expr) {
      if (Variable *target = expr->writes() ? variableOf(expr->operands[0]) : nullptr)
        values[target].push_back(expr);
      if (Variable *given = expr->is(Expr::AddressOf) ? variableOf(expr->operands[0]) : nullptr)
        if (given->storage == Storage::Automatic)
          values[given].push_back(expr);
    });
    forEachStmt(loop.body, [&](Stmt &stmt) {
      if (stmt.variable && stmt.expr)
        values[stmt.variable].push_back(stmt.expr), declared.insert(stmt.variable);
    });
  }

  void forEach(ExprVisitor visit) const {
    forEachExpr(loop.expr, visit);
    forEachExpr(loop.body, visit);
    forEachExpr(loop.step, visit);
  }

  /// Whether `expr` may differ from one round to the next.
  bool moves(const Expr *expr) const {
    return anyExpr(expr, [&](const Expr &part) {
      auto found = values.find(part.variable);
      if (found == values.end() || part.variable->storage != Storage::Automatic)
        return false;
      if (!declared.contains(part.variable) || found->second.size() > 1)
        return true;
      const Expr *value = found->second.front();
      return !anyExpr(value, [&](const Expr &used) { return used.variable == part.variable; }) &&
             moves(value);
    });
  }

  /// Each round tries to replace the value that it saw last, or to be the last that stores, and the
  /// loop ends when that works.
  bool retries() const {
    if (jumpsOut(loop.body, Stmt::Continue))
      return false;
    std::vector<const Expr *> swaps, tests;
    auto addSwaps = [&](const Expr *expr) {
      anyExpr(expr, [&](const Expr &part) {
        if (part.is(Role::CompareAndSwap) && !part.builtin->isAssembly)
          swaps.push_back(&part);
        return part.is(Op::And) || part.is(Op::Or) || part.is(Expr::Conditional);
      });
    };
    auto addTests = [&](auto &self, const Expr *test, Op joint, Op comparison) -> void {
      if (test && test->is(joint))
        for (const Expr *part : test->operands)
          self(self, part, joint, comparison);
      else if (test && test->is(comparison))
        tests.push_back(test), addSwaps(test);
    };
    addTests(addTests, loop.expr, Op::And, Op::NotEqual);
    for (const Stmt *stmt : loop.body) {
      if (stmt->is(Stmt::Evaluate) || stmt->is(Stmt::Declare))
        addSwaps(stmt->expr);
      else if (stmt->is(Stmt::If) && !stmt->body.empty() &&
               (stmt->body.back()->is(Stmt::Break) || stmt->body.back()->is(Stmt::Return)))
        addTests(addTests, stmt->expr, Op::Or, Op::Equal);
    }
    auto isTested = [&](const Variable *variable) {
      return variable && llvm::any_of(tests, [&](const Expr *test) {
               return llvm::any_of(test->operands, [&](const Expr *side) {
                 return bare(side)->variable == variable;
               });
             });
    };
    auto assumesLastSeen = [&](const Expr *swap) {
      const Variable *assumed = bare(swap->operands[1])->variable;
      return isLastSeen(assumed) && isTested(assumed);
    };
    auto storesTested = [&](const Stmt *stmt) {
      const Expr *store = stmt->is(Stmt::Evaluate) ? stmt->expr : nullptr;
      return store && store->is(Expr::Assign) && isVolatilePlace(*store->operands[0]) &&
             isTested(bare(store)->variable) && llvm::any_of(tests, [&](const Expr *test) {
               return llvm::any_of(test->operands, [&](const Expr *side) {
                 return isSamePlace(bare(side), store->operands[0]);
               });
             });
    };
    return llvm::any_of(swaps, assumesLastSeen) || llvm::any_of(loop.body, storesTested);
  }

private:
  Stmt &loop;
  /// What is assigned to each variable, or the expression that changes it.
  llvm::DenseMap<const Variable *, llvm::SmallVector<const Expr *, 2>> values;
  llvm::DenseSet<const Variable *> declared;

  /// Whether the loop only ever copies into `variable` what it has read from memory.
  bool isLastSeen(const Variable *variable, unsigned depth = 0) const {
    auto found = values.find(variable);
    return depth < 4 && found != values.end() &&
           llvm::all_of(
               found->second,
               [&](const Expr *one) {
                 one = bare(one);
                 return one->is(Expr::Use) && one->variable->storage == Storage::Automatic
                            ? isLastSeen(one->variable, depth + 1)
                            : one->is(Role::CompareAndSwap) || isPlace(one);
               });
  }
};

} // namespace

llvm::DenseSet<const Function *> functionsBeside(const Module &module, ExprTest test) {
  llvm::DenseSet<const Function *> found = functionsReaching(module, test);
  for (const Function *function : llvm::reverse(module.functions))
    if (found.contains(function))
      found.insert_range(calleesOf(*function));
  return found;
}

Space spaceOf(const Expr &expr) {
  const Expr *root = rootOf(const_cast<Expr *>(&expr));
  if (root->variable)
    return root->variable->space();
  return isPlace(root) ? root->operands[0]->type.space : Space::Private;
}

PollFinder::PollFinder(const Module &module) {
  for (const Function *function : module.functions)
    forEachStmt(function->body, [&](Stmt &stmt) {
      if (!stmt.is(Stmt::Evaluate))
        return;
      const Expr *expr = stmt.expr;
      if (expr->is(Expr::Assign) && expr->op == Op::None)
        discarded.insert(expr->operands[0]);
      auto isResult = [](const Expr *operand) { return operand->type.space == Space::Private; };
      if (llvm::none_of(expr->operands, isResult))
        discarded.insert(expr);
    });
  for (const Function *function : module.functions)
    forEachExpr(function->body, [&](Expr *&expr) {
      if (isPoll(*expr))
        polling.insert(function);
    });
  fencing = functionsReaching(module, [](const Expr &expr) { return expr.is(Role::Fence); });
  pausing = functionsReaching(module, isPause);
  besideSignals = functionsBeside(module, isSignal);
  besideAtomics = functionsBeside(module, isAtomic);
  besideOtherAtomics = functionsBeside(module, [](const Expr &expr) {
    return isAtomic(expr) && !countsUp(expr) && expr.type.isInteger();
  });
}

bool PollFinder::isPoll(const Expr &expr) const {
  return !discarded.contains(&expr) && (isAtomic(expr) || expr.is(Role::VolatileAccess) ||
                                        isVolatilePlace(expr) || polling.contains(expr.callee));
}

Polls PollFinder::in(Stmt &loop, const Function &function) const {
  Round round(loop);
  if (round.retries())
    return {};
  // After a fence, a plain load is made again too. In a loop that does nothing else, a sleep or a
  // `__syncwarp` can only be meant as one.
  bool hasFence = false, hasPause = false, works = false;
  round.forEach([&](Expr *&expr) {
    hasFence |= expr->is(Role::Fence) || fencing.contains(expr->callee);
    hasPause |= isPause(*expr);
    works |= expr->writes() || expr->callee;
  });
  hasFence |= hasPause && !works;

  bool hasSignal = besideSignals.contains(&function);
  Polls polls;
  round.forEach([&](Expr *&expr) {
    bool isLoad = isPlace(expr) && spaceOf(*expr) != Space::Private;
    if (!isPoll(*expr) && !(hasFence && (isLoad || expr->callee)))
      return;
    bool hasAddress = expr->builtin && !expr->builtin->isAssembly;
    bool searches = isLoad ? round.moves(expr) : hasAddress && round.moves(expr->operands[0]);
    bool claims = expr->is(Role::CompareAndSwap) && !isConstantExpression(expr->operands.back());
    bool endsAnyway = countsUp(*expr) ? !besideOtherAtomics.contains(&function)
                                      : searches && (claims || !besideAtomics.contains(&function));
    if (hasSignal || !endsAnyway)
      polls.insert(expr);
  });
  return polls;
}

} // namespace cuport::passes
