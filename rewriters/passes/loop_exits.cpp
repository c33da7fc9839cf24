// PoCL miscompiles a loop with a barrier and two ways out. Where the whole work-group takes a
// `break`, it can as well pass the round's other barriers, and leave at the loop's test.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"
#include "rewriters/passes/uniformity.h"

namespace cuport::passes {
namespace {

using namespace ir;

bool onlyBreaks(const Stmt *stmt) {
  return stmt->is(Stmt::If) && stmt->orElse.empty() && stmt->body.size() == 1 &&
         stmt->body[0]->is(Stmt::Break);
}

bool isBarrier(const Stmt *stmt) {
  return stmt->is(Stmt::Evaluate) && stmt->expr->is(Builtin::Role::Barrier);
}

/// Whether nothing can tell if the loop's step runs once more.
bool hasPrivateStep(const Stmt &loop, const Uniformity &uniformity) {
  return !loop.step ||
         (uniformity.keepsUniform(loop.step) && !anyExpr(loop.step, [&](const Expr &part) {
            return part.writes() && llvm::none_of(loop.init, [&](const Stmt *first) {
                     return first->variable == variableOf(part.operands[0]);
                   });
          }));
}

/// The position of the loop's one jump, if a flag can take its place.
std::optional<size_t> findExit(const Stmt &loop, const Uniformity &uniformity) {
  const auto exit = llvm::find_if(loop.body, onlyBreaks);
  if (exit == loop.body.end() || uniformity.reachOf(&loop) != Reach::Block ||
      uniformity.isMasked(&loop) || uniformity.isDivergent(&loop) ||
      uniformity.reachOf(*exit) != Reach::None || !loop.expr || isConstantExpression(loop.expr) ||
      !Uniformity::isSafe(loop.expr) || !hasPrivateStep(loop, uniformity))
    return std::nullopt;
  Block others = loop.body;
  llvm::erase(others, *exit);
  bool jumps = jumpsOut(others, Stmt::Break) || jumpsOut(others, Stmt::Continue);
  forEachStmt(others, [&](Stmt &stmt) { jumps |= stmt.is(Stmt::Return) || stmt.label; });
  // What follows goes under the flag, where a declaration would be hidden from what is not.
  bool declares = false, fits = !jumps;
  for (const Stmt *stmt : llvm::make_range(exit + 1, loop.body.end())) {
    declares |= stmt->is(Stmt::Declare);
    fits &= isBarrier(stmt) ? !declares || stmt == loop.body.back()
                            : uniformity.reachOf(stmt) == Reach::None;
  }
  return fits ? std::optional<size_t>(exit - loop.body.begin()) : std::nullopt;
}

void replaceExit(Builder &b, Stmt &loop, size_t position, Block &out) {
  const Block rest(loop.body.begin() + ptrdiff_t(position) + 1, loop.body.end());
  const Stmt &exit = *loop.body[position];
  b.location = exit.location;
  b.explain("convergence", "bool", "PoCL miscompiles a loop with a barrier and two ways out");
  Variable *done = b.variable("done", Type::Bool);
  out.push_back(b.declare(done, b.boolean(false)));
  loop.expr = b.binary(Op::And, b.negation(b.use(done)), loop.expr);
  loop.body.resize(position);
  loop.body.push_back(b.set(done, b.convert(exit.expr, Type::Bool)));
  b.takeOverComments(exit, loop.body, position);
  Stmt *guard = nullptr;
  for (Stmt *stmt : rest) {
    if (isBarrier(stmt) || (!guard && stmt->is(Stmt::Empty))) {
      loop.body.push_back(stmt);
      guard = nullptr;
      continue;
    }
    if (!guard)
      guard = loop.body.emplace_back(b.ifThen(b.negation(b.use(done)), {}));
    guard->body.push_back(stmt);
  }
}

} // namespace

void giveLoopsOneExit(Module &module) {
  llvm::DenseMap<Function *, Block> originals = isolateMeetings(module);
  const Uniformity uniformity(module);
  Builder b(module);
  for (Function *function : module.functions) {
    if (!originals.contains(function))
      continue;
    bool isChanged = false;
    rewriteStmts(function->body, [&](Stmt *stmt, Block &out) {
      if (std::optional<size_t> exit =
              stmt->isLoop() ? findExit(*stmt, uniformity) : std::nullopt) {
        replaceExit(b, *stmt, *exit, out);
        isChanged = true;
      }
      out.push_back(stmt);
    });
    if (!isChanged)
      function->body = originals[function];
  }
}

} // namespace cuport::passes
