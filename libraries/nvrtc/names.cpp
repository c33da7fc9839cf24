#include "libraries/nvrtc/names.h"

#include "rewriters/lower/source.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"

namespace cuport::nvrtc {
namespace {

std::string holderOf(size_t index) { return "__cuport_name_" + std::to_string(index); }

/// Null unless `expr` is the address of a kernel or a device variable.
const clang::ValueDecl *entityOf(const clang::Expr *expr) {
  expr = expr->IgnoreParenCasts();
  if (const auto *address = dyn_cast<clang::UnaryOperator>(expr);
      address && address->getOpcode() == clang::UO_AddrOf)
    expr = address->getSubExpr()->IgnoreParens();
  const auto *reference = dyn_cast<clang::DeclRefExpr>(expr);
  const clang::ValueDecl *decl = reference ? reference->getDecl() : nullptr;
  if (isa_and_nonnull<clang::VarDecl>(decl))
    return decl->hasAttr<clang::CUDADeviceAttr>() || decl->hasAttr<clang::CUDAConstantAttr>()
               ? decl
               : nullptr;
  return decl && decl->hasAttr<clang::CUDAGlobalAttr>() ? decl : nullptr;
}

} // namespace

std::string useOf(llvm::ArrayRef<std::string> expressions) {
  std::string text;
  for (auto [index, expression] : llvm::enumerate(expressions))
    text += "static auto *" + holderOf(index) + " = " + expression + ";\n";
  return text;
}

std::vector<std::string> symbolsIn(clang::ASTContext &unit, size_t count,
                                   Diagnostics &diagnostics) {
  std::vector<std::string> symbols;
  for (size_t index = 0; index < count; index++) {
    const auto *holder = unit.getTranslationUnitDecl()
                             ->lookup(&unit.Idents.get(holderOf(index)))
                             .find_first<clang::VarDecl>();
    if (const clang::ValueDecl *entity = holder ? entityOf(holder->getInit()) : nullptr)
      symbols.push_back(lower::symbolOf(*entity));
    else
      diagnostics.error({namesFile, unsigned(index + 1), 1},
                        "a name expression must be the address of a kernel or a device variable");
  }
  return symbols;
}

} // namespace cuport::nvrtc
