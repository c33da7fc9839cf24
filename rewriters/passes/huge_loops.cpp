// nvcc unrolls whatever it is told to, once, when the program is built. A driver does so at the
// first launch, and takes minutes over a tiled product whose loop along the depth is unrolled.
#include "rewriters/ir/walk.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {
namespace {

using namespace ir;

constexpr double mostStatements = 4096;

/// The rounds of a `for (int i = a; i < b; i += c)` that is to be unrolled whole; else 1.
double unrolledRounds(const Stmt &loop) {
  if (loop.pragma != "unroll" || loop.init.size() != 1 || !loop.init[0]->expr || !loop.expr ||
      !loop.step || !(loop.expr->is(Op::Less) || loop.expr->is(Op::LessEqual)))
    return 1;
  std::optional<int64_t> first = integerValue(loop.init[0]->expr),
                         end = integerValue(loop.expr->operands[1]), step;
  if (loop.step->is(Op::PreIncrement) || loop.step->is(Op::PostIncrement))
    step = 1;
  else if (loop.step->is(Expr::Assign) && loop.step->op == Op::Add)
    step = integerValue(loop.step->operands[1]);
  if (!first || !end || !step || *step <= 0)
    return 1;
  return std::max((double(*end) - double(*first)) / double(*step), 1.0);
}

double unrolledSize(const Block &block) {
  double size = 0;
  for (const Stmt *stmt : block)
    size += 1 + unrolledRounds(*stmt) * unrolledSize(stmt->body) + unrolledSize(stmt->orElse);
  return size;
}

/// The variables whose values may follow from the round that `loop` is in.
class RoundVariables {
public:
  explicit RoundVariables(Stmt &loop) {
    llvm::DenseSet<const Variable *> inner;
    forEachStmt(loop.body, [&](Stmt &stmt) { inner.insert(stmt.variable); });
    for (size_t known = -1; known != variables.size();) {
      known = variables.size();
      forEachStmt(loop.body, [&](Stmt &stmt) {
        if (stmt.is(Stmt::Declare) && stmt.expr && areIn(stmt.expr))
          variables.insert(stmt.variable);
      });
      forEachExpr(loop, [&](Expr *&expr) {
        Variable *written = expr->writes() ? expr->operands[0]->variable : nullptr;
        if (written && (!inner.contains(written) || areIn(expr)))
          variables.insert(written);
      });
    }
  }

  bool areIn(const Expr *expr) const {
    return anyExpr(expr, [&](const Expr &part) { return variables.contains(part.variable); });
  }

private:
  llvm::DenseSet<const Variable *> variables;
};

bool isBarrier(const Expr &expr) {
  return expr.builtin && expr.builtin->effect == Builtin::Effect::Block;
}

/// No other PTX for a whole warp is without a role.
bool isMatrixInstruction(const Expr &expr) {
  return expr.is(Builtin::Role::Other) && expr.builtin->isAssembly &&
         expr.builtin->effect == Builtin::Effect::Warp;
}

bool isPrivatePointer(const Expr *expr) {
  return expr->type.is(Type::Pointer) && expr->type.space == Space::Private;
}

/// Such an array stays in registers only if the loop is unrolled.
bool indexesPrivateArrayByRound(Stmt &loop) {
  RoundVariables variables(loop);
  auto isVaryingIndex = [&](const Expr *operand) {
    return operand->type.isInteger() && variables.areIn(operand);
  };
  bool found = false;
  forEachExpr(loop.body, [&](Expr *&expr) {
    Variable *array = expr->is(Expr::Index) ? variableOf(expr) : nullptr;
    bool isPrivate = (array && array->storage == Storage::Automatic) ||
                     llvm::any_of(expr->operands, isPrivatePointer);
    found |= (isPrivate && llvm::any_of(expr->operands, isVaryingIndex)) ||
             (isPrivatePointer(expr) && variables.areIn(expr));
  });
  return found;
}

} // namespace

void keepHugeLoopsRolled(Module &module) {
  const auto synchronizing = functionsReaching(module, isBarrier);
  const auto multiplying = functionsReaching(module, isMatrixInstruction);
  for (Function *function : module.functions)
    forEachStmt(function->body, [&](Stmt &loop) {
      if (loop.pragma != "unroll")
        return;
      bool hasBarrier = false, hasMatrices = false;
      forEachExpr(loop.body, [&](Expr *&expr) {
        hasBarrier |= isBarrier(*expr) || synchronizing.contains(expr->callee);
        hasMatrices |= isMatrixInstruction(*expr) || multiplying.contains(expr->callee);
      });
      if (hasBarrier && unrolledRounds(loop) > 1 && unrolledSize({&loop}) > mostStatements &&
          !indexesPrivateArrayByRound(loop))
        loop.pragma = "unroll 1";
      else if (hasMatrices)
        loop.pragma = "CUPORT_UNROLL_MATRICES";
    });
}

} // namespace cuport::passes
