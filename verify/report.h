// What a comparison found, and how it is shown to people and to programs.
#pragma once

#include "verify/trace.h"

namespace cuport::verify {

/// The values are the exit statuses of `cuport verify`.
enum class Verdict { Equal = 0, Different = 1, Undecided = 2 };

/// A difference, or something that could not be compared.
struct Finding {
  /// `memory`, `launch`, `output` or `status`.
  std::string kind;
  /// What is found, such as `data[17]`, `line 3 of the output` or `the exit status`.
  std::string subject;
  /// For a difference, what the subject is on each side.
  std::string reference = {};
  std::string port = {};
  /// For what could not be compared, why; for a difference, empty or a hint.
  std::string reason = {};
  /// The parameter or variable that leads to the memory, and how many values differ in it.
  std::string parameter = {};
  uint64_t count = 0;
  /// The element of the parameter that the subject is part of.
  std::optional<int64_t> index = {};

  /// Counts from 1; 0 if it is not about a launch.
  uint64_t launch = 0;
  std::string kernel = {};
  std::string location = {};
};

/// A line of output that was left out of the comparison.
struct SetAside {
  uint64_t line;
  std::string reason;
  std::string reference;
  std::string port;
};

struct KernelTime {
  uint64_t launches = 0;
  uint64_t referenceNanoseconds = 0;
  uint64_t portNanoseconds = 0;
};

struct Report {
  /// Lists keep this many entries; the counts are complete.
  static constexpr size_t mostListed = 20;

  Origin origin;
  std::string referenceDevice;
  std::string portDevice;
  size_t runs = 0;

  std::vector<Finding> differences;
  std::vector<Finding> uncompared;
  std::vector<std::string> skipped;
  std::vector<SetAside> setAside;
  std::map<std::string, KernelTime> times;

  uint64_t launches = 0;
  uint64_t bytesCompared = 0;
  /// Floats that agree without being the same bits; those that needed the spread count in both.
  uint64_t withinTolerance = 0;
  uint64_t withinSpread = 0;
  uint64_t linesCompared = 0;
  uint64_t linesSetAside = 0;
  bool linesReordered = false;
  int status = 0;
  /// The end of what the port wrote to standard error.
  std::string portErrors;

  Verdict verdict() const;
  /// Keeps one finding for each kernel and parameter.
  void addUncompared(Finding finding);
  void print(llvm::raw_ostream &out) const;
  llvm::json::Value toJSON() const;
};

/// The JSON for a verification that only made a record.
llvm::json::Value recordingToJSON(const Origin &origin, llvm::ArrayRef<Ending> runs);
/// The JSON for a verification that ended before it compared anything.
llvm::json::Value refusalToJSON(llvm::StringRef reason);

/// `1 launch`, `2 launches`.
std::string counted(uint64_t count, llvm::StringRef one, llvm::StringRef many);

} // namespace cuport::verify
