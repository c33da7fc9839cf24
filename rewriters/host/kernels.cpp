// A kernel's body becomes a stub that hands its own address and its arguments to the shim.
#include "rewriters/host/steps.h"

#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

namespace cuport::host {
namespace {

using namespace clang;

constexpr const char *term = "__global__";

/// The parameter's name, as an argument. One that has no name is given `fallback`.
std::string asArgument(const NamedDecl &parameter, const std::string &fallback, Editor &editor) {
  std::string name = parameter.getNameAsString();
  if (name.empty()) {
    name = fallback;
    editor.insertBefore(editor.tokens.indexOf(parameter.getLocation()), " " + name, term);
  }
  return name + (parameter.isParameterPack() ? "..." : "");
}

/// How the kernel names itself from inside.
std::string selfName(const FunctionDecl &kernel, Editor &editor) {
  std::string name = kernel.getNameAsString();
  auto hidesKernel = [&](const ParmVarDecl *parameter) { return parameter->getName() == name; };
  if (llvm::any_of(kernel.parameters(), hidesKernel)) {
    for (const DeclContext *scope = kernel.getParent(); scope; scope = scope->getParent())
      if (const auto *named = dyn_cast<NamedDecl>(scope); named && named->getIdentifier())
        name.insert(0, named->getNameAsString() + "::");
    name.insert(0, "::");
  }

  if (const ASTTemplateArgumentListInfo *written = kernel.getTemplateSpecializationArgsAsWritten())
    return name + editor.tokens.print(
                      editor.tokens.rangeOf({written->getLAngleLoc(), written->getRAngleLoc()}));
  const FunctionTemplateDecl *generic = kernel.getDescribedFunctionTemplate();
  if (!generic)
    return name;
  std::vector<std::string> arguments;
  for (auto [index, parameter] : llvm::enumerate(*generic->getTemplateParameters())) {
    if (parameter->isImplicit())
      break;
    arguments.push_back(asArgument(*parameter, "Unnamed" + std::to_string(index + 1), editor));
    if (parameter->isParameterPack())
      break; // What follows a pack can only be deduced.
  }
  return name + "<" + llvm::join(arguments, ", ") + ">";
}

std::string stubOf(const FunctionDecl &kernel, Editor &editor) {
  std::vector<std::string> arguments = {selfName(kernel, editor)}, types;
  bool takesReference = false;
  for (auto [index, parameter] : llvm::enumerate(kernel.parameters())) {
    arguments.push_back(asArgument(*parameter, "unnamed" + std::to_string(index + 1), editor));
    auto [name, dots] = StringRef(arguments.back()).split('.');
    types.push_back(("decltype(" + name + (dots.empty() ? ")" : ")...")).str());
    takesReference |= parameter->getType().getNonPackExpansionType()->isReferenceType();
  }
  std::string launch = shimFunction("launch", editor.tokens) +
                       (takesReference ? "<" + llvm::join(types, ", ") + ">" : "");
  return "{ " + launch + "(" + llvm::join(arguments, ", ") + "); }";
}

} // namespace

bool isLeftToLauncher(const ValueDecl &decl, const Editor &editor) {
  const auto *kernel = dyn_cast<FunctionDecl>(&decl);
  return editor.plan && kernel && isKernel(*kernel) &&
         !editor.tokens.unit.isInLibrary(decl.getLocation()) &&
         !editor.plan->stubs.contains(decl.getNameAsString());
}

void stubKernels(const Survey &survey, Editor &editor) {
  for (const FunctionDecl *function : survey.functions)
    if (isKernel(*function) && function->doesThisDeclarationHaveABody() &&
        !isLeftToLauncher(*function, editor))
      editor.replace(editor.tokens.rangeOf(function->getBody()->getSourceRange()),
                     stubOf(*function, editor), term);
}

} // namespace cuport::host
