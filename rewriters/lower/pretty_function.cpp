// `__PRETTY_FUNCTION__` in device code, which nvcc spells in its own way.
#include "rewriters/lower/pretty_function.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

namespace cuport::lower {
namespace {

using namespace clang;
using Strings = std::vector<std::string>;

std::string spell(QualType type, const ASTContext &context) {
  return (type->isDependentType() ? type : type.getCanonicalType())
      .getAsString(context.getPrintingPolicy());
}

/// Adds `T = float` and `int N = 3`.
void addBindings(const TemplateParameterList &parameters, const TemplateArgumentList &arguments,
                 const ASTContext &context, Strings &bindings) {
  for (auto [parameter, argument] : llvm::zip(parameters, arguments.asArray())) {
    std::string name = parameter->getNameAsString();
    if (const auto *value = dyn_cast<NonTypeTemplateParmDecl>(parameter))
      name.insert(0, value->getType()->isBooleanType() ? "__nv_bool "
                                                       : spell(value->getType(), context) + " ");
    for (const TemplateArgument &one : argument.getKind() == TemplateArgument::Pack
                                           ? argument.pack_elements()
                                           : ArrayRef(argument)) {
      llvm::raw_string_ostream out(bindings.emplace_back(name + " = "));
      one.print(context.getPrintingPolicy(), out, /*IncludeType=*/true);
    }
  }
}

/// The namespaces and classes around a declaration, with templates' parameters by name.
std::string qualifierOf(const DeclContext &scope, Strings &bindings) {
  const auto *named = dyn_cast<NamedDecl>(&scope);
  if (!named)
    return scope.getParent() ? qualifierOf(*scope.getParent(), bindings) : "";
  std::string name = named->getDeclName() ? named->getNameAsString() : "<unnamed>";
  if (const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(named)) {
    const TemplateParameterList &parameters =
        *instance->getSpecializedTemplate()->getTemplateParameters();
    auto names = llvm::map_range(parameters, [](const NamedDecl *one) { return one->getName(); });
    name += "<" + llvm::join(names, ", ") + ">";
    addBindings(parameters, instance->getTemplateArgs(), named->getASTContext(), bindings);
  }
  return qualifierOf(*scope.getParent(), bindings) + name + "::";
}

} // namespace

std::string prettyNameOf(const FunctionDecl &function) {
  const ASTContext &context = function.getASTContext();
  const FunctionDecl *pattern = function.getTemplateInstantiationPattern();
  const FunctionDecl &written = pattern ? *pattern : function;
  const auto *method = dyn_cast<CXXMethodDecl>(&function);

  Strings bindings, parameters;
  if (const FunctionTemplateDecl *generic = function.getPrimaryTemplate())
    addBindings(*generic->getTemplateParameters(), *function.getTemplateSpecializationArgs(),
                context, bindings);
  for (const ParmVarDecl *parameter : written.parameters())
    parameters.push_back(spell(parameter->getType().getUnqualifiedType(), context));

  std::string text = method && method->isStatic()    ? "static "
                     : method && method->isVirtual() ? "virtual "
                                                     : "";
  if (!isa<CXXConstructorDecl, CXXDestructorDecl, CXXConversionDecl>(function)) {
    text += spell(written.getReturnType(), context);
    text += text.ends_with('*') || text.ends_with('&') ? "" : " ";
  }
  text += qualifierOf(*function.getParent(), bindings) + function.getNameAsString() + "(" +
          llvm::join(parameters, ", ") + (method && method->isConst() ? ") const" : ")");
  return bindings.empty() ? text : text + " [with " + llvm::join(bindings, "; ") + "]";
}

} // namespace cuport::lower
