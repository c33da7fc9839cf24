// A launch evaluates its sizes before its arguments, and a call of a launcher in any order.
#include "rewriters/host/steps.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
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

/// What evaluating some expressions may do. It reads the user's functions, and judges others by
/// their signatures.
class Effects : ConstDynamicRecursiveASTVisitor {
public:
  Effects(const CallExpr &call, const frontend::Unit &unit) : unit(unit) {
    for (const Expr *argument : call.arguments()) {
      varies |= !argument->isEvaluatable(unit.context());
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

  bool VisitCallExpr(const CallExpr *call) override {
    const FunctionDecl *callee = call->getDirectCallee();
    const FunctionDecl *defined = callee ? callee->getDefinition() : nullptr;
    const auto *method = dyn_cast_or_null<CXXMethodDecl>(callee);
    if (defined && !unit.isInLibrary(defined->getLocation()) &&
        unit.fileAt(defined->getLocation()) && !(method && method->isVirtual())) {
      llvm::SaveAndRestore inner(isInCallee, true);
      return !seen.insert(defined).second || TraverseStmt(defined->getBody());
    }
    if (callee && (callee->getBuiltinID() || callee->hasAttr<ConstAttr>()))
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
      if (place->isLValue() && !place->getType().isConstQualified())
        write(*place);
    }
    return true;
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
