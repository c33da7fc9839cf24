// Forms that nvcc accepts and Clang refuses, as far as they need more than the tokens to tell.
#include "rewriters/frontend/leniency.h"

#include "rewriters/frontend/unit.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Lexer.h"
#include "clang/Sema/Sema.h"

namespace cuport::frontend {
namespace {

using namespace clang;

/// Those of the parse under way. Clang makes the hook below, and can hand it nothing.
thread_local const Repairs *currentRepairs = nullptr;

template <class Space> void copySpace(const FunctionDecl &from, FunctionDecl &to) {
  if (from.hasAttr<Space>() && !to.hasAttr<Space>())
    to.addAttr(from.getAttr<Space>()->isImplicit() ? Space::CreateImplicit(to.getASTContext())
                                                   : Space::Create(to.getASTContext()));
}

bool hasSpace(const FunctionDecl &function) {
  return function.hasAttr<CUDAHostAttr>() || function.hasAttr<CUDADeviceAttr>() ||
         function.hasAttr<CUDAGlobalAttr>();
}

void copySpaces(const FunctionDecl &from, FunctionDecl &to) {
  copySpace<CUDAHostAttr>(from, to);
  copySpace<CUDADeviceAttr>(from, to);
  copySpace<CUDAGlobalAttr>(from, to);
}

/// To nvcc, declarations that differ only in execution space are one function, with the spaces of
/// them all. Clang would take them for overloads.
void mergeSpaces(Sema &sema, FunctionDecl &function) {
  unsigned headers = function.getNumTemplateParameterLists();
  bool isSpecialisation = headers > 0 && !function.getDescribedFunctionTemplate() &&
                          function.getTemplateParameterList(headers - 1)->size() == 0;
  std::vector<FunctionDecl *> templates;
  DeclContext *scope = function.getDeclContext()->getRedeclContext();
  for (NamedDecl *found : scope->lookup(function.getDeclName())) {
    FunctionDecl *earlier = found->getAsFunction();
    if (!earlier || earlier == &function || earlier->isImplicit() ||
        sema.getSourceManager().isInSystemHeader(earlier->getLocation()))
      continue;
    if (isSpecialisation && isa<FunctionTemplateDecl>(found)) {
      if (earlier->getNumParams() == function.getNumParams())
        templates.push_back(earlier);
    } else if (!sema.IsOverload(&function, earlier, false, /*ConsiderCudaAttrs=*/false)) {
      if (!hasSpace(*earlier) && function.hasAttr<CUDADeviceAttr>())
        earlier->addAttr(CUDAHostAttr::Create(sema.Context));
      copySpaces(*earlier, function);
      for (FunctionDecl *declaration : earlier->redecls())
        copySpaces(function, *declaration);
      return;
    }
  }
  if (templates.size() == 1 || (!templates.empty() && !hasSpace(function)))
    copySpaces(*templates.front(), function);
}

/// To nvcc, `extern "C" __host__ __device__ int printf(...)` declares the C library's function
/// again. The device has an overload of its own here, so such a declaration is left to the host.
void leaveToHost(Sema &sema, FunctionDecl &function) {
  if (!function.hasAttr<CUDAHostAttr>() || !function.getDeclContext()->isExternCContext())
    return;
  for (NamedDecl *found : sema.Context.getTranslationUnitDecl()->lookup(function.getDeclName()))
    if (auto *ours = dyn_cast<FunctionDecl>(found);
        ours && ours->hasAttr<CUDADeviceAttr>() && !ours->hasAttr<CUDAHostAttr>() &&
        sema.getSourceManager().isInSystemHeader(ours->getLocation()) &&
        !sema.IsOverload(&function, ours, false, /*ConsiderCudaAttrs=*/false))
      return function.dropAttr<CUDADeviceAttr>();
}

void putOnBothSides(FunctionDecl &function) {
  ASTContext &context = function.getASTContext();
  const std::set<Line> &lines = currentRepairs->onBothSides;
  const std::set<std::string> &names = currentRepairs->namesOnBothSides;
  const bool isListed = (!lines.empty() && lines.contains(lineOf(function.getLocation(),
                                                                 context.getSourceManager()))) ||
                        (!names.empty() && function.hasAttr<CUDADeviceAttr>() &&
                         names.contains(function.getNameAsString()));
  if (!isListed || function.hasAttr<CUDAGlobalAttr>())
    return;
  // The host rewriter goes by the attributes that are not implicit.
  function.addAttr(CUDAHostAttr::CreateImplicit(context));
  function.addAttr(CUDADeviceAttr::CreateImplicit(context));
}

/// Clang initialises no `extern` variable. A true local `extern` is told apart by
/// `isLocalExternDecl`, which this leaves false.
void hideSharedVariable(VarDecl &variable) {
  if (!variable.hasAttr<CUDASharedAttr>() || !variable.isLocalVarDecl() ||
      variable.hasExternalStorage())
    return;
  variable.dropAttr<CUDASharedAttr>();
  variable.setStorageClass(SC_Extern);
}

/// The attribute that `leniencyPragma` puts on every declaration. It leaves no trace in the AST.
struct DeclarationHook : ParsedAttrInfo {
  DeclarationHook() {
    static constexpr Spelling spelling = {ParsedAttr::AS_GNU, "cuport_as_nvcc"};
    Spellings = spelling;
    IsSupportedByPragmaAttribute = true;
  }

