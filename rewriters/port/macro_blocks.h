// A macro under `#if` can be shared if its conditionals come along, and ask about nothing outside.
#pragma once

#include "rewriters/port/text.h"

namespace cuport::port {

/// Lines that only define macros.
struct MacroBlock {
  Extent extent;
  /// The names that its conditions ask about, and those that it may define.
  std::set<std::string> asked, defined;
};

/// The block around `place`, from the first line that its conditions depend on.
std::optional<MacroBlock> macroBlockAround(const host::Place &place,
                                           const Translation &translation);

/// Lines for the start of the block, which fail the build if host code sets what it asks about.
std::string guardFor(const MacroBlock &block);

} // namespace cuport::port
