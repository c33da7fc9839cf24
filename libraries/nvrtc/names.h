// The symbols that name expressions, such as `scale<float>` or `&table`, stand for.
#pragma once

#include "rewriters/ir/diagnostics.h"

#include "llvm/ADT/ArrayRef.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace cuport::nvrtc {

/// What diagnostics call the text of `useOf`, in which each expression has a line.
constexpr const char *namesFile = "<name expressions>";

/// Declarations to put after the source. They instantiate the templates that `expressions` name.
std::string useOf(llvm::ArrayRef<std::string> expressions);

/// The symbol for each expression, from a unit that ends with `useOf`.
std::vector<std::string> symbolsIn(clang::ASTContext &unit, size_t count, Diagnostics &diagnostics);

} // namespace cuport::nvrtc
