// Pairs the launches of every run, and the allocations that each launch reaches.
#include "verify/compare_memory.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace cuport::verify {
namespace {

/// One run, stopped at some launch.
struct Replay {
  Replay(const Record &record, size_t run) : record(&record), cursor(record, run) {}

  void advance() {
    launch = cursor.nextLaunch();
    byName.clear();
    byAllocation.clear();
    if (!launch)
      return;
    for (const Allocation &change : launch->changes)
      memory.apply(change);
    for (const Snapshot &snapshot : launch->snapshots) {
      auto [known, isNew] = byName.try_emplace(snapshot.name, &snapshot);
      if (!isNew)
        known->second = nullptr;
      byAllocation[snapshot.allocation] = &snapshot;
    }
  }

  /// By name first, since threads and edited host code change the order of allocations.
  const Snapshot *counterpartOf(const Snapshot &snapshot) const {
    const Snapshot *named = byName.lookup(snapshot.name);
    return named ? named : byAllocation.lookup(snapshot.allocation);
  }

  std::string describe() const {
    if (!launch)
      return "no such launch";
    return "'" + launch->kernel + "'" + (launch->faulted ? ", which failed on the device" : "");
  }

  const Record *record;
  Record::Cursor cursor;
  AddressMap memory;
  std::optional<Launch> launch;
  llvm::StringMap<const Snapshot *> byName;
  llvm::StringMap<const Snapshot *> byAllocation;
};

/// Whether `name` is `whole`, or something within it: `whole.x`, `whole[1]`, `whole<int>`.
bool isWithin(llvm::StringRef name, llvm::StringRef whole) {
  return name.consume_front(whole) &&
         (name.empty() || llvm::is_contained({'.', '[', '<'}, name[0]));
}

class LaunchComparer {
public:
  LaunchComparer(const Record &reference, const Record &portRecord, size_t portRun,
                 const lower::Layouts &layouts, const Rules &rules, Report &report)
      : port(portRecord, portRun), portAgain(portRecord, 1 - portRun), layouts(layouts),
        rules(rules), report(report) {
    for (size_t run = 0; run < reference.endings.size(); run++)
      references.emplace_back(reference, run);
  }

  /// Returns whether there is any point in going on.
  bool compareNext() {
    number++;
    port.advance();
    for (Replay &reference : references)
      reference.advance();
    const Replay &first = references.front();
    if (llvm::any_of(references, [&](auto &run) { return run.describe() != first.describe(); })) {
      report.addUncompared({.kind = "launch",
                            .subject = "launch " + llvm::utostr(number) + " or any later one",
                            .reason = "the launches vary between runs of the reference"});
      return false;
    }
    if (first.describe() != port.describe()) {
      report.differences.push_back(
          located({"launch", "the launch", first.describe(), port.describe()}));
      return false;
    }
    if (!first.launch)
      return false;
    if (first.launch->faulted) {
      report.addUncompared(located(
          {.kind = "launch", .subject = "its results", .reason = "it fails on both sides"}));
      return false;
    }
    addTimes();
    compareAllocations();
    report.launches++;
    return report.differences.empty();
  }

  uint64_t number = 0;

private:
  Finding located(Finding finding) const {
    const std::optional<Launch> &theirs = references.front().launch, &ours = port.launch;
    finding.launch = number;
    finding.kernel = (theirs ? theirs : ours)->kernel;
    // A record stays valid when lines move, so the port's line is right unless it is in a folder.
    bool isOurs = ours && ours->kernel == finding.kernel && !ours->location.empty();
    bool isTheirs = theirs && !theirs->location.empty() && (rules.portIsFolder || !isOurs);
    finding.location = isTheirs ? theirs->location : isOurs ? ours->location : "";
    return finding;
  }

