// Statements, with their comments.
#include "rewriters/lower/body.h"
#include "rewriters/lower/template_tests.h"

#include "llvm/Support/SaveAndRestore.h"

namespace cuport::lower {

using ir::Block;
using ir::Stmt;
using ir::Type;

namespace {

/// `case 1 ... 9:` is written out, one label for each value.
constexpr uint64_t longestRange = 1024;

bool containsLabel(const clang::Stmt *stmt) {
  return stmt && (isa<clang::LabelStmt, clang::SwitchCase>(stmt) ||
                  llvm::any_of(stmt->children(), containsLabel));
}

bool hasBraces(const clang::Stmt *stmt) { return isa_and_nonnull<clang::CompoundStmt>(stmt); }

/// Adds `block` to `out`, in braces only if it declares something.
void splice(Block block, ir::Builder &b, Block &out) {
  if (llvm::any_of(block, [](Stmt *stmt) { return stmt->is(Stmt::Declare); }))
    out.push_back(b.statement(Stmt::Scope, nullptr, std::move(block)));
  else
    llvm::append_range(out, block);
}

} // namespace

void Body::statement(const clang::Stmt &stmt, Block &out) {
  llvm::SaveAndRestore depth(nesting, nesting + 1);
  if (isTooDeep())
    return;
  moveTo(stmt.getBeginLoc());
  // Statements from one macro share a position, and so would its blank line.
  std::vector<std::string> before = comments.before(stmt.getBeginLoc());
  if (stmt.getBeginLoc().isMacroID() && !out.empty() && out.back()->location == b.location)
    before.clear();
  size_t first = out.size();
  statementWithoutComments(stmt, out);

  if (isa<clang::Expr, clang::DeclStmt, clang::ReturnStmt>(stmt))
    llvm::append_range(before, comments.within(stmt.getSourceRange()));
  std::string after = comments.after(stmt.getEndLoc());
  if (out.size() == first && (!before.empty() || !after.empty()))
    out.push_back(b.statement(Stmt::Empty));
  if (out.size() == first)
    return;
  std::vector<std::string> &existing = out[first]->comments.before;
  existing.insert(existing.begin(), before.begin(), before.end());
  if (!after.empty())
    out.back()->comments.after = std::move(after);
}

void Body::statementWithoutComments(const clang::Stmt &stmt, Block &out) {
  if (const auto *expr = dyn_cast<clang::Expr>(&stmt))
    return discard(expr, out);
  switch (stmt.getStmtClass()) {
  case clang::Stmt::NullStmtClass:
    return;
  case clang::Stmt::CompoundStmtClass:
    return out.push_back(b.statement(Stmt::Scope, nullptr, scope(&stmt)));
  case clang::Stmt::DeclStmtClass:
    return declarations(cast<clang::DeclStmt>(stmt), out);
  case clang::Stmt::IfStmtClass:
    return ifStatement(cast<clang::IfStmt>(stmt), out);
  case clang::Stmt::SwitchStmtClass:
    return switchStatement(cast<clang::SwitchStmt>(stmt), out);
  case clang::Stmt::ForStmtClass:
    return forLoop(cast<clang::ForStmt>(stmt), out);
  case clang::Stmt::CXXForRangeStmtClass:
    return rangeLoop(cast<clang::CXXForRangeStmt>(stmt), out);
  case clang::Stmt::WhileStmtClass: {
    const auto &loop = cast<clang::WhileStmt>(stmt);
    return conditionLoop(Stmt::While, loop.getConditionVariableDeclStmt(), loop.getCond(),
                         *loop.getBody(), out);
  }
  case clang::Stmt::DoStmtClass: {
    const auto &loop = cast<clang::DoStmt>(stmt);
    return conditionLoop(Stmt::DoWhile, nullptr, loop.getCond(), *loop.getBody(), out);
  }
  case clang::Stmt::AttributedStmtClass:
    return hintedLoop(cast<clang::AttributedStmt>(stmt), out);
  case clang::Stmt::CaseStmtClass:
  case clang::Stmt::DefaultStmtClass:
    return caseStatement(cast<clang::SwitchCase>(stmt), out);
  case clang::Stmt::BreakStmtClass:
    return addJump({b.statement(Stmt::Break), breakDepth}, out);
  case clang::Stmt::ContinueStmtClass:
    return addJump({b.statement(Stmt::Continue), continueDepth}, out);
  case clang::Stmt::ReturnStmtClass:
    return returnStatement(cast<clang::ReturnStmt>(stmt), out);
  case clang::Stmt::GotoStmtClass: {
    const clang::LabelDecl *target = cast<clang::GotoStmt>(stmt).getLabel();
    return addJump({b.labelled(Stmt::Goto, labelOf(target)), 0, target}, out);
  }
  case clang::Stmt::LabelStmtClass: {
    const auto &label = cast<clang::LabelStmt>(stmt);
    out.push_back(b.labelled(Stmt::Target, labelOf(label.getDecl())));
    labels[label.getDecl()].second = cleanups.size();
    return statement(*label.getSubStmt(), out);
  }
  case clang::Stmt::GCCAsmStmtClass:
    return fullExpression(out,
                          [&](Block &inner) { inlinePtx(cast<clang::GCCAsmStmt>(stmt), inner); });
  case clang::Stmt::CXXTryStmtClass:
    context.unsupported("exception handling", "return an error code");
    return;
  default:
    context.unsupported(llvm::Twine("this statement (") + stmt.getStmtClassName() + ")",
                        "rewrite it with plain control flow");
  }
}

void Body::contents(const clang::CompoundStmt &compound, Block &out) {
  for (const clang::Stmt *stmt : compound.body()) {
    statement(*stmt, out);
    // Templates leave out what they do not support with an early return.
    if (isa<clang::IfStmt>(stmt) && !out.empty() && out.back()->is(Stmt::Return) &&
        !containsLabel(&compound))
      return;
  }
  std::vector<std::string> closing = comments.before(compound.getRBracLoc());
  if (llvm::any_of(closing, [](const std::string &line) { return !line.empty(); })) {
    out.push_back(b.statement(Stmt::Empty));
    out.back()->comments.before = std::move(closing);
  }
}

Block Body::scope(const clang::Stmt *stmt) {
  return scope([&](Block &out) {
    if (hasBraces(stmt))
      contents(*cast<clang::CompoundStmt>(stmt), out);
    else if (stmt)
      statement(*stmt, out);
  });
}

void Body::withDeclarations(llvm::ArrayRef<const clang::Stmt *> first, Block &out,
                            llvm::function_ref<void(Block &)> fill) {
  if (llvm::all_of(first, [](const clang::Stmt *stmt) { return !stmt; }))
    return fill(out);
  splice(scope([&](Block &inner) {
           for (const clang::Stmt *stmt : first)
             if (stmt)
               statement(*stmt, inner);
           fill(inner);
         }),
         b, out);
}

/// Whether nobody could edit the constants that it tests, if that is all that it tests.
bool Body::isFixed(const clang::Expr &condition) const {
  if (!function.isUsers)
    return !condition.HasSideEffects(ast);
  return (!context.isForPeople || followsFromTemplateArguments(condition)) &&
         condition.isCXX11ConstantExpr(ast);
}

void Body::ifStatement(const clang::IfStmt &stmt, Block &out) {
  withDeclarations({stmt.getInit(), stmt.getConditionVariableDeclStmt()}, out, [&](Block &inner) {
    std::optional<bool> known;
    ir::Expr *condition = nullptr;
    if (stmt.isConsteval()) {
      known = stmt.isNegatedConsteval();
    } else if (stmt.isConstexpr()) {
      known = !stmt.getCond()->EvaluateKnownConstInt(ast).isZero();
    } else if (bool result = false; isFixed(*stmt.getCond()) && !containsLabel(&stmt) &&
                                    stmt.getCond()->EvaluateAsBooleanCondition(result, ast)) {
      known = result;
    } else {
      condition = fullValue(stmt.getCond());
      // A test of literals and sizes is settled too. One of a macro is kept.
      if (ir::isConstantExpression(condition) && !containsLabel(&stmt) &&
          !ir::anyExpr(condition,
                       [](auto &part) { return part.constant && !part.constant->isLocal; }) &&
          stmt.getCond()->EvaluateAsBooleanCondition(result, ast))
        known = result;
    }
    if (known)
      return splice(scope(*known ? stmt.getThen() : stmt.getElse()), b, inner);
    Block body = scope(stmt.getThen());
    inner.push_back(b.ifThen(condition, std::move(body), scope(stmt.getElse())));
    inner.back()->bracesBody = hasBraces(stmt.getThen());
    inner.back()->bracesElse = hasBraces(stmt.getElse());
  });
}

void Body::switchStatement(const clang::SwitchStmt &stmt, Block &out) {
  withDeclarations({stmt.getInit(), stmt.getConditionVariableDeclStmt()}, out, [&](Block &inner) {
    ir::Expr *selector = fullValue(stmt.getCond());
    if (isWide(selector->type))
      context.unsupported("a switch on a 128-bit integer", "cast it to 64 bits");
    llvm::SaveAndRestore depth(breakDepth, cleanups.size());
    inner.push_back(b.statement(Stmt::Switch, selector, scope(stmt.getBody())));
  });
}

void Body::caseStatement(const clang::SwitchCase &stmt, Block &out) {
  const auto *label = dyn_cast<clang::CaseStmt>(&stmt);
  if (label && label->caseStmtIsGNURange()) {
    llvm::APSInt next = label->getLHS()->EvaluateKnownConstInt(ast);
    llvm::APSInt last = label->getRHS()->EvaluateKnownConstInt(ast);
    if (last < next || (last - next).uge(longestRange))
      context.unsupported("an empty range of cases, or one of more than " +
                              llvm::Twine(longestRange),
                          "test for it with 'if'");
    else
      for (uint64_t count = (last - next).getZExtValue() + 1; count--; ++next)
        out.push_back(b.statement(
            Stmt::Case, context.constantOf(clang::APValue(next), label->getLHS()->getType())));
  } else {
    out.push_back(b.statement(Stmt::Case, label ? integerConstant(*label->getLHS()) : nullptr));
    out.back()->comments.after = comments.after(stmt.getColonLoc());
  }
  statement(*stmt.getSubStmt(), out);
}

void Body::returnStatement(const clang::ReturnStmt &stmt, Block &out) {
  const clang::Expr *given = stmt.getRetValue();
  const clang::VarDecl *named = stmt.getNRVOCandidate();
  bool isInPlace = resultObject && named && named->isNRVOVariable();
  ir::Expr *result = nullptr;
  if (given && !isInPlace)
    fullExpression(out, [&](Block &inner) {
      if (resultObject)
        return initialize(b.copy(resultObject), given, inner);
      if (function.result.is(Type::Void))
        return discard(given, inner);
      result = b.convert(valueFor(decl.getReturnType(), given), function.result);
      bool outlivesCleanups = !cleanups.empty() || !temporaries->destructions.empty();
      if (outlivesCleanups && !ir::isConstantExpression(result))
        result = b.save(result, "result", inner);
    });
  if (!given && !function.result.is(Type::Void))
    result = b.zero(function.result);
  addJump({b.statement(Stmt::Return, result), 0, nullptr, isInPlace ? named : nullptr}, out);
}

ir::Label *Body::labelOf(const clang::LabelDecl *label) {
  ir::Label *&lowered = labels[label].first;
  return lowered = lowered ? lowered : b.label(label->getName());
}

} // namespace cuport::lower
