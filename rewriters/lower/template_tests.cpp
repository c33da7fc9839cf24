#include "rewriters/lower/template_tests.h"

#include "rewriters/lower/context.h"

#include "clang/AST/ExprCXX.h"

namespace cuport::lower {
namespace {

/// What a constant is made from. The greatest among its parts counts.
enum class Origin : uint8_t { Literals, TemplateArguments, EditableNames };

class OriginFinder {
public:
  Origin of(const clang::Stmt *stmt) {
    if (!stmt)
      return Origin::Literals;
    if (isa<clang::SubstNonTypeTemplateParmExpr>(stmt))
      return Origin::TemplateArguments;
    const auto *name = dyn_cast<clang::DeclRefExpr>(stmt);
    Origin origin = name ? of(*name->getDecl()) : Origin::Literals;
    for (const clang::Stmt *part : stmt->children())
      origin = std::max(origin, of(part));
    // Any macro may become a name in the port, also one within another.
    return origin == Origin::Literals && stmt->getBeginLoc().isMacroID() ? Origin::EditableNames
                                                                         : origin;
  }

private:
  llvm::DenseMap<const clang::VarDecl *, Origin> locals;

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

bool followsFromTemplateArguments(const clang::Expr &condition) {
  return OriginFinder().of(&condition) == Origin::TemplateArguments;
}

} // namespace cuport::lower
