// Splits the text of inline PTX into instructions.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace cuport::ptx {

/// `@guard opcode operands;`. A declaration is one too: `.reg.u32 a, b`.
struct Instruction {
  /// The predicate, with any `!`.
  std::string guard;
  /// With its modifiers and types: `mul.lo.u32`.
  std::string opcode;
  /// Without spaces. A `{vector}` or an `[address]` is one operand.
  std::vector<std::string> operands;
};

/// Drops comments and the braces of scopes. Malformed text gives opcodes that nothing knows.
std::vector<Instruction> parse(llvm::StringRef text);

} // namespace cuport::ptx
