// A launch evaluates its sizes before its arguments, and a call of a launcher in any order.
#include "rewriters/host/steps.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/Builtins.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cuport::host {
namespace {

using namespace clang;

/// Such as `data` or `operator[]`, which only differs from its `const` twin in what it returns.
bool hasConstForm(const CXXMethodDecl &method) {
  return llvm::any_of(method.getParent()->lookup(method.getDeclName()), [](const NamedDecl *one) {
    const auto *twin = dyn_cast_or_null<CXXMethodDecl>(one->getAsFunction());
    return twin && twin->isConst();
  });
}

/// Such as `ceil`, or `sqrt`, which writes nothing but `errno`.
bool onlyComputes(const FunctionDecl &function) {
  const unsigned builtin = function.getBuiltinID();
  return function.hasAttr<ConstAttr>() ||
         (builtin &&
          function.getASTContext().BuiltinInfo.isConstWithoutErrnoAndExceptions(builtin));
}

/// What evaluating some expressions may do. It reads the user's functions, and judges others by
/// their signatures.
class Effects : ConstDynamicRecursiveASTVisitor {
public:
  Effects(const CallExpr &call, const frontend::Unit &unit) : unit(unit) {
    ShouldVisitImplicitCode = true; // Default arguments have effects too.
    for (const Expr *argument : call.arguments()) {
      varies |= !argument->isEvaluatable(unit.context());
      writes |= argument->HasSideEffects(unit.context(), /*IncludePossibleEffects=*/false);
      TraverseStmt(argument);
    }
  }

  bool mayChange(const Effects &other) const {
    return (writes && other.varies) || (callsUnknown && (other.callsUnknown || other.readsGlobals));
  }

private:
  bool VisitBinaryOperator(const BinaryOperator *operation) override {
    return !operation->isAssignmentOp() || write(*operation->getLHS());
  }
  bool VisitUnaryOperator(const UnaryOperator *operation) override {
    return !operation->isIncrementDecrementOp() || write(*operation->getSubExpr());
  }
  bool VisitDeclRefExpr(const DeclRefExpr *use) override {
    const auto *variable = dyn_cast<VarDecl>(use->getDecl());
    readsGlobals |= variable && variable->hasGlobalStorage() && !use->getType().isConstQualified();
    return true;
  }

  bool VisitAtomicExpr(const AtomicExpr *operation) override { return write(*operation); }

  bool VisitCXXConstructExpr(const CXXConstructExpr *made) override {
    const CXXConstructorDecl *callee = made->getConstructor();
    const FunctionDecl *defined = callee->getDefinition();
    callsUnknown |= !defined && !callee->isTrivial();
    return !isUsers(defined) || read(*defined);
  }

  bool VisitCallExpr(const CallExpr *call) override {
    const FunctionDecl *callee = call->getDirectCallee();
    const FunctionDecl *defined = callee ? callee->getDefinition() : nullptr;
    const auto *method = dyn_cast_or_null<CXXMethodDecl>(callee);
    if (isUsers(defined) && !(method && method->isVirtual()))
      return read(*defined);
    if (callee && onlyComputes(*callee))
      return true;
    callsUnknown |=
        !defined || callee->getOverloadedOperator() == OO_Call || (method && method->isVirtual());
    if (method && method->isInstance()) {
      const auto *member = dyn_cast<CXXMemberCallExpr>(call);
      return hasConstForm(*method) ||
             write(member ? *member->getImplicitObjectArgument() : *call->getArg(0));
    }
    for (const Expr *argument : call->arguments()) {
      const auto *address = dyn_cast<UnaryOperator>(argument->IgnoreParenCasts());
      const Expr *place = address && address->getOpcode() == UO_AddrOf && !defined
                              ? address->getSubExpr()
                              : argument;
      const QualType target = !defined ? place->getType()->getPointeeType() : QualType();
      if ((place->isLValue() && !place->getType().isConstQualified()) ||
          (!target.isNull() && !target.isConstQualified()))
        write(*place);
    }
    return true;
  }

  bool isUsers(const FunctionDecl *defined) const {
    return defined && !unit.isInLibrary(defined->getLocation()) &&
           unit.fileAt(defined->getLocation());
  }

  bool read(const FunctionDecl &defined) {
    if (!seen.insert(&defined).second)
      return true;
    llvm::SaveAndRestore inner(isInCallee, true);
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(&defined))
      for (const CXXCtorInitializer *member : constructor->inits())
        TraverseStmt(member->getInit());
    return TraverseStmt(defined.getBody());
  }

  bool write(const Expr &place) {
    const Expr *whole = place.IgnoreParenImpCasts();
    while (isa<MemberExpr>(whole) && !cast<MemberExpr>(whole)->isArrow())
      whole = cast<MemberExpr>(whole)->getBase()->IgnoreParenImpCasts();
    const auto *name = dyn_cast<DeclRefExpr>(whole);
    const auto *variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
    writes |= !isInCallee || !variable || !variable->hasLocalStorage() ||
              variable->getType()->isReferenceType() || name->refersToEnclosingVariableOrCapture();
    return true;
  }

  const frontend::Unit &unit;
  llvm::DenseSet<const FunctionDecl *> seen;
  bool isInCallee = false;
  bool varies = false, writes = false, callsUnknown = false, readsGlobals = false;
};

} // namespace

bool dependsOnOrder(const CUDAKernelCallExpr &launch, const frontend::Unit &unit) {
  const Effects sizes(*launch.getConfig(), unit), arguments(launch, unit);
  return sizes.mayChange(arguments) || arguments.mayChange(sizes);
}

} // namespace cuport::host
