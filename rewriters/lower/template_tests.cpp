#include "rewriters/lower/template_tests.h"

#include "rewriters/lower/context.h"

#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"

namespace cuport::lower {
namespace {

/// What a constant is made from. The greatest among its parts counts.
enum class Origin : uint8_t { Literals, TemplateArguments, EditableNames };

class OriginFinder {
public:
  explicit OriginFinder(const clang::ASTContext &ast) : ast(ast) {}

  Origin of(const clang::Stmt *stmt) {
    if (!stmt)
      return Origin::Literals;
    if (isa<clang::SubstNonTypeTemplateParmExpr>(stmt))
      return Origin::TemplateArguments;
    const auto *name = dyn_cast<clang::DeclRefExpr>(stmt);
    Origin origin = name ? of(*name->getDecl()) : Origin::Literals;
    for (const clang::Stmt *part : stmt->children())
      origin = std::max(origin, of(part));
    return origin == Origin::Literals && isMacro(*stmt) ? Origin::EditableNames : origin;
  }

private:
  const clang::ASTContext &ast;
  llvm::DenseMap<const clang::VarDecl *, Origin> locals;

  bool isMacro(const clang::Stmt &stmt) const {
    const clang::SourceManager &sources = ast.getSourceManager();
    return sources.isMacroBodyExpansion(stmt.getBeginLoc()) && stmt.getEndLoc().isMacroID() &&
           clang::Lexer::isAtStartOfMacroExpansion(stmt.getBeginLoc(), sources,
                                                   ast.getLangOpts()) &&
           clang::Lexer::isAtEndOfMacroExpansion(stmt.getEndLoc(), sources, ast.getLangOpts());
  }

  Origin of(const clang::ValueDecl &named) {
    if (isa<clang::FunctionDecl>(named))
      return Origin::Literals;
    const auto *variable = dyn_cast<clang::VarDecl>(&named);
    if (variable && variable->isLocalVarDecl()) {
      if (locals.try_emplace(variable, Origin::Literals).second) {
        Origin origin = of(variable->getInit());
        locals[variable] = origin;
      }
      return locals[variable];
    }
    if (variable && variable->getTemplateInstantiationPattern())
      return Origin::TemplateArguments;
    return isUsers(named) ? Origin::EditableNames : Origin::Literals;
  }
};

} // namespace

bool followsFromTemplateArguments(const clang::Expr &condition, const clang::ASTContext &ast) {
  return OriginFinder(ast).of(&condition) == Origin::TemplateArguments;
}

} // namespace cuport::lower
