// Decides which lines of two texts stand side by side.
#pragma once

#include "explain/explanation.h"

namespace cuport::explain {

/// The lines from `first` to `last`, both included.
struct Lines {
  unsigned first, last;

  bool contains(unsigned line) const { return first <= line && line <= last; }
};

/// A line of CUDA, and a line of the port that came from it.
using Anchor = std::pair<unsigned, unsigned>;

/// The share of two lines' tokens that they have in common, from 0 to 1.
double similarity(Tokens a, Tokens b);

/// Every line of both ranges, in order. As many of the sorted `anchors` as can share a row do, and
/// lines between them do if they look alike.
std::vector<Row> align(const Text &cuda, Lines left, const Text &port, Lines right,
                       llvm::ArrayRef<Anchor> anchors);

} // namespace cuport::explain
