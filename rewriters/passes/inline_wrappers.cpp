// Library functions that only wrap one expression read better as that expression.
#include "rewriters/ir/builder.h"
#include "rewriters/passes/passes.h"

namespace cuport::passes {
namespace {

using namespace ir;

/// A larger expression is clearer under the function's name.
constexpr unsigned mostNodes = 12;

/// The expression that is all of `function`, if only its outermost operation has an effect.
Expr *wrappedBy(const Function &function) {
  const Block &body = function.body;
  // C++ often names a value only to return it.
  bool namesResult = body.size() == 2 && body[0]->variable && body[1]->is(Stmt::Return) &&
                     body[1]->expr && body[1]->expr->variable == body[0]->variable;
  if (function.isUsers || function.kernel || (body.size() != 1 && !namesResult))
    return nullptr;
  Stmt &only = *body.front();
  bool isResult =
      namesResult || only.is(function.result.is(Type::Void) ? Stmt::Evaluate : Stmt::Return);
  if (!isResult || !only.expr || only.expr->writes() || only.expr->callee == &function ||
      llvm::any_of(only.expr->operands, hasSideEffects) || !addressTakenIn(function.body).empty())
    return nullptr;
  unsigned nodes = 0;
  forEachExpr(only.expr, [&](Expr *&) { nodes++; });
  return nodes <= mostNodes ? only.expr : nullptr;
}

bool viewsThroughUnion(const Expr *expr) {
  return anyExpr(expr, [](const Expr &part) {
    return part.is(Expr::Member) && part.operands[0]->is(Expr::Aggregate) &&
           part.operands[0]->type.record->isUnion;
  });
}

bool isCheap(const Expr *expr) {
  if (expr->is(Expr::AddressOf) || expr->is(Expr::Member))
    return isCheap(expr->operands[0]);
  return expr->is(Expr::Use) || isConstantExpression(expr);
}

Expr *inlineCall(Builder &b, Expr *call, const Expr &wrapped) {
  llvm::SmallDenseMap<Variable *, Expr *> arguments;
  for (auto [parameter, argument] : llvm::zip(call->callee->parameters, call->operands))
    arguments[parameter] = argument;
  Expr *result = b.copy(&wrapped);
  llvm::SmallDenseMap<Variable *, unsigned> uses;
  bool repeatsWork = false;
  forEachExpr(result, [&](Expr *&part) {
    part->location = call->location;
    if (Expr *argument = part->is(Expr::Use) ? arguments.lookup(part->variable) : nullptr) {
      repeatsWork |= uses[part->variable]++ && !isCheap(argument);
      part = b.copy(argument);
    } else if (part->is(Expr::Deref)) {
      Expr *pointer = part->operands[0];
      if (pointer->isImplicit && isSameType(pointer->type, pointer->operands[0]->type))
        pointer = pointer->operands[0];
      part = b.deref(pointer);
    } else if (part->is(Expr::Member) && !isPlace(part->operands[0]) &&
               part->type.is(Type::Array)) {
      repeatsWork = true;
    }
  });
  return repeatsWork ? call : result;
}

} // namespace

void inlineWrappers(Module &module, bool isForPeople) {
  Builder b(module);
  for (Function *function : module.functions)
    forEachExpr(function->body, [&](Expr *&expr) {
      if (expr->is(Expr::Call) && llvm::none_of(expr->operands, hasSideEffects))
        if (Expr *wrapped = wrappedBy(*expr->callee);
            wrapped && !(isForPeople && function->isUsers && viewsThroughUnion(wrapped)))
          expr = inlineCall(b, expr, *wrapped);
    });
  flatten(module);
}

} // namespace cuport::passes
