// Spells kernels, variables and types in C++ that is valid at the end of the file.
#include "rewriters/host/steps.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

namespace cuport::host {
namespace {

using namespace clang;

PrintingPolicy policyOf(const ASTContext &context) {
  PrintingPolicy policy = context.getPrintingPolicy();
  policy.PrintAsCanonical = policy.FullyQualifiedName = true;
  policy.SuppressUnwrittenScope = policy.SuppressTagKeyword = true;
  policy.AlwaysIncludeTypeForTemplateArgument = true;
  policy.UsePreferredNames = false;
  return policy;
}

/// Whether the name alone leaves the host compiler a choice of functions.
bool isOverloaded(const FunctionDecl &kernel) {
  const FunctionTemplateDecl *generic = kernel.getPrimaryTemplate();
  return !kernel.getParent()->getRedeclContext()->lookup(kernel.getDeclName()).isSingleResult() ||
         (generic && generic->getTemplateParameters()->hasParameterPack());
}

} // namespace

std::string spell(QualType type, const ASTContext &context) {
  return type.getCanonicalType().getAsString(policyOf(context));
}

std::string spell(ArrayRef<TemplateArgument> arguments, const ASTContext &context) {
  std::string text;
  llvm::raw_string_ostream out(text);
  printTemplateArgumentList(out, arguments, policyOf(context));
  return text;
}

std::string entryOpening(const ValueDecl &decl, const Survey &survey) {
  const ASTContext &context = decl.getASTContext();
  std::string name = survey.hasUsingDirective ? "::" : "";
  llvm::raw_string_ostream out(name);
  decl.printQualifiedName(out, policyOf(context));

  const auto *kernel = dyn_cast<FunctionDecl>(&decl);
  if (!kernel) {
    if (const auto *instance = dyn_cast<VarTemplateSpecializationDecl>(&decl))
      name += spell(instance->getTemplateArgs().asArray(), context);
    return "cuport::variable(" + name + ", ";
  }
  if (const TemplateArgumentList *list = kernel->getTemplateSpecializationArgs()) {
    // What follows a pack can only be deduced.
    ArrayRef<TemplateArgument> arguments = list->asArray();
    auto isPack = [](const TemplateArgument &one) {
      return one.getKind() == TemplateArgument::Pack;
    };
    name += spell(arguments.take_front(arguments.take_until(isPack).size() + 1), context);
  }
  std::string type = isOverloaded(*kernel) ? "<" + spell(kernel->getType(), context) + ">" : "";
  return "cuport::kernel" + type + "(" + name + ", ";
}

} // namespace cuport::host