  void getPragmaAttributeMatchRules(SmallVectorImpl<std::pair<attr::SubjectMatchRule, bool>> &rules,
                                    const LangOptions &) const override {
    rules.append(
        {{attr::SubjectMatchRule_function, true}, {attr::SubjectMatchRule_variable, true}});
  }

  AttrHandling handleDeclAttribute(Sema &sema, Decl *decl, const ParsedAttr &) const override {
    auto *function = dyn_cast<FunctionDecl>(decl);
    if (function)
      leaveToHost(sema, *function);
    if (sema.getSourceManager().isInSystemHeader(decl->getLocation()))
      return AttributeApplied;
    if (function) {
      putOnBothSides(*function);
      mergeSpaces(sema, *function);
    } else {
      hideSharedVariable(*cast<VarDecl>(decl));
    }
    return AttributeApplied;
  }
};

struct SharedVariableRestorer : DynamicRecursiveASTVisitor {
  explicit SharedVariableRestorer(Sema &sema) : sema(sema) {
    ShouldVisitTemplateInstantiations = ShouldVisitImplicitCode = true;
  }

  bool VisitVarDecl(VarDecl *variable) override {
    if (variable->isLocalVarDecl() && variable->hasExternalStorage() &&
        !variable->isLocalExternDecl()) {
      variable->setStorageClass(SC_Static);
      variable->addAttr(CUDASharedAttr::Create(sema.Context));
      sema.isCompleteType(variable->getLocation(), variable->getType());
    }
    return true;
  }

  Sema &sema;
};

/// The whole line that has `location`.
StringRef lineAt(SourceLocation location, const Unit &unit) {
  if (location.isInvalid())
    return "";
  const SourceManager &sources = unit.compiler->getSourceManager();
  auto [file, offset] = sources.getDecomposedExpansionLoc(location);
  StringRef text = sources.getBufferData(file);
  return text.slice(text.rfind('\n', offset) + 1, text.find('\n', offset));
}

/// To nvcc, a count that it cannot use only costs the hint.
bool isInUnrollPragma(SourceLocation location, const Unit &unit) {
  StringRef line = lineAt(location, unit);
  auto skip = [&](StringRef word) { return (line = line.ltrim()).consume_front(word); };
  return skip("#") && skip("pragma") && skip("unroll");
}

/// Clang may drop the code around a call that it refuses, so the caller carries a note of it.
void noteHostCall(const clang::Diagnostic &error, Sema &sema) {
  const auto *callee = dyn_cast<FunctionDecl>(reinterpret_cast<NamedDecl *>(error.getRawArg(2)));
  FunctionDecl *caller = sema.getCurFunctionDecl(/*AllowLambda=*/true);
  if (callee && caller)
    caller->addAttr(AnnotateAttr::CreateImplicit(sema.Context,
                                                 "host call:" + callee->getQualifiedNameAsString(),
                                                 nullptr, 0, error.getLocation()));
}

} // namespace

Line lineOf(SourceLocation location, const SourceManager &sources) {
  location = sources.getExpansionLoc(location);
  return {sources.getFilename(location).str(), sources.getExpansionLineNumber(location)};
}

void registerLeniency(const Repairs &repairs) {
  currentRepairs = &repairs;
  static const ParsedAttrInfoRegistry::Add<DeclarationHook> hook("cuport_as_nvcc", "");
}

std::string leniencyPragma(const Repairs &repairs) {
  std::string subjects = repairs.leavesSharedUninitialised ? "any(function, variable)" : "function";
  return "#pragma clang attribute cuport.push(__attribute__((cuport_as_nvcc)), apply_to = " +
         subjects + ")\n";
}

bool forgive(const clang::Diagnostic &error, const Unit &unit) {
  constexpr auto bothSides = static_cast<uint64_t>(CUDAFunctionTarget::HostDevice);
  switch (error.getID()) {
  case diag::err_pragma_attribute_no_pop_eof:
  case diag::err_pragma_loop_precedes_nonloop:
  case diag::err_requires_positive_value:
  case diag::err_pragma_loop_compatibility:
    return true;
  case diag::err_ref_bad_target:
    // It matters only if a kernel reaches the reference, and then the translator reports it.
    if (error.getRawArg(3) == bothSides)
      noteHostCall(error, unit.compiler->getSema());
    return error.getRawArg(3) == bothSides;
  case diag::err_cuda_nonstatic_constdev:
    return lineAt(error.getLocation(), unit).contains("__shared__");
  case diag::err_capture_bad_target:
  case diag::err_deduction_guide_target_attr:
    // Thrust's device code names its host code under `if (false)`, which never runs. And libcu++
    // can do without its few guides that are for the host alone.
    return unit.compiler->getSourceManager().isInSystemHeader(error.getLocation());
  case diag::err_cuda_extern_shared: {
    auto *variable = reinterpret_cast<NamedDecl *>(error.getRawArg(0));
    variable->addAttr(CUDASharedAttr::Create(variable->getASTContext()));
    return true;
  }
  default:
    return isInUnrollPragma(error.getLocation(), unit);
  }
}

void restoreSharedVariables(Sema &sema) { SharedVariableRestorer(sema).TraverseAST(sema.Context); }

} // namespace cuport::frontend
