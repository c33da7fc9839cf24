#include "rewriters/opencl/nesting.h"

#include "common/lexer.h"

namespace cuport::opencl {
namespace {

/// Clang takes 256 of each kind, and a driver's macros may add some.
constexpr int deepestBrackets = 250;

} // namespace

void checkNesting(const device::Program &program, Diagnostics &diagnostics) {
  constexpr llvm::StringRef opening = "([{", closing = ")]}";
  int depths[opening.size()] = {};
  for (const RawToken &token : rawTokensOf(program.source)) {
    if (size_t kind = closing.find(token.text[0]); kind < closing.size())
      depths[kind]--;
    size_t kind = opening.find(token.text[0]);
    if (kind >= opening.size() || ++depths[kind] <= deepestBrackets)
      continue;
    size_t line = llvm::StringRef(program.source).take_front(token.offset).count('\n');
    while (line > 0 && !program.origins[line])
      line--;
    return diagnostics.unsupported(program.origins[line],
                                   "code nested more than " + llvm::Twine(deepestBrackets) +
                                       " brackets deep",
                                   "move the inner part into a function");
  }
}

} // namespace cuport::opencl
