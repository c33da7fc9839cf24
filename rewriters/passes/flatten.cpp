// Moves the statements that travel inside expressions out in front of them.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/effects.h"
#include "rewriters/passes/passes.h"

#include "llvm/ADT/Sequence.h"

namespace cuport::passes {
namespace {

using namespace ir;

/// Whether C++ evaluates this operand before the later ones, where C does not.
bool isOrdered(const Expr &expr, size_t position) {
  return expr.is(Expr::Assign) || expr.is(Expr::Index) || expr.is(Expr::Aggregate) ||
         (expr.is(Expr::Binary) && isShift(expr.op)) || expr.isRightToLeft ||
         position < expr.leading;
}

bool isPlaceOperand(const Expr &expr, size_t position) {
  return position == 0 && (expr.writes() || expr.operands[0]->type.is(Type::Array));
}

class Flattener {
public:
  Flattener(Module &module, ExprTest isolate) : b(module), isolate(isolate) {}

  void run(Function &function) {
    effects.enter(function);
    function.body = flatten(function.body);
  }

private:
  Builder b;
  ExprTest isolate;
  EffectFinder effects;

  Block flatten(const Block &block) {
    Block out;
    for (Stmt *stmt : block)
      flatten(stmt, out);
    return out;
  }

  void flatten(Stmt *stmt, Block &out) {
    b.location = stmt->location;
    size_t first = out.size();
    if (stmt->isLoop()) {
      flattenLoop(stmt, out);
    } else if (stmt->is(Stmt::Evaluate)) {
      discard(stmt->expr, out);
    } else {
      bool isAlone = stmt->is(Stmt::Declare) && stmt->expr && isolate(*stmt->expr);
      if (stmt->expr)
        stmt->expr = isAlone ? withFlatOperands(stmt->expr, out) : value(stmt->expr, out);
      stmt->body = flatten(stmt->body);
      stmt->orElse = flatten(stmt->orElse);
      out.push_back(stmt);
    }
    b.takeOverComments(*stmt, out, first);
  }

  void flattenLoop(Stmt *loop, Block &out) {
    loop->init = flatten(loop->init);
    Block test, step;
    if (loop->expr)
      loop->expr = value(loop->expr, test);
    if (loop->step)
      discard(std::exchange(loop->step, nullptr), step);
    // A variable that the condition declares is still there for the step.
    llvm::DenseSet<Variable *> stepped;
    forEachExpr(step, [&](Expr *&expr) { stepped.insert(expr->variable); });
    test = b.withoutDeclarations(test, stepped, loop->init);
    if (llvm::all_of(step,
                     [&](Stmt *one) { return one->is(Stmt::Evaluate) && !isolate(*one->expr); }))
      for (Stmt *one : std::exchange(step, {}))
        loop->step = loop->step ? b.binary(Op::Comma, loop->step, one->expr) : one->expr;
    loop->body = flatten(loop->body);
    out.push_back(loop);
    if (test.empty() && step.empty())
      return;

    bool continues = jumpsOut(loop->body, Stmt::Continue);
    if (loop->expr && (!test.empty() || continues))
      test.push_back(
          b.ifThen(b.negation(std::exchange(loop->expr, nullptr)), {b.statement(Stmt::Break)}));
    if (loop->is(Stmt::DoWhile))
      std::swap(test, step);
    loop->kind = Stmt::For;
    if (continues && !step.empty()) {
      // `continue` must still reach the step, so that moves to the start of each later round.
      Variable *again = b.variable("again", Type::Bool);
      loop->init.push_back(b.declare(again, b.boolean(false)));
      loop->step = b.assign(b.use(again), b.boolean(true));
      test.insert(test.begin(), b.ifThen(b.use(again), std::exchange(step, {})));
    }
    loop->body.insert(loop->body.begin(), test.begin(), test.end());
    llvm::append_range(loop->body, step);
  }

  /// Adds an `if`. A temporary made in a branch may be used after it, so it is declared before.
  void branch(Expr *condition, Block body, Block orElse, Block &out) {
    for (Block *block : {&body, &orElse}) {
      llvm::DenseSet<Variable *> escaping = addressTakenIn(*block);
      Block kept;
      for (Stmt *stmt : *block) {
        if (!stmt->is(Stmt::Declare) || (stmt->expr && !escaping.contains(stmt->variable))) {
          kept.push_back(stmt);
          continue;
        }
        if (stmt->expr)
          b.store(b.use(stmt->variable), std::exchange(stmt->expr, nullptr), kept);
        out.push_back(stmt);
      }
      *block = flatten(kept);
    }
    if (body.empty() && orElse.empty())
      return discard(condition, out);
    out.push_back(body.empty() ? b.ifThen(b.negation(condition), std::move(orElse))
                               : b.ifThen(condition, std::move(body), std::move(orElse)));
  }

