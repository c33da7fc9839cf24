// Reading late lets a body see declarations that follow it, which could change its meaning. So a
// template is read late only if it is used, and has errors when it is read in its place.
#include "rewriters/frontend/templates.h"

#include "rewriters/frontend/unit.h"

#include "clang/Basic/DiagnosticIDs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"

namespace cuport::frontend {

using namespace clang;

const FunctionDecl *TemplateErrors::ownerOf(const clang::Diagnostic &error, const Unit &unit) {
  bool isPreprocessors =
      error.getID() > diag::DIAG_START_LEX && error.getID() < diag::DIAG_START_PARSE;
  if (isPreprocessors || !unit.compiler->hasSema() ||
      unit.compiler->getSema().inTemplateInstantiation())
    return nullptr;
  const FunctionDecl *outermost = nullptr;
  for (const DeclContext *scope = unit.compiler->getSema().CurContext; scope;
       scope = scope->getParent())
    if (const auto *function = dyn_cast<FunctionDecl>(scope))
      outermost = function;
  return outermost && outermost->isTemplated() ? outermost : nullptr;
}

void TemplateErrors::noteInstantiation(const FunctionDecl &function) {
  if (const FunctionDecl *pattern = function.getTemplateInstantiationPattern())
    used.insert(pattern->getCanonicalDecl());
}

std::map<Line, Line> TemplateErrors::release(std::vector<Diagnostic> &errors) {
  std::map<Line, Line> lines;
  for (const auto &[function, own] : held) {
    // Clang passes over an invalid template in silence, so its use would not show.
    bool isSound = !function->isInvalidDecl() && function->getBody();
    if (isSound && !used.contains(function->getCanonicalDecl()))
      continue;
    llvm::append_range(errors, own);
    const SourceManager &sources = function->getASTContext().getSourceManager();
    if (isSound)
      lines[lineOf(function->getLocation(), sources)] = lineOf(function->getEndLoc(), sources);
  }
  return lines;
}

void delayTemplateAt(const clang::Token &token, const Unit &unit, const Repairs &repairs) {
  if (repairs.lateTemplates.empty() || token.getLocation().isInvalid())
    return;
  Line line = lineOf(token.getLocation(), unit.compiler->getSourceManager());
  auto after = repairs.lateTemplates.upper_bound(line);
  unit.compiler->getLangOpts().DelayedTemplateParsing =
      after != repairs.lateTemplates.begin() && line <= std::prev(after)->second;
}

} // namespace cuport::frontend
