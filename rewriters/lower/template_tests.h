#pragma once

#include "clang/AST/Expr.h"

namespace cuport::lower {

/// Whether `condition` follows from a template's arguments, perhaps through
/// local constants and `constexpr` calls, and from no macro or variable that a port would show.
bool followsFromTemplateArguments(const clang::Expr &condition);

} // namespace cuport::lower
