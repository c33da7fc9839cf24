// The convergence pass can carry work-items past a barrier only in branches and loops, so a `goto`
// that passes one sets a flag instead, and what it would jump over tests that.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {
namespace {

using namespace ir;

bool anyStmt(const Block &block, llvm::function_ref<bool(const Stmt &)> test) {
  bool found = false;
  forEachStmt(block, [&](Stmt &stmt) { found = found || test(stmt); });
  return found;
}

/// Whether a `case` in `block` belongs to a switch around it.
bool hasOuterCase(const Block &block) {
  return llvm::any_of(block, [](const Stmt *stmt) {
    return stmt->is(Stmt::Case) ||
           (!stmt->is(Stmt::Switch) && (hasOuterCase(stmt->body) || hasOuterCase(stmt->orElse)));
  });
}

class Structurer {
public:
  Structurer(Module &module, const Function &function, ExprTest synchronizes)
      : b(module), function(function), synchronizes(synchronizes) {}

  void run(Block &block) {
    for (Stmt *stmt : block) {
      run(stmt->body);
      run(stmt->orElse);
    }
    for (Stmt *target : Block(block))
      if (target->is(Stmt::Target))
        structure(block, target);
  }

private:
  Builder b;
  const Function &function;
  ExprTest synchronizes;
  Label *label = nullptr;
  Variable *flag = nullptr;

  bool jumps(const Block &block) const {
    return anyStmt(block,
                   [&](const Stmt &stmt) { return stmt.is(Stmt::Goto) && stmt.label == label; });
  }

  void structure(Block &block, Stmt *target) {
    label = target->label;
    b.location = target->location;
    auto position = [&] { return llvm::find(block, target); };
    auto holdsJump = [&](Stmt *stmt) { return jumps({stmt}); };
    bool changed =
        replace(block, std::find_if(block.begin(), position(), holdsJump), position(), false);
    auto last = std::find_if(block.rbegin(), std::reverse_iterator(position() + 1), holdsJump);
    changed |= replace(block, position() + 1, last.base(), true);
    if (changed && !jumps(function.body))
      target->kind = Stmt::Empty, target->label = nullptr;
  }

  /// Rewrites the statements between the label and its furthest `goto` on one side.
  bool replace(Block &block, Block::iterator begin, Block::iterator end, bool isBackward) {
    Block passed(begin, end), out;
    bool passesBarrier = false;
    forEachExpr(passed, [&](Expr *&expr) { passesBarrier |= synchronizes(*expr); });
    if (!passesBarrier || hasOuterCase(passed) ||
        (isBackward && (jumpsOut(passed, Stmt::Break) || jumpsOut(passed, Stmt::Continue))))
      return false;
    flag = b.variable("to_" + label->name, Type::Bool);
    out.push_back(b.declare(flag, b.boolean(false)));
    // What is passed gets braces, so the variables that may be used after it are declared before.
    llvm::DenseSet<Variable *> needed = addressTakenIn(passed);
    forEachExpr(Block(end, block.end()), [&](Expr *&expr) { needed.insert(expr->variable); });
    passed = withFlag(b.withoutDeclarations(passed, needed, out), false);
    if (isBackward) {
      passed.insert(passed.begin(), b.set(flag, b.boolean(false)));
      passed = {b.statement(Stmt::DoWhile, b.use(flag), std::move(passed))};
    }
    llvm::append_range(out, passed);
    block.insert(block.erase(begin, end), out.begin(), out.end());
    return true;
  }

  /// Where it `breaks`, the block is inside a loop or switch that the jump leaves.
  Block withFlag(llvm::ArrayRef<Stmt *> block, bool breaks) {
    Block out;
    while (!block.empty()) {
      Stmt *stmt = out.emplace_back(block.consume_front());
      if (!jumps({stmt}))
        continue;
      b.location = stmt->location;
      bool isBreakable = stmt->isLoop() || stmt->is(Stmt::Switch);
      stmt->body = withFlag(stmt->body, breaks || isBreakable);
      stmt->orElse = withFlag(stmt->orElse, breaks);
      if (stmt->is(Stmt::Goto)) {
        out.back() = b.set(flag, b.boolean(true));
        out.back()->comments = stmt->comments;
        if (breaks)
          out.push_back(b.statement(Stmt::Break));
      } else if (breaks && isBreakable) {
        out.push_back(b.ifThen(b.use(flag), {b.statement(Stmt::Break)}));
      }
      if (!breaks && !block.empty())
        out.push_back(b.ifThen(b.negation(b.use(flag)), withFlag(std::exchange(block, {}), false)));
    }
    return out;
  }
};

} // namespace

void structureGotos(Module &module, Function &function, ExprTest synchronizes) {
  Structurer(module, function, synchronizes).run(function.body);
}

} // namespace cuport::passes
