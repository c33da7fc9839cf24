// Loops of each kind, and the hints to unroll them.
#include "rewriters/lower/body.h"

#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cuport::lower {

using ir::Block;
using ir::Stmt;

namespace {

bool names(const clang::Expr *expr, const clang::VarDecl *variable) {
  const auto *reference = dyn_cast<clang::DeclRefExpr>(expr->IgnoreParenImpCasts());
  return reference && reference->getDecl() == variable;
}

/// Whether `stmt` does anything with `variable` but read it.
bool mayChange(const clang::Stmt *stmt, const clang::VarDecl *variable) {
  if (const auto *load = dyn_cast_or_null<clang::ImplicitCastExpr>(stmt))
    if (load->getCastKind() == clang::CK_LValueToRValue && names(load, variable))
      return false;
  if (const auto *reference = dyn_cast_or_null<clang::DeclRefExpr>(stmt))
    return reference->getDecl() == variable;
  return stmt &&
         llvm::any_of(stmt->children(), [&](auto *one) { return mayChange(one, variable); });
}

/// For `for (int i = 0; i < 8; i++)`, the counter and the largest value that the body sees.
std::optional<std::pair<const clang::VarDecl *, uint64_t>> counterOf(const clang::ForStmt &loop,
                                                                     const clang::ASTContext &ast) {
  const auto *init = dyn_cast_or_null<clang::DeclStmt>(loop.getInit());
  const auto *test = dyn_cast_or_null<clang::BinaryOperator>(loop.getCond());
  const auto *step = dyn_cast_or_null<clang::UnaryOperator>(loop.getInc());
  const auto *counter = init ? dyn_cast<clang::VarDecl>(*init->decl_begin()) : nullptr;
  if (!counter || !counter->hasInit() || !test || !step || !step->isIncrementOp() ||
      !names(step->getSubExpr(), counter) || !names(test->getLHS(), counter) ||
      (test->getOpcode() != clang::BO_LT && test->getOpcode() != clang::BO_LE))
    return std::nullopt;
  std::optional<llvm::APSInt> first = counter->getInit()->getIntegerConstantExpr(ast);
  std::optional<llvm::APSInt> end = test->getRHS()->getIntegerConstantExpr(ast);
  if (!first || !end || first->isNegative() || !end->isStrictlyPositive() ||
      mayChange(loop.getBody(), counter))
    return std::nullopt;
  return {{counter, end->getLimitedValue() - (test->getOpcode() == clang::BO_LT)}};
}

} // namespace

void Body::loopWithInit(llvm::ArrayRef<const clang::Stmt *> init, Block &out,
                        llvm::function_ref<void(Stmt &)> fill) {
  Stmt *loop = b.statement(Stmt::For);
  size_t depth = cleanups.size();
  Block block = scope([&](Block &inner) {
    for (const clang::Stmt *stmt : init)
      if (stmt)
        statementWithoutComments(*stmt, inner);
    if (cleanups.size() == depth)
      std::swap(loop->init, inner);
    fill(*loop);
    inner.push_back(loop);
  });
  out.push_back(block.size() == 1 ? loop : b.statement(Stmt::Scope, nullptr, std::move(block)));
}

ir::Expr *Body::loopCondition(const clang::DeclStmt *variable, const clang::Expr *test) {
  Block first;
  size_t depth = cleanups.size();
  if (variable)
    declarations(*variable, first);
  if (cleanups.size() != depth)
    context.unsupported("a loop condition that declares an object with a destructor",
                        "declare it in the loop's body");
  return test ? b.sequence(std::move(first), fullValue(test)) : nullptr;
}

void Body::loopBody(Stmt &loop, const clang::Stmt &body, const clang::Stmt *first) {
  llvm::SaveAndRestore breaks(breakDepth, cleanups.size());
  llvm::SaveAndRestore continues(continueDepth, cleanups.size());
  const auto *compound = dyn_cast<clang::CompoundStmt>(&body);
  loop.bracesBody = compound;
  loop.body = scope([&](Block &out) {
    if (first)
      statementWithoutComments(*first, out);
    if (compound)
      contents(*compound, out);
    else
      statement(body, out);
  });
}

void Body::forLoop(const clang::ForStmt &stmt, Block &out) {
  loopWithInit(stmt.getInit(), out, [&](Stmt &loop) {
    loop.expr = loopCondition(stmt.getConditionVariableDeclStmt(), stmt.getCond());
    Block step;
    if (stmt.getInc())
      discard(stmt.getInc(), step);
    if (step.size() == 1 && step[0]->is(Stmt::Evaluate))
      loop.step = step[0]->expr;
    else if (!step.empty())
      loop.step = b.sequence(std::move(step), b.nothing());
    if (auto counter = counterOf(stmt, ast))
      counterLimits.insert(*counter);
    loopBody(loop, *stmt.getBody());
  });
}

void Body::rangeLoop(const clang::CXXForRangeStmt &stmt, Block &out) {
  loopWithInit({stmt.getInit(), stmt.getRangeStmt(), stmt.getBeginStmt(), stmt.getEndStmt()}, out,
               [&](Stmt &loop) {
                 loop.expr = fullValue(stmt.getCond());
                 Block step;
                 discard(stmt.getInc(), step);
                 loop.step = b.sequence(std::move(step), b.nothing());
                 loopBody(loop, *stmt.getBody(), stmt.getLoopVarStmt());
               });
}

void Body::conditionLoop(Stmt::Kind kind, const clang::DeclStmt *variable, const clang::Expr *test,
                         const clang::Stmt &body, Block &out) {
  Stmt *loop = b.statement(kind);
  loop->expr = loopCondition(variable, test);
  loopBody(*loop, body);
  // `do { } while (0)` only makes a macro one statement.
  bool repeats = true;
  if (kind == Stmt::DoWhile && !test->HasSideEffects(ast) &&
      test->EvaluateAsBooleanCondition(repeats, ast) && !repeats &&
      !ir::jumpsOut(loop->body, Stmt::Break) && !ir::jumpsOut(loop->body, Stmt::Continue))
    loop = b.statement(Stmt::Scope, nullptr, std::move(loop->body));
  out.push_back(loop);
}

void Body::hintedLoop(const clang::AttributedStmt &stmt, Block &out) {
  size_t first = out.size();
  statement(*stmt.getSubStmt(), out);
  if (out.size() == first || !out.back()->isLoop())
    return;
  for (const clang::Attr *attribute : stmt.getAttrs()) {
    const auto *hint = dyn_cast<clang::LoopHintAttr>(attribute);
    if (!hint || (hint->getOption() != clang::LoopHintAttr::Unroll &&
                  hint->getOption() != clang::LoopHintAttr::UnrollCount))
      continue;
    std::string &pragma = out.back()->pragma = "unroll";
    if (hint->getState() == clang::LoopHintAttr::Disable)
      pragma += " 1";
    else if (hint->getValue())
      pragma += " " + llvm::toString(hint->getValue()->EvaluateKnownConstInt(ast), 10);
  }
}

} // namespace cuport::lower
