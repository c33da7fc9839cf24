// Finds how host code uses kernels: which launches a launcher can take over, and what needs a stub.
#include "rewriters/host/steps.h"
#include "rewriters/lower/source.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"

namespace cuport::host {
namespace {

using namespace clang;

std::vector<std::string> spellForLauncher(const FunctionDecl &kernel) {
  std::vector<std::string> words;
  for (const TemplateArgument &argument : kernel.getTemplateSpecializationArgs()->asArray()) {
    if (argument.getKind() == TemplateArgument::Type && argument.getAsType()->isBuiltinType())
      words.push_back(spell(argument.getAsType(), kernel.getASTContext()));
    else if (argument.getKind() == TemplateArgument::Integral &&
             argument.getIntegralType()->isIntegerType() &&
             argument.getAsIntegral().isRepresentableByInt64())
      words.push_back(std::to_string(argument.getAsIntegral().getExtValue()));
    else
      return {};
  }
  return words;
}

/// Launchers tell numbers apart by size and by whether they are integers. "" matches anything.
std::string targetOf(QualType type, const ASTContext &context) {
  if (!type->isPointerType() || !type->getPointeeType()->isArithmeticType())
    return "";
  return (type->getPointeeType()->isFloatingType() ? "f" : "i") +
         std::to_string(context.getTypeSize(type->getPointeeType()));
}

/// Whether `cuport::Buffer` or `cuport::Value` takes the argument, and gives the same bytes.
bool passesPlainly(const Expr &argument, QualType parameter, const ASTContext &context) {
  const Expr *written = argument.IgnoreUnlessSpelledInSource();
  QualType given = written->getType();
  if (argument.isDefaultArgument() || parameter->isReferenceType() || isa<InitListExpr>(written))
    return false;
  if (parameter->isRecordType())
    return context.hasSameUnqualifiedType(given, parameter) &&
           parameter.isTriviallyCopyableType(context);
  // OpenCL's parameter is a byte, to which other values would convert in another way.
  if (const auto *number = dyn_cast<IntegerLiteral>(written); parameter->isBooleanType())
    return given->isBooleanType() || (number && number->getValue().ule(1));
  if (!parameter->isPointerType())
    return (parameter->isArithmeticType() || parameter->isEnumeralType()) &&
           context.getTypeSize(parameter) <= 64 &&
           (given->isArithmeticType() || given->isEnumeralType());
  QualType target = parameter->getPointeeType();
  if (given->isNullPtrType() || given->isIntegerType())
    return true;
  if (!given->isPointerType() && !given->isArrayType())
    return false;
  QualType own(given->getPointeeOrArrayElementType(), 0);
  const CXXRecordDecl *record = target->getAsCXXRecordDecl();
  // A kernel's pointer is not const if its target has mutable members.
  return !target->isFunctionType() &&
         !(record && record->hasDefinition() && record->hasMutableFields()) &&
         (target->isVoidType() || context.hasSameUnqualifiedType(own, target));
}

bool isPlain(const CUDAKernelCallExpr &launch, const FunctionDecl &kernel,
             const frontend::Unit &unit) {
  const ASTContext &context = unit.context();
  if (dependsOnOrder(launch, unit) || launch.getNumArgs() != kernel.getNumParams())
    return false;
  return llvm::all_of(llvm::zip(launch.arguments(), kernel.parameters()), [&](auto pair) {
    return passesPlainly(*std::get<0>(pair), std::get<1>(pair)->getType(), context);
  });
}

/// Looks at the code that stays on the host.
struct HostWalk : ConstDynamicRecursiveASTVisitor {
  HostWalk(const Tokens &tokens, Facts &facts) : tokens(tokens), facts(facts) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(const Decl *decl) override {
    if (!decl ||
        (!isa<TranslationUnitDecl>(decl) && (!tokens.unit.fileAt(decl->getLocation()) ||
                                             tokens.unit.isInLibrary(decl->getLocation()))))
      return true;
    const auto *function = dyn_cast<FunctionDecl>(decl);
    if (function && function->doesThisDeclarationHaveABody() &&
        (isKernel(*function) || (isDeviceOnly(*function) && !needsBody(*function))))
      lostBodies.insert(function->getBody());
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(decl);
  }

  bool dataTraverseStmtPre(const Stmt *stmt) override { return !lostBodies.contains(stmt); }

  bool VisitCUDAKernelCallExpr(const CUDAKernelCallExpr *launch) override {
    callees.insert(launch->getCallee()->IgnoreImpCasts());
    callees.insert(launch->getConfig()->getCallee()->IgnoreImpCasts());
    return true;
  }
  bool VisitDeclRefExpr(const DeclRefExpr *use) override {
    return callees.contains(use) || note(use->getDecl());
  }
  bool VisitOverloadExpr(const OverloadExpr *use) override {
    return callees.contains(use) ||
           llvm::all_of(use->decls(), [&](auto *one) { return note(one); });
  }
  bool VisitUsingDecl(const UsingDecl *use) override {
    return llvm::all_of(use->shadows(), [&](auto *one) { return note(one); });
  }
  bool VisitTagTypeLoc(TagTypeLoc use) override { return note(use.getDecl()); }

  bool note(const NamedDecl *used) {
    used = used->getUnderlyingDecl();
    if (const FunctionDecl *function = used->getAsFunction(); function && isKernel(*function))
      facts.stubs.insert(function->getNameAsString());
    // The C library's functions are declared again there, for the device.
    StringRef file = tokens.sources.getFilename(tokens.sources.getFileLoc(used->getLocation()));
    facts.needsCudaHeaders |= file.contains("/cuport/device/") && !isInCLibrary(*used);
    return true;
  }

