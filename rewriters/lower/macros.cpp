// Keeps the user's constant macros: an expression that is exactly one expansion gets its name.
#include "rewriters/lower/body.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Regex.h"

namespace cuport::lower {
namespace {

struct Macro {
  llvm::StringRef name;
  /// The first and last tokens of its definition.
  clang::SourceRange definition;
};

/// The outermost macro without parameters whose expansion is exactly the tokens of `range`.
std::optional<Macro> macroFor(clang::SourceRange range, const clang::ASTContext &ast) {
  const clang::SourceManager &sources = ast.getSourceManager();
  auto lengthOf = [&](clang::SourceLocation token) {
    return clang::Lexer::MeasureTokenLength(sources.getSpellingLoc(token), sources,
                                            ast.getLangOpts());
  };
  auto expansionOf = [&](clang::SourceLocation token) {
    return sources.getSLocEntry(sources.getFileID(token)).getExpansion();
  };
  std::optional<Macro> found;
  clang::SourceLocation first = range.getBegin(), last = range.getEnd();
  while (first.isMacroID() && last.isMacroID()) {
    clang::SrcMgr::ExpansionInfo opening = expansionOf(first), closing = expansionOf(last);
    bool isSameUse = opening.getExpansionLocStart() == closing.getExpansionLocStart();
    if (opening.isMacroArgExpansion() && closing.isMacroArgExpansion() && isSameUse) {
      first = sources.getImmediateSpellingLoc(first);
      last = sources.getImmediateSpellingLoc(last);
      continue;
    }
    // Where the two ends lie in different expansions, the later one is the inner one.
    bool movesFirst = isSameUse || sources.getFileID(last) < sources.getFileID(first);
    bool movesLast = isSameUse || !movesFirst;
    clang::SourceRange definition(sources.getSpellingLoc(first), sources.getSpellingLoc(last));
    if ((movesFirst && !sources.isAtStartOfImmediateMacroExpansion(first, &first)) ||
        (movesLast &&
         !sources.isAtEndOfImmediateMacroExpansion(last.getLocWithOffset(lengthOf(last)), &last)))
      break;
    llvm::StringRef name(sources.getCharacterData(first), lengthOf(first));
    if (isSameUse && !opening.isFunctionMacroExpansion() && !name.starts_with("_"))
      found = {name, definition};
  }
  return found;
}

bool isAlsoOpenCls(llvm::StringRef name) {
  static const llvm::Regex shared(
      "^((FLT|DBL)_(MAX|MIN|EPSILON)|(INT|LONG)_(MAX|MIN)|U(INT|LONG)_MAX|"
      "CHAR_BIT|M_(E|LOG2E|LOG10E|LN2|LN10|PI|PI_2|PI_4|1_PI|2_PI|"
      "2_SQRTPI|SQRT2|SQRT1_2)|INFINITY|NAN|HUGE_VALF)$");
  return shared.match(name);
}

} // namespace

ir::Expr *Body::keepMacro(const clang::Expr &expr, ir::Expr *lowered) {
  if (!lowered->type.isArithmetic() || !function.isUsers || isa<clang::ImplicitCastExpr>(expr) ||
      isa<clang::FullExpr, clang::SubstNonTypeTemplateParmExpr>(expr) ||
      !ir::isConstantExpression(lowered) || !expr.getBeginLoc().isMacroID() ||
      ir::anyExpr(lowered, [](auto &part) { return part.constant && part.constant->isLocal; }))
    return lowered;
  std::optional<Macro> macro = macroFor(expr.getSourceRange(), ast);
  clang::Expr::EvalResult result;
  if (!macro || !expr.EvaluateAsRValue(result, ast) ||
      !(result.Val.isInt() || result.Val.isFloat()))
    return lowered;

  const clang::SourceManager &sources = ast.getSourceManager();
  ir::Constant constant;
  constant.name = macro->name;
  constant.value = lowered;
  if (sources.isInSystemHeader(macro->definition.getBegin()) ||
      sources.isWrittenInBuiltinFile(macro->definition.getBegin())) {
    constant.isPredefined = isAlsoOpenCls(macro->name);
    constant.value = folded(expr);
  } else {
    constant.location = locationOf(macro->definition.getBegin(), sources);
    constant.comments = comments.around(macro->definition);
  }
  if (!constant.value)
    return lowered;
  llvm::APInt bits =
      result.Val.isInt() ? result.Val.getInt() : result.Val.getFloat().bitcastToAPInt();
  return b.named(context.intern(std::move(constant), llvm::toString(bits, 16, false)));
}

} // namespace cuport::lower
