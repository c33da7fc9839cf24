// IR expressions as OpenCL C, with only the casts and parentheses that the meaning needs.
#pragma once

#include "rewriters/ir/ir.h"

namespace cuport::opencl {

/// For a statement, a subscript or a `case`: any type with the right value will do.
std::string print(const ir::Expr &expr);
std::string printCondition(const ir::Expr &expr);
/// For a position where C converts to the type of `expr` by itself, as in `return`.
std::string printConverted(const ir::Expr &expr);
/// For what follows `=` in a declaration.
std::string printInitializer(const ir::Expr &expr);
/// With its exact type, and safe to put in any position.
std::string printMacroBody(const ir::Expr &expr);

} // namespace cuport::opencl
