// What keeps the device's and the host's reading of a file together.
#include "rewriters/frontend/sides.h"

#include "rewriters/frontend/unit.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Cuda.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"

namespace cuport::frontend {
namespace {

using namespace clang;
using Target = CUDAFunctionTarget;

struct LambdaNumberer : DynamicRecursiveASTVisitor {
  explicit LambdaNumberer(const Unit &unit) : unit(unit) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(Decl *decl) override {
    bool isUsers = decl && (isa<TranslationUnitDecl>(decl) || unit.fileAt(decl->getLocation()));
    return !isUsers || DynamicRecursiveASTVisitor::TraverseDecl(decl);
  }

  bool VisitLambdaExpr(LambdaExpr *lambda) override {
    CXXRecordDecl *closure = lambda->getLambdaClass();
    const auto *device = lambda->getCallOperator()->getAttr<CUDADeviceAttr>();
    CXXRecordDecl::LambdaNumbering numbering = closure->getLambdaNumbering();
    if (device && !device->isImplicit() && numbering.ManglingNumber < firstNumber) {
      numbering.ManglingNumber = firstNumber + counts[closure->getDeclContext()]++;
      closure->setLambdaNumbering(numbering);
    }
    return true;
  }

  /// Above any that Clang gives.
  static constexpr unsigned firstNumber = 1 << 20;
  const Unit &unit;
  llvm::DenseMap<const DeclContext *, unsigned> counts;
};

} // namespace

void planCrossCall(const clang::Diagnostic &message, const Unit &unit, Repairs &repairs) {
  bool isNote = message.getID() == diag::note_ovl_candidate_bad_target;
  if (!isNote && message.getID() != diag::err_ref_bad_target)
    return;
  auto callee = Target(message.getRawArg(isNote ? 3 : 0));
  auto caller = Target(message.getRawArg(isNote ? 4 : 3));
  bool isOtherSides = unit.context().getLangOpts().CUDAIsDevice
                          ? caller == Target::Host && callee == Target::Device
                          : caller != Target::Host && callee == Target::Host;
  SourceLocation declared =
      isNote ? message.getLocation()
             : reinterpret_cast<NamedDecl *>(message.getRawArg(2))->getLocation();
  bool isNoCall = unit.compiler->getSema().isUnevaluatedContext() && callee != Target::Global;
  if (isNoCall || (isOtherSides && unit.consultsArchitecture))
    repairs.onBothSides.insert(lineOf(declared, message.getSourceManager()));
}

void planAmbiguousCall(const clang::Diagnostic &error, const Unit &unit, Repairs &repairs) {
  if (!unit.context().getLangOpts().CUDAIsDevice || !unit.consultsArchitecture ||
      unit.compiler->getSema().CUDA().CurrentTarget() != Target::Host)
    return;
  if (error.getArgKind(0) == DiagnosticsEngine::ak_declarationname)
    repairs.namesOnBothSides.insert(
        DeclarationName::getFromOpaqueInteger(error.getRawArg(0)).getAsString());
  else if (error.getArgKind(0) == DiagnosticsEngine::ak_std_string)
    repairs.namesOnBothSides.insert("operator" + error.getArgStdStr(0));
}

void numberDeviceLambdas(const Unit &unit) { LambdaNumberer(unit).TraverseAST(unit.context()); }

} // namespace cuport::frontend
