// How lowering gets the ASTs of a program's units.
#pragma once

#include <cstdint>
#include <functional>

namespace clang {
class ASTContext;
} // namespace clang

namespace cuport::lower {

struct UnitSource {
  unsigned count;
  /// Once the ASTs in memory take more than this, some are released, and parsed again if needed.
  uint64_t memoryBytes;
  /// Null once it has reported an error.
  std::function<clang::ASTContext *(unsigned unit)> parse;
  std::function<void(unsigned unit)> release;
};

} // namespace cuport::lower
