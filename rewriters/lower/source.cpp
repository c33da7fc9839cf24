#include "rewriters/lower/source.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"

namespace cuport::lower {
namespace {

clang::GlobalDecl globalDeclOf(const clang::NamedDecl &decl) {
  if (const auto *constructor = dyn_cast<clang::CXXConstructorDecl>(&decl))
    return {constructor, clang::Ctor_Complete};
  if (const auto *destructor = dyn_cast<clang::CXXDestructorDecl>(&decl))
    return {destructor, clang::Dtor_Complete};
  if (const auto *function = dyn_cast<clang::FunctionDecl>(&decl))
    return function->isReferenceableKernel()
               ? clang::GlobalDecl(function, clang::KernelReferenceKind::Kernel)
               : clang::GlobalDecl(function);
  return {cast<clang::VarDecl>(&decl)};
}

} // namespace

Location locationOf(clang::SourceLocation location, const clang::SourceManager &sources) {
  clang::PresumedLoc presumed = sources.getPresumedLoc(sources.getFileLoc(location));
  if (presumed.isInvalid())
    return {};
  return {internPath(presumed.getFilename()), presumed.getLine(), presumed.getColumn()};
}

std::string symbolOf(const clang::NamedDecl &decl) {
  std::unique_ptr<clang::MangleContext> mangler(decl.getASTContext().createMangleContext());
  if (!mangler->shouldMangleDeclName(&decl))
    return decl.getNameAsString();
  std::string symbol;
  llvm::raw_string_ostream out(symbol);
  mangler->mangleName(globalDeclOf(decl), out);
  return symbol;
}

} // namespace cuport::lower
