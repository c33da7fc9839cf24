// The steps of a verification, once both programs are built.
#pragma once

#include "verify/compare.h"
#include "verify/session.h"

namespace cuport::verify {

struct Verification {
  Kernels kernels;
  Rules rules;
  /// What a record of this program must have been made from.
  Origin origin;
  /// A folder for the records that are not kept.
  std::string scratch;
  /// Bytes of distinct memory to keep for each side.
  uint64_t limit = uint64_t(1) << 30;
  /// How often to run the reference; 0 to decide by whether its results vary.
  unsigned runs = 0;

  /// Runs the reference several times, and saves the runs as `path`.
  void recordReference(Run run, const std::string &path) const;
  /// Throws unless `reference` was made from this program, with these options and arguments.
  void checkOrigin(const Record &reference, const std::string &path) const;
  Report comparePort(Run run, const Record &reference) const;
};

} // namespace cuport::verify