  bool isInCLibrary(const NamedDecl &decl) const {
    return llvm::any_of(decl.getDeclContext()->getRedeclContext()->lookup(decl.getDeclName()),
                        [](const NamedDecl *other) {
                          const auto *function = dyn_cast<FunctionDecl>(other);
                          return function && function->isExternC() && !isDeviceOnly(*function);
                        });
  }

  const Tokens &tokens;
  Facts &facts;
  llvm::DenseSet<const Stmt *> callees, lostBodies;
};

size_t offsetInMainFile(SourceLocation location, const SourceManager &sources) {
  for (location = sources.getExpansionLoc(location);
       location.isValid() && !sources.isWrittenInMainFile(location);)
    location = sources.getIncludeLoc(sources.getFileID(location));
  return location.isValid() ? sources.getFileOffset(location) : 0;
}

template <class Name> void describeName(const Name &name, LaunchFacts &launch) {
  launch.family = name.getNameInfo().getAsString();
  launch.isQualified = bool(name.getQualifier());
  launch.written = name.getNumTemplateArgs();
  launch.writesValue = llvm::any_of(name.template_arguments(), [](const TemplateArgumentLoc &one) {
    return one.getArgument().getKind() != TemplateArgument::Type;
  });
}

void addLaunch(const CUDAKernelCallExpr &call, const Tokens &tokens, Facts &facts) {
  size_t open = tokens.indexOf(call.getConfig()->getBeginLoc());
  LaunchFacts launch;
  launch.place = placeOfLaunch(open, tokens);
  launch.isInMacro =
      tokens.location(open).isMacroID() || call.getCallee()->getBeginLoc().isMacroID();
  const Expr *callee = call.getCallee()->IgnoreImpCasts();
  const FunctionDecl *kernel = call.getDirectCallee();
  if (const auto *name = dyn_cast<DeclRefExpr>(callee); name && kernel) {
    describeName(*name, launch);
    launch.isPlain = call.isInstantiationDependent() || isPlain(call, *kernel, tokens.unit);
    if (!kernel->isTemplated() && !call.isInstantiationDependent())
      launch.symbol = lower::symbolOf(*kernel);
  } else if (const auto *names = dyn_cast<UnresolvedLookupExpr>(callee)) {
    describeName(*names, launch);
    launch.isPlain = true;
  }
  // The sizes end just before the arguments start.
  launch.isPlain &= tokens.is(tokens.indexOf(call.getConfig()->getEndLoc()) + 1, tok::l_paren) &&
                    !launch.place.first.empty();
  facts.launches.push_back(std::move(launch));
  facts.firstLaunch = std::min(
      facts.firstLaunch,
      tokens.unit.mainFile->originalOffset(offsetInMainFile(call.getBeginLoc(), tokens.sources)));
}

} // namespace

Place placeOfLaunch(size_t open, const Tokens &tokens) {
  std::optional<Span> span = tokens.spanBeside(open, {open, open});
  return span ? Place(span->file->path, span->begin) : Place();
}

void findKernelUses(const Survey &survey, const Tokens &tokens, Facts &facts) {
  const ASTContext &context = tokens.unit.context();
  for (const FunctionDecl *kernel : survey.kernels) {
    if (tokens.unit.isInLibrary(kernel->getLocation()))
      continue;
    const FunctionTemplateDecl *generic = kernel->getPrimaryTemplate();
    KernelFacts &one = facts.kernels.emplace_back();
    one = {lower::symbolOf(*kernel),
           kernel->getNameAsString(),
           kernel->isExternallyVisible(),
           lower::locationOf(generic ? generic->getCanonicalDecl()->getLocation()
                                     : kernel->getLocation(),
                             tokens.sources),
           generic != nullptr,
           generic ? spellForLauncher(*kernel) : std::vector<std::string>(),
           {}};
    for (const ParmVarDecl *parameter : kernel->parameters())
      one.targets.push_back(targetOf(parameter->getType(), context));
    if (isTemplateExplicitInstantiationOrSpecialization(kernel->getTemplateSpecializationKind()) &&
        kernel->getTemplateSpecializationKind() != TSK_ExplicitSpecialization)
      facts.stubs.insert(one.family);
  }
  for (const FunctionDecl *function : survey.functions)
    if (isKernel(*function) && (function->getFriendObjectKind() || !canRemove(*function, tokens)))
      facts.stubs.insert(function->getNameAsString());

  llvm::DenseSet<size_t> known;
  for (const CUDAKernelCallExpr *call : survey.launches) {
    known.insert(tokens.indexOf(call->getConfig()->getBeginLoc()));
    if (!tokens.unit.isInLibrary(call->getBeginLoc()))
      addLaunch(*call, tokens, facts);
  }
  // Clang drops a launch that has an error, and nothing tells which kernel it names.
  for (size_t open = 0; open < tokens.size(); open++)
    if (tokens.is(open, tok::lesslessless) && !known.contains(open) &&
        !tokens.unit.isInLibrary(tokens.location(open)))
      for (const FunctionDecl *function : survey.functions)
        if (isKernel(*function))
          facts.stubs.insert(function->getNameAsString());
  HostWalk(tokens, facts).TraverseAST(context);
}

} // namespace cuport::host
