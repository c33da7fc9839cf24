// The preprocessor lines of a file as it is written, in the branches that are not taken too.
#pragma once

#include "common/lexer.h"

#include <string>

namespace cuport::host {

struct Directive {
  /// From its `#` to the end of its last token.
  size_t begin, end;
  /// Those after the `#`.
  std::vector<RawToken> tokens;
  /// How many braces and conditionals are open around it. An include guard does not count.
  int braces, conditionals;
  bool isGuard = false;

  llvm::StringRef word(size_t index) const {
    return index < tokens.size() ? tokens[index].text : "";
  }
};

/// From an `#if` to its `#endif`.
struct Conditional {
  size_t begin, end;
  /// The names that its conditions ask about.
  std::vector<llvm::StringRef> names;
};

struct Directives {
  explicit Directives(llvm::StringRef text);

  std::vector<Directive> lines;
  /// Without an include guard.
  std::vector<Conditional> conditionals;
  /// The tokens outside all directives.
  std::vector<RawToken> code;
};

} // namespace cuport::host
