// Forms that nvcc accepts and Clang refuses, as far as they need more than the tokens to tell.
#include "rewriters/frontend/leniency.h"

#include "rewriters/frontend/sides.h"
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
    to.addAttr(Space::Create(to.getASTContext()));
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

void putOnBothSides(FunctionDecl &function) {
  ASTContext &context = function.getASTContext();
  const std::set<Line> &lines = currentRepairs->onBothSides;
  if (lines.empty() || function.hasAttr<CUDAGlobalAttr>() ||
      !lines.contains(lineOf(function.getLocation(), context.getSourceManager())))
    return;
  function.addAttr(CUDAHostAttr::Create(context));
  function.addAttr(CUDADeviceAttr::Create(context));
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
    if (sema.getSourceManager().isInSystemHeader(decl->getLocation()))
      return AttributeApplied;
    if (auto *function = dyn_cast<FunctionDecl>(decl)) {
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

void insert(SourceLocation location, const std::string &text, const Unit &unit, Repairs &repairs) {
  const SourceManager &sources = unit.context().getSourceManager();
  location = sources.getSpellingLoc(location);
  if (const SourceFile *file = location.isValid() ? unit.fileAt(location) : nullptr)
    repairs.patches[file->path].insert(
        {file->originalOffset(sources.getFileOffset(location)), 0, text});
}

/// Arithmetic on a `void *` counts in bytes.
void castToBytes(CharSourceRange operand, const Unit &unit, Repairs &repairs) {
  const ASTContext &context = unit.context();
  operand = Lexer::makeFileCharRange(operand, context.getSourceManager(), context.getLangOpts());
  insert(operand.getBegin(), "((char *)(", unit, repairs);
  insert(operand.getEnd(), "))", unit, repairs);
}

/// Adds the `template` in `Outer<T>::template member<N>()`, searching on from `start`.
void addTemplateKeyword(SourceLocation start, const Unit &unit, Repairs &repairs) {
  const ASTContext &context = unit.context();
  const SourceManager &sources = context.getSourceManager();
  auto next = [&](SourceLocation at) {
    return Lexer::findNextToken(at, sources, context.getLangOpts());
  };
  SourceLocation member;
  int depth = 0;
  for (auto token = next(sources.getSpellingLoc(start));
       token && !token->isOneOf(tok::eof, tok::semi) && (depth > 0 || token->isNot(tok::l_paren));
       token = next(token->getLocation())) {
    depth += token->is(tok::less) - token->is(tok::greater) - 2 * token->is(tok::greatergreater);
    if (depth == 0 && token->isOneOf(tok::coloncolon, tok::period, tok::arrow))
      member = next(token->getLocation()).value_or(*token).getLocation();
  }
  if (member.isValid() && next(member) && next(member)->is(tok::less))
    insert(member, "template ", unit, repairs);
}

/// GCC lets an array of variable length have an initialiser, and only the host's compiler needs it.
void dropInitialiser(SourceLocation start, const Unit &unit, Repairs &repairs) {
  const ASTContext &context = unit.context();
  const SourceManager &sources = context.getSourceManager();
  const FunctionDecl *function = unit.compiler->getSema().getCurFunctionDecl(/*AllowLambda=*/true);
  const SourceFile *file = unit.fileAt(start);
  if (!file || start.isMacroID() || !function || function->hasAttr<CUDADeviceAttr>() ||
      function->hasAttr<CUDAGlobalAttr>())
    return;
  auto next = [&](SourceLocation at) {
    return Lexer::findNextToken(at, sources, context.getLangOpts());
  };
  std::set<Patch> blanks;
  int depth = 0;
  for (auto token = next(start); token && !token->isOneOf(tok::eof, tok::hash, tok::semi);
       token = next(token->getLocation())) {
    depth += token->is(tok::l_brace);
    if (depth > 0 || token->is(tok::equal))
      blanks.insert({file->originalOffset(sources.getFileOffset(token->getLocation())),
                     token->getLength(), ""});
    if (token->is(tok::r_brace) && --depth == 0)
      return repairs.patches[file->path].merge(blanks);
  }
}

/// To nvcc, a count that it cannot use only costs the hint.
bool isInUnrollPragma(SourceLocation location, const Unit &unit) {
  if (location.isInvalid())
    return false;
  const SourceManager &sources = unit.compiler->getSourceManager();
  auto [file, offset] = sources.getDecomposedExpansionLoc(location);
  StringRef line = sources.getBufferData(file).take_front(offset).rsplit('\n').second;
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

void freeBuiltinName(SourceLocation location, const Unit &unit, Repairs &repairs) {
  const ASTContext &context = unit.context();
  SmallString<32> buffer;
  StringRef name = Lexer::getSpelling(context.getSourceManager().getSpellingLoc(location), buffer,
                                      context.getSourceManager(), context.getLangOpts());
  if (unit.fileAt(location) && name.starts_with("_") && !name.starts_with("__builtin_"))
    repairs.ordinaryNames.insert(name.str());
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
  case diag::err_cuda_extern_shared: {
    auto *variable = reinterpret_cast<NamedDecl *>(error.getRawArg(0));
    variable->addAttr(CUDASharedAttr::Create(variable->getASTContext()));
    return true;
  }
  default:
    return isInUnrollPragma(error.getLocation(), unit);
  }
}

void planRepair(const clang::Diagnostic &error, const Unit &unit, Repairs &repairs) {
  switch (error.getID()) {
  case diag::err_shared_var_init:
    repairs.leavesSharedUninitialised = true;
    break;
  case diag::err_typecheck_pointer_arith_void_type:
    for (const CharSourceRange &operand : error.getRanges())
      castToBytes(operand, unit, repairs);
    break;
  case diag::err_variable_object_no_init:
    dropInitialiser(error.getLocation(), unit, repairs);
    break;
  case diag::err_template_kw_missing:
  case diag::err_ovl_unresolvable:
    addTemplateKeyword(error.getLocation(), unit, repairs);
    break;
  case diag::err_builtin_definition:
  case diag::err_builtin_redeclare:
  case diag::note_previous_builtin_declaration:
    freeBuiltinName(error.getLocation(), unit, repairs);
    break;
  default:
    planCrossCall(error, unit, repairs);
    break;
  }
}

void restoreSharedVariables(Sema &sema) { SharedVariableRestorer(sema).TraverseAST(sema.Context); }

} // namespace cuport::frontend
