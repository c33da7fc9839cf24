#include "verify/verification.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cuport::verify {
namespace {

constexpr unsigned usualRuns = 3;
/// The spread of floats needs more runs to show than a timing does.
constexpr unsigned runsIfResultsVary = 8;

/// The last lines of a file, indented.
std::string tailOf(const std::string &path) {
  constexpr size_t mostLines = 12, mostBytes = 2000;
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  llvm::SmallVector<llvm::StringRef> lines;
  if (file)
    (*file)->getBuffer().take_back(mostBytes).split(lines, '\n', -1, /*KeepEmpty=*/false);
  return lines.empty() ? "" : "  " + llvm::join(llvm::ArrayRef(lines).take_back(mostLines), "\n  ");
}

std::string describe(const Ending &ending) {
  return ending.signal.empty() ? llvm::itostr(ending.status) : ending.signal;
}

/// Why a run is no use as a reference, if it is not.
void checkReferenceRun(const Run &run, const Outcome &outcome) {
  std::string problem;
  if (outcome.ending.launches == 0 && !outcome.deviceError.empty())
    problem = "CUDA cannot run here: " + outcome.deviceError;
  else if (!outcome.ending.signal.empty())
    problem = "the reference ended with a signal: " + outcome.ending.signal;
  else if (outcome.ending.launches == 0)
    problem = "the reference launched no kernel, and ended with status " + describe(outcome.ending);
  else
    return;
  if (std::string errors = tailOf(run.errorFile); !errors.empty())
    problem += "\nIts standard error ends:\n" + errors;
  if (run.backend == Backend::Cuda && outcome.ending.launches == 0)
    problem += "\nWithout an NVIDIA GPU, use --against FILE or --reference DEVICE.";
  throw CannotCompare(problem);
}

void compareEndings(const Record &reference, const Ending &port, Report &report) {
  const Ending &first = reference.endings.front();
  report.status = port.status;
  if (!llvm::all_equal(llvm::map_range(reference.endings, describe)))
    report.addUncompared({.kind = "status",
                          .subject = "the exit status",
                          .reason = "it varies between runs of the reference"});
  else if (describe(first) != describe(port))
    report.differences.push_back({"status", "the exit status", describe(first), describe(port)});
}

void makeDifferencesUndecided(Report &report) {
  for (Finding &finding : std::exchange(report.differences, {})) {
    finding.reason = "it is " + finding.reference + " in the reference and " + finding.port +
                     " in the port, but several host threads launch, in no fixed order";
    report.addUncompared(std::move(finding));
  }
}

/// As a record holds them.
std::string listed(llvm::ArrayRef<std::string> words) {
  return llvm::formatv("{0}",
                       llvm::json::Value(llvm::json::Array(llvm::map_range(words, jsonText))));
}

} // namespace

void Verification::recordReference(Run run, const std::string &path) const {
  Progress progress;
  RecordWriter record(path, limit);
  run.outputFile = scratch + "/reference.out";
  run.errorFile = scratch + "/reference.err";
  Hash firstWritten = 0;
  for (unsigned number = 1, last = runs ? runs : usualRuns; number <= last; number++) {
    run.title = "run " + llvm::utostr(number) + " of " + llvm::utostr(last) + " of the reference";
    run.delaysLaunches = number == 2;
    Outcome outcome = recordRun(run, kernels, record, progress);
    checkReferenceRun(run, outcome);
    if (number == 1)
      firstWritten = outcome.written;
    else if (outcome.written != firstWritten && !runs)
      last = runsIfResultsVary;
  }
  record.finish(origin);
}

void Verification::checkOrigin(const Record &reference, const std::string &path) const {
  const Origin &theirs = reference.origin;
  std::string problem;
  if (theirs.sources != origin.sources && theirs.program != origin.program)
    problem = "is a record of another program, " + theirs.program;
  else if (theirs.sources != origin.sources)
    problem = "is stale: the source has changed since it was recorded";
  else if (listed(theirs.options) != listed(origin.options))
    problem = "was recorded with other options: " + listed(theirs.options) + ", not " +
              listed(origin.options);
  else if (listed(theirs.arguments) != listed(origin.arguments))
    problem = "was recorded with other arguments: " + listed(theirs.arguments) + ", not " +
              listed(origin.arguments);
  else if (theirs.input != origin.input)
    problem = "was recorded with other standard input";
  else
    return;
  throw CannotCompare("'" + path + "' " + problem);
}

Report Verification::comparePort(Run run, const Record &reference) const {
  Progress progress;
  std::string path = scratch + "/port.record";
  run.isPort = true;
  run.title = "running the port";
  run.outputFile = scratch + "/port.out";
  run.errorFile = scratch + "/port.err";
  RecordWriter record(path, limit);
  Outcome outcome = recordRun(run, kernels, record, progress);
  // The second run shows which lines are timings, and gives kernel times without the driver's
  // compiling.
  run.delaysLaunches = true;
  run.errorFile.clear();
  Outcome again = recordRun(run, kernels, record, progress);
  record.finish(origin);

  Record port(path);
  Report report;
  report.origin = reference.origin;
  report.runs = reference.endings.size();
  report.referenceDevice = reference.endings.front().device;
  report.portDevice = port.endings.front().device;
  report.portErrors = tailOf(scratch + "/port.err");
  if (port.endings.front().launches == 0)
    throw CannotCompare("the port launched no kernel, and ended with status " +
                        describe(port.endings.front()) + "\n" + report.portErrors);

  compareLaunches(reference, port, 0, kernels.layouts, rules, report, progress);
  // A race may spoil one run and not the other.
  if (report.verdict() == Verdict::Equal && again.written != outcome.written) {
    Report second;
    compareLaunches(reference, port, 1, kernels.layouts, rules, second, progress);
    report.differences = std::move(second.differences);
    for (Finding &finding : report.differences)
      finding.reason = "The port's first run agreed, and this is its second; it may have a race.";
  }
  if (!report.differences.empty()) {
    // The last ordered launch may already have raced with the second thread's first.
    if (report.differences.front().launch >= outcome.orderedLaunches.value_or(UINT64_MAX))
      makeDifferencesUndecided(report);
    // What follows from a launch that differs would only bury it.
    return report;
  }
  compareOutput(reference, port, rules, report);
  // Of two runs that end differently, one differs from the reference.
  bool isFirstAlike = describe(port.endings.front()) == describe(reference.endings.front());
  compareEndings(reference, port.endings[isFirstAlike], report);
  if (report.bytesCompared == 0 && report.linesCompared == 0 && report.uncompared.empty())
    report.addUncompared({.kind = "memory",
                          .subject = "the results",
                          .reason = "no device memory and no output is left to compare"});
  return report;
}

} // namespace cuport::verify
