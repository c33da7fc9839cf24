// OpenCL compilers take 256 brackets within each other, and recurse over a long chain of operators
// on whatever stack they are given. nvcc takes thousands of both.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {
namespace {

using namespace ir;

/// A node can be printed with up to two brackets.
constexpr unsigned deepestWhole = 120, deepestPiece = 50;
/// Each condition above a piece becomes an `if`, and those cannot nest without end either.
constexpr unsigned mostConditions = 16;

unsigned depthOf(const Expr &expr) {
  unsigned depth = 0;
  for (const Expr *operand : expr.operands)
    depth = std::max(depth, depthOf(*operand));
  return depth + 1;
}

/// Whether a copy of the operand at `position` would serve `parent` as well.
bool mayBeSaved(const Expr &parent, size_t position) {
  const Expr &operand = *parent.operands[position];
  bool needsPlace =
      parent.is(Expr::AddressOf) || parent.is(Expr::Member) || (parent.writes() && position == 0);
  return !(needsPlace && isPlace(&operand)) && !operand.is(Expr::Aggregate) &&
         !operand.type.is(Type::Void) && !operand.type.is(Type::Array);
}

/// Returns the depth that is left of `expr`.
unsigned split(Expr &expr, Builder &b, unsigned conditions = 0) {
  if (expr.is(Expr::SizeOf) || conditions > mostConditions)
    return 1;
  bool chooses = expr.is(Expr::Conditional) || expr.is(Op::And) || expr.is(Op::Or);
  unsigned deepest = 0;
  for (auto [position, operand] : llvm::enumerate(expr.operands)) {
    unsigned depth = split(*operand, b, conditions + (chooses && position > 0));
    // A product stays with its sum, since the two are rounded as one.
    unsigned limit = operand->is(Op::Multiply) ? deepestWhole / 2 : deepestPiece;
    if (depth < limit || !mayBeSaved(expr, position)) {
      deepest = std::max(deepest, depth);
      continue;
    }
    b.location = operand->location;
    Block first;
    Expr *saved = b.save(operand, "part", first);
    operand = b.sequence(std::move(first), saved);
  }
  return deepest + 1;
}

} // namespace

void splitDeepExpressions(Module &module) {
  Builder b(module);
  for (Function *function : module.functions) {
    bool hasSplit = false;
    forEachStmt(function->body, [&](Stmt &stmt) {
      for (Expr *whole : {stmt.expr, stmt.step}) {
        if (!whole || stmt.is(Stmt::Case) || depthOf(*whole) <= deepestWhole)
          continue;
        split(*whole, b);
        hasSplit = true;
      }
    });
    if (hasSplit)
      flatten(module, *function, [](const Expr &) { return false; });
  }
}

} // namespace cuport::passes
