// A `__managed__` variable lives in memory that kernels see at the same address, so host code asks
// the shim for it at each use, as under nvcc. The declaration keeps its name and its first value.
#include "rewriters/host/steps.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

namespace cuport::host {
namespace {

using namespace clang;

bool isManaged(const ValueDecl &decl) {
  return llvm::any_of(decl.specific_attrs<AnnotateAttr>(),
                      [](const AnnotateAttr *note) { return note->getAnnotation() == "managed"; });
}

struct ManagedUses : ConstDynamicRecursiveASTVisitor {
  explicit ManagedUses(Editor &editor) : editor(editor) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(const Decl *decl) override {
    const frontend::Unit &unit = editor.tokens.unit;
    const auto *function = dyn_cast_or_null<FunctionDecl>(decl);
    const auto *variable = dyn_cast_or_null<VarDecl>(decl);
    bool isHosts = decl && (isa<TranslationUnitDecl>(decl) || unit.fileAt(decl->getLocation())) &&
                   !(function && (isKernel(*function) || isDeviceOnly(*function))) &&
                   !(variable && variable->isFileVarDecl() && variable->hasAttr<CUDADeviceAttr>());
    return !isHosts || ConstDynamicRecursiveASTVisitor::TraverseDecl(decl);
  }

  bool VisitDeclRefExpr(const DeclRefExpr *use) override {
    if (!isManaged(*use->getDecl()) || use->isNonOdrUse() == NOUR_Unevaluated)
      return true;
    TokenRange range = editor.tokens.rangeOf(use->getSourceRange());
    if (done.insert(range.first).second)
      editor.rename(range,
                    shimFunction("managed", editor.tokens) + "(" + editor.tokens.print(range) + ")",
                    "__managed__");
    return true;
  }

  Editor &editor;
  std::set<size_t> done;
};

} // namespace

void redirectManagedVariables(const Survey &survey, Editor &editor) {
  if (llvm::any_of(survey.variables, [](const VarDecl *one) { return isManaged(*one); }))
    ManagedUses(editor).TraverseAST(editor.tokens.unit.context());
}

} // namespace cuport::host
