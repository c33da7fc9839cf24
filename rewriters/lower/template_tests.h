#pragma once

#include "clang/AST/Expr.h"

namespace cuport::lower {

/// Whether `condition` is a constant that follows from a template's arguments, perhaps through
/// local constants and `constexpr` calls, and from no macro or variable that a port would show.
bool testsTemplateArguments(const clang::Expr &condition, const clang::ASTContext &ast);

} // namespace cuport::lower
