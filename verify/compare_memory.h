// Compares one allocation after one launch, value by value.
#pragma once

#include "verify/compare.h"

namespace cuport::verify {

/// An allocation as one run saw it.
struct Observation {
  const Record *record;
  const AddressMap *memory;
  const Snapshot *snapshot;
};

/// What the values behind one parameter came to.
struct Comparison {
  std::string parameter;
  /// The first value that differs, and how many do.
  std::optional<Finding> difference;
  /// Empty, or why some values cannot be compared.
  std::string obstacle;
  /// The reference is not the same from run to run, so a difference from it proves nothing.
  bool varies = false;
  uint64_t bytes = 0;
  uint64_t withinTolerance = 0;
  uint64_t withinSpread = 0;
};

/// Returns one comparison for each of the port's views. The snapshots must have the same size. A
/// value counts only if the launch changed it in some run.
std::vector<Comparison> compareMemory(llvm::ArrayRef<Observation> references,
                                      const Observation &port, const lower::Layouts &layouts,
                                      const Tolerance &tolerance);

} // namespace cuport::verify
