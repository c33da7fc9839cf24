// nvcc reads the body of a template only when it is instantiated; Clang reads it at once.
#pragma once

#include "rewriters/frontend/leniency.h"
#include "rewriters/ir/diagnostics.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace clang {
class FunctionDecl;
class Token;
} // namespace clang

namespace cuport::frontend {

/// Holds back the errors in the bodies of templates, until it is known which ones are used.
class TemplateErrors {
public:
  /// The template whose body, as written, `error` is in. Null for any other error.
  static const clang::FunctionDecl *ownerOf(const clang::Diagnostic &error, const Unit &unit);

  std::vector<Diagnostic> &in(const clang::FunctionDecl &owner) { return held[&owner]; }
  void noteInstantiation(const clang::FunctionDecl &function);

  /// Adds to `errors` those of the templates that are used. Returns the lines of their bodies,
  /// which may be free of errors once the rest of the file is known.
  std::map<Line, Line> release(std::vector<Diagnostic> &errors);

private:
  llvm::MapVector<const clang::FunctionDecl *, std::vector<Diagnostic>> held;
  llvm::DenseSet<const clang::FunctionDecl *> used;
};

/// Has Clang put off the templates in `Repairs::lateTemplates`. It must see each token.
void delayTemplateAt(const clang::Token &token, const Unit &unit, const Repairs &repairs);

} // namespace cuport::frontend