  void discard(Expr *expr, Block &out) {
    auto &operands = expr->operands;
    if (expr->is(Expr::Sequence)) {
      llvm::append_range(out, flatten(expr->statements));
      return discard(operands[0], out);
    }
    if (expr->is(Expr::Conditional) || expr->is(Op::And) || expr->is(Op::Or)) {
      Expr *condition = value(operands[0], out);
      Block body, orElse;
      discard(operands[1], expr->is(Op::Or) ? orElse : body);
      if (expr->is(Expr::Conditional))
        discard(operands[2], orElse);
      return branch(condition, std::move(body), std::move(orElse), out);
    }
    bool acts = expr->writes() || expr->is(Expr::Call) ||
                (expr->builtin && expr->builtin->effect >= Builtin::Effect::Memory);
    if (acts)
      return out.push_back(b.evaluate(withFlatOperands(expr, out)));
    for (Expr *operand : operands)
      discard(operand, out);
  }

  Expr *value(Expr *expr, Block &out) {
    auto &operands = expr->operands;
    if (expr->is(Expr::Sequence)) {
      llvm::append_range(out, flatten(expr->statements));
      return value(operands[0], out);
    }
    if (expr->is(Expr::Conditional) || expr->is(Op::And) || expr->is(Op::Or))
      return choice(expr, out);
    if (expr->is(Op::Comma)) {
      bool needsStatements =
          anyExpr(expr, [&](const Expr &part) { return part.is(Expr::Sequence) || isolate(part); });
      if (needsStatements) {
        discard(operands[0], out);
        return value(operands[1], out);
      }
      return expr;
    }
    expr = withFlatOperands(expr, out);
    return isolate(*expr) ? b.save(expr, expr->builtin ? "exchanged" : "result", out) : expr;
  }

  /// `?:`, `&&` and `||` become an `if` where a later operand needs statements.
  Expr *choice(Expr *expr, Block &out) {
    auto &operands = expr->operands;
    operands[0] = value(operands[0], out);
    Block body, orElse;
    operands[1] = value(operands[1], body);
    if (expr->is(Expr::Conditional))
      operands[2] = value(operands[2], orElse);
    if (body.empty() && orElse.empty())
      return expr;

    if (!expr->is(Expr::Conditional)) {
      Expr *holds = b.save(operands[0], "holds", out);
      body.push_back(b.set(b.copy(holds), operands[1]));
      branch(expr->is(Op::Or) ? b.negation(b.copy(holds)) : b.copy(holds), body, {}, out);
      return holds;
    }
    Variable *chosen = b.variable("chosen", expr->type.unqualified());
    out.push_back(b.declare(chosen));
    body.push_back(b.set(chosen, operands[1]));
    orElse.push_back(b.set(chosen, operands[2]));
    branch(operands[0], std::move(body), std::move(orElse), out);
    return b.use(chosen);
  }

  /// An operand is saved in a variable if what comes later could change it, or be changed by it.
  Expr *withFlatOperands(Expr *expr, Block &out) {
    auto &operands = expr->operands;
    llvm::SmallVector<size_t> order = llvm::to_vector(llvm::seq<size_t>(operands.size()));
    if (expr->is(Expr::Assign) || expr->isRightToLeft)
      std::reverse(order.begin(), order.end());
    llvm::SmallVector<Block, 2> before(operands.size());
    bool moves = false;
    for (size_t i : order) {
      operands[i] = value(operands[i], before[i]);
      moves |= i != order.front() && !before[i].empty();
    }

    // Of the later operands: all that they do, and the part of it that moves in front.
    Effects later, moved;
    if (moves || (isOrdered(*expr, 0) && llvm::any_of(operands, hasSideEffects)))
      for (size_t i : llvm::reverse(order)) {
        bool isPlace = isPlaceOperand(*expr, i);
        Effects own;
        isPlace ? effects.addPlace(operands[i], own) : effects.addValue(operands[i], own);
        if (isOrdered(*expr, i) ? own.conflictsWith(later)
                                : !own.writes.empty() && own.conflictsWith(moved))
          operands[i] = pin(operands[i], isPlace, before[i]);
        else
          isPlace ? effects.addPlace(operands[i], later) : effects.addValue(operands[i], later);
        effects.add(before[i], later);
        effects.add(before[i], moved);
      }
    for (size_t i : order)
      llvm::append_range(out, before[i]);
    return writeOnce(expr, out);
  }

  Expr *pin(Expr *operand, bool isPlace, Block &out) {
    if (operand->is(Expr::Aggregate)) {
      for (Expr *&part : operand->operands)
        part = pin(part, false, out);
      return operand;
    }
    if (isConstantExpression(operand))
      return operand;
    return isPlace ? b.pinnedPlace(operand, out) : b.save(operand, "value", out);
  }

  /// In C, `i = i++` is undefined; C++ finishes the right side first.
  Expr *writeOnce(Expr *expr, Block &out) {
    if (!expr->is(Expr::Assign))
      return expr;
    Variable *target = variableOf(expr->operands[0]);
    auto rewrites = [&](const Expr &part) {
      return part.writes() && variableOf(part.operands[0]) == target;
    };
    Expr *&given = expr->operands[1];
    if (target && !given->is(Expr::Assign) && anyExpr(given, rewrites))
      given = b.save(given, "value", out);
    return expr;
  }
};

} // namespace

void flatten(Module &module) {
  auto nothing = [](const Expr &) { return false; };
  Flattener flattener(module, nothing);
  for (Function *function : module.functions)
    flattener.run(*function);
}

void flatten(Module &module, Function &function, ExprTest isolate) {
  Flattener(module, isolate).run(function);
}

} // namespace cuport::passes