  void addTimes() {
    KernelTime &time = report.times[port.launch->kernel];
    time.launches++;
    time.referenceNanoseconds += llvm::min_element(references, [](auto &left, auto &right) {
                                   return left.launch->nanoseconds < right.launch->nanoseconds;
                                 })->launch->nanoseconds;
    std::optional<Launch> again = portAgain.nextLaunch();
    bool isRepeated = again && again->kernel == port.launch->kernel && !again->faulted;
    time.portNanoseconds +=
        std::min(port.launch->nanoseconds, isRepeated ? again->nanoseconds : UINT64_MAX);
  }

  bool isSkipped(const std::string &parameter) {
    auto skip = llvm::find_if(rules.skips, [&](llvm::StringRef skip) {
      auto [kernel, name] = skip.rsplit(':');
      return name.empty() ? isWithin(parameter, skip)
                          : isWithin(port.launch->kernel, kernel) && isWithin(parameter, name);
    });
    if (skip != rules.skips.end() && !llvm::is_contained(report.skipped, *skip))
      report.skipped.push_back(*skip);
    return skip != rules.skips.end();
  }

  void cannotCompare(const std::string &parameter, const std::string &reason) {
    if (!isSkipped(parameter))
      report.addUncompared(located({.kind = "memory",
                                    .subject = "'" + parameter + "'",
                                    .reason = reason + "; --skip '" + parameter + "' leaves it out",
                                    .parameter = parameter}));
  }

  void compareAllocations() {
    const Replay &first = references.front();
    for (const Launch *launch : {&*first.launch, &*std::as_const(port).launch})
      for (const auto &[parameter, reason] : launch->unreadable)
        cannotCompare(parameter, reason);
    for (const Snapshot &theirs : first.launch->snapshots)
      if (!port.counterpartOf(theirs) && theirs.before != theirs.after)
        cannotCompare(theirs.name, "the reference writes to it, and the port is not given it");
    for (const Snapshot &ours : port.launch->snapshots)
      compareAllocation(ours);
  }

  void compareAllocation(const Snapshot &ours) {
    std::vector<Observation> observations;
    bool isWritten = ours.before != ours.after;
    std::string obstacle;
    for (const Replay &run : references) {
      const Snapshot *theirs = run.counterpartOf(ours);
      isWritten |= theirs && theirs->before != theirs->after;
      if (!theirs)
        obstacle = "the port writes to it, and the reference is not given it";
      else if (theirs->size != ours.size)
        obstacle = llvm::formatv("it has {0} bytes in the reference and {1} in the port",
                                 theirs->size, ours.size);
      observations.push_back({run.record, &run.memory, theirs});
    }
    if (!obstacle.empty()) {
      if (isWritten)
        cannotCompare(ours.name, obstacle);
      return;
    }
    for (Comparison &result : compareMemory(observations, {port.record, &port.memory, &ours},
                                            layouts, rules.tolerance)) {
      if (isSkipped(result.parameter))
        continue;
      if (result.difference && ours.views.empty() && lower::isLibraryRoutine(port.launch->kernel)) {
        result.difference.reset();
        result.obstacle = "it differs, but its type is unknown, and it may be a workspace";
      }
      report.bytesCompared += result.bytes;
      report.withinTolerance += result.withinTolerance;
      report.withinSpread += result.withinSpread;
      if (result.difference && !result.varies) {
        result.difference->parameter = result.parameter;
        if (report.differences.size() < Report::mostListed)
          report.differences.push_back(located(*result.difference));
      } else if (!result.obstacle.empty()) {
        cannotCompare(result.parameter, result.obstacle);
      }
    }
  }

  std::deque<Replay> references;
  Replay port;
  Record::Cursor portAgain;
  const lower::Layouts &layouts;
  const Rules &rules;
  Report &report;
};

} // namespace

void compareLaunches(const Record &reference, const Record &port, size_t run,
                     const lower::Layouts &layouts, const Rules &rules, Report &report,
                     Progress &progress) {
  LaunchComparer comparer(reference, port, run, layouts, rules, report);
  while (comparer.compareNext())
    progress.show("comparing launch " + llvm::Twine(comparer.number) + " of " +
                  llvm::Twine(reference.endings.front().launches));
}

} // namespace cuport::verify
