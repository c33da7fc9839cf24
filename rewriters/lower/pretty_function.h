// `__PRETTY_FUNCTION__` in device code, which nvcc spells in its own way.
#pragma once

#include <string>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cuport::lower {

/// As in `T twice(T) [with T = float]`.
std::string prettyNameOf(const clang::FunctionDecl &function);

} // namespace cuport::lower
