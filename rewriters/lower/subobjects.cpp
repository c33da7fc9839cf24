// Where the bases of an object lie, and which of them overrides a virtual function.
#include "rewriters/lower/context.h"

#include "clang/AST/RecordLayout.h"

namespace cuport::lower {

using clang::CXXMethodDecl;
using clang::CXXRecordDecl;

namespace {

void visitPaths(std::vector<Subobject> path,
                llvm::function_ref<void(llvm::ArrayRef<Subobject>)> visit) {
  Subobject last = path.back();
  if (!last.type->isDynamicClass())
    return;
  visit(path);
  path.emplace_back();
  for (const clang::CXXBaseSpecifier &base : last.type->bases()) {
    if (base.isVirtual())
      continue;
    path.back() = last.part(*base.getType()->getAsCXXRecordDecl());
    visitPaths(path, visit);
  }
}

} // namespace

Subobject Subobject::part(const CXXRecordDecl &base) const {
  const clang::ASTContext &ast = type->getASTContext();
  if (declaresSameEntity(&base, type))
    return *this;
  if (isVirtualBase(base))
    return {whole, &base, ast.getASTRecordLayout(whole).getVBaseClassOffset(&base).getQuantity()};
  return {whole, &base,
          offset + ast.getASTRecordLayout(type).getBaseClassOffset(&base).getQuantity()};
}

bool Subobject::isVirtualBase(const CXXRecordDecl &base) const {
  return llvm::any_of(type->vbases(), [&](const clang::CXXBaseSpecifier &specifier) {
    return declaresSameEntity(specifier.getType()->getAsCXXRecordDecl(), &base);
  });
}

void forEachDynamicPart(const Subobject &object,
                        llvm::function_ref<void(llvm::ArrayRef<Subobject>)> visit) {
  visitPaths({object}, visit);
  for (const clang::CXXBaseSpecifier &base : object.type->vbases())
    visitPaths({object.part(*base.getType()->getAsCXXRecordDecl())}, visit);
}

std::pair<const CXXMethodDecl *, Subobject> finalOverrider(const Subobject &object,
                                                           llvm::ArrayRef<Subobject> path,
                                                           const CXXMethodDecl &method) {
  std::pair<const CXXMethodDecl *, Subobject> best = {&method, path.back()};
  forEachDynamicPart(object, [&](llvm::ArrayRef<Subobject> other) {
    const Subobject &part = other.back();
    bool contains = llvm::is_contained(path, part) || part.isVirtualBase(*path.front().type);
    if (contains && part.type->isDerivedFrom(best.second.type))
      if (const CXXMethodDecl *overrider = method.getCorrespondingMethodDeclaredInClass(part.type))
        best = {overrider, part};
  });
  return best;
}

} // namespace cuport::lower
