// Checks that the IR keeps the rules of ir.h, and shows it.
#pragma once

#include "rewriters/ir/ir.h"

namespace cuport::ir {

/// What the passes so far have promised. Each stage includes those before it.
enum class Stage : uint8_t {
  Lowered,
  /// No `Sequence` is left.
  Flat,
  /// Every pointer has a space.
  Spaced,
  /// No pointer is tagged.
  Untagged,
  /// Functions use only their own variables, and read-only tables.
  Closed,
};

/// Stops with an internal error, which names `pass`, if a rule is broken.
void verify(const Module &module, Stage stage, llvm::StringRef pass);

/// Writes each function as a tree, with the type of every expression.
void dump(const Module &module, llvm::raw_ostream &out);

} // namespace cuport::ir
