// What the user's files hold that the host rewriter must deal with, found in one walk of the AST.
#pragma once

#include "rewriters/frontend/unit.h"

#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

namespace cuport::host {

/// Each list is in source order, with a template's instantiations after it.
struct Survey {
  explicit Survey(const frontend::Unit &unit);

  /// Declarations as written, so without instantiations.
  llvm::SetVector<const clang::FunctionDecl *> functions;
  /// The definitions that are no templates.
  llvm::SetVector<const clang::FunctionDecl *> kernels;
  /// `__device__`, `__constant__` and `__shared__` variables outside functions.
  llvm::SetVector<const clang::VarDecl *> variables;
  llvm::SetVector<const clang::LambdaExpr *> lambdas;
  std::vector<const clang::CUDAKernelCallExpr *> launches;
  std::vector<const clang::DeclStmt *> localDeclarations;
  /// Where device functions are referred to, by name or not.
  std::vector<std::pair<const clang::FunctionDecl *, clang::SourceLocation>> deviceFunctionUses;
  /// The same for C functions that are defined elsewhere.
  std::vector<std::pair<const clang::FunctionDecl *, clang::SourceLocation>> cFunctionUses;
  bool hasUsingDirective = false;
};

/// The template that `decl` is the pattern of, or else `decl`.
const clang::Decl *withTemplate(const clang::Decl *decl);
bool isKernel(const clang::FunctionDecl &function);
/// Whether it is `__device__` and not `__host__`.
bool isDeviceOnly(const clang::FunctionDecl &function);

} // namespace cuport::host
