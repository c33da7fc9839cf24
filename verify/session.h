// Runs a program that has the recorder linked in, and records what it does.
#pragma once

#include "verify/kernels.h"
#include "verify/progress.h"
#include "verify/record.h"

namespace cuport::verify {

struct Run {
  Backend backend = Backend::OpenCL;
  std::string program;
  /// Its `argv[0]`, which is the same on both sides since programs print it.
  std::string name;
  std::vector<std::string> arguments;
  /// The file to read as standard input, or empty for none.
  std::string input;
  /// Empty, or a value for `CUPORT_DEVICE`.
  std::string device;
  /// Where its standard output and standard error go.
  std::string outputFile;
  std::string errorFile;
  /// It is the side under test, whose record also says what types the memory has.
  bool isPort = false;
  /// Holds up a few launches, so that even a coarse timing differs from that of other runs.
  bool delaysLaunches = false;
  /// For the progress line.
  std::string title;
};

struct Outcome {
  Ending ending;
  /// Stands for all that the launches wrote, apart from pointers.
  Hash written = 0;
  /// The launches before a second host thread made one. Those came in a fixed order.
  std::optional<uint64_t> orderedLaunches;
  /// Empty, or why the device could not be used.
  std::string deviceError;
};

/// Adds one run to `record`.
Outcome recordRun(const Run &run, const Kernels &kernels, RecordWriter &record, Progress &progress);

} // namespace cuport::verify
