// What the user's files hold that the host rewriter must deal with, found in one walk of the AST.
#include "rewriters/host/survey.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

namespace cuport::host {
namespace {

using namespace clang;

template <class Attribute> bool hasWritten(const Decl &decl) {
  return llvm::any_of(decl.specific_attrs<Attribute>(),
                      [](const Attr *attribute) { return !attribute->isImplicit(); });
}

struct Walk : ConstDynamicRecursiveASTVisitor {
  Walk(const frontend::Unit &unit, Survey &survey) : unit(unit), survey(survey) {
    ShouldVisitTemplateInstantiations = ShouldVisitImplicitCode = true;
  }

  bool TraverseDecl(const Decl *decl) override {
    bool isUsers = decl && (isa<TranslationUnitDecl>(decl) || unit.fileAt(decl->getLocation()));
    if (isUsers && unit.isInLibrary(decl->getLocation()))
      if (const auto *function = dyn_cast<FunctionDecl>(decl))
        return traverseLibrarys(*function);
    return !isUsers || ConstDynamicRecursiveASTVisitor::TraverseDecl(decl);
  }

  /// The host's compiler never emits a library's device functions, so they can stay.
  bool traverseLibrarys(const FunctionDecl &function) {
    if (isKernel(function))
      return VisitFunctionDecl(&function);
    if (function.doesThisDeclarationHaveABody() && !function.isTemplateInstantiation())
      findLaunches(function.getBody());
    return true;
  }

  void findLaunches(const Stmt *stmt) {
    if (const auto *launch = dyn_cast_or_null<CUDAKernelCallExpr>(stmt))
      survey.launches.push_back(launch);
    else if (stmt)
      for (const Stmt *child : stmt->children())
        findLaunches(child);
  }

  bool VisitFunctionDecl(const FunctionDecl *function) override {
    if (function->isImplicit() || isLambdaCallOperator(function) ||
        function->isLateTemplateParsed())
      return true;
    bool isInstantiated = function->isTemplateInstantiation() ||
                          function->getInstantiatedFromMemberFunction() != nullptr;
    if (const FunctionTemplateDecl *generic = function->getDescribedFunctionTemplate())
      isInstantiated = generic->getInstantiatedFromMemberTemplate() != nullptr;
    if (!isInstantiated || function->getTemplateSpecializationKind() == TSK_ExplicitSpecialization)
      survey.functions.insert(function);
    if (isKernel(*function) && function->doesThisDeclarationHaveABody() && !function->isTemplated())
      survey.kernels.insert(function);
    return true;
  }

  bool VisitVarDecl(const VarDecl *variable) override {
    if (variable->isFileVarDecl() && !variable->isTemplated() &&
        !unit.isInLibrary(variable->getLocation()) &&
        (hasWritten<CUDADeviceAttr>(*variable) || hasWritten<CUDAConstantAttr>(*variable) ||
         variable->hasAttr<CUDASharedAttr>() ||
         variable->getType()->isCUDADeviceBuiltinTextureType() ||
         variable->getType()->isCUDADeviceBuiltinSurfaceType()))
      survey.variables.insert(variable);
    return true;
  }

  bool VisitLambdaExpr(const LambdaExpr *lambda) override {
    survey.lambdas.insert(lambda);
    return true;
  }
  bool VisitCUDAKernelCallExpr(const CUDAKernelCallExpr *launch) override {
    survey.launches.push_back(launch);
    return true;
  }
  bool VisitDeclStmt(const DeclStmt *statement) override {
    survey.localDeclarations.push_back(statement);
    return true;
  }
  bool VisitUsingDirectiveDecl(const UsingDirectiveDecl *) override {
    survey.hasUsingDirective = true;
    return true;
  }
  bool VisitDeclRefExpr(const DeclRefExpr *use) override {
    return noteUse(use->getDecl(), use->getLocation());
  }
  bool VisitMemberExpr(const MemberExpr *use) override {
    return noteUse(use->getMemberDecl(), use->getMemberLoc());
  }

  bool noteUse(const ValueDecl *used, SourceLocation location) {
    const auto *function = dyn_cast<FunctionDecl>(used);
    if (function && isDeviceOnly(*function) && unit.fileAt(function->getLocation()) &&
        unit.fileAt(location))
      survey.deviceFunctionUses.emplace_back(function, location);
    if (function && function->isExternC() && !function->isDefined() && unit.fileAt(location))
      survey.cFunctionUses.emplace_back(function, location);
    return true;
  }

  const frontend::Unit &unit;
  Survey &survey;
};

} // namespace

Survey::Survey(const frontend::Unit &unit) { Walk(unit, *this).TraverseAST(unit.context()); }

const Decl *withTemplate(const Decl *decl) {
  const TemplateDecl *generic = decl->getDescribedTemplate();
  return generic ? generic : decl;
}

bool isKernel(const FunctionDecl &function) { return function.hasAttr<CUDAGlobalAttr>(); }

bool isDeviceOnly(const FunctionDecl &function) {
  return hasWritten<CUDADeviceAttr>(function) && !hasWritten<CUDAHostAttr>(function);
}

} // namespace cuport::host
