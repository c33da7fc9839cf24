// `cuport selftest`: runs programs whose output under CUDA is on record, and reports.
#include "runtime-shim/src/drivers/hardware.h"
#include "runtime-shim/src/os/call.h"
#include "tool/commands.h"
#include "tool/support/abilities.h"
#include "tool/support/system.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"

#include <array>
#include <set>

namespace cuport::tool {
namespace {

constexpr const char *help = R"(usage: cuport selftest [CASE...]

Builds and runs small CUDA programs on the device that CUPORT_DEVICE picks, and compares what they
print with what they printed on an NVIDIA GPU. The report is meant to be pasted into a bug.

A CASE is a group, or one program in it such as execution/shuffles. The groups are basics, drivers,
execution, language and runtime, which run by default, and calls, cccl, libraries, loading, meeting
and nvcc. The exit status is 1 if a case failed, but not if it was refused for a feature that the
device lacks.
)";

enum Outcome { Passed, Refused, Failed };

struct Result {
  Outcome outcome;
  std::string details;
};

std::string pathOf(const llvm::Twine &name) { return installed("share/cuport/cases/" + name); }

/// Adds the cases that `wanted` names. False if there is none.
bool findCases(const std::string &wanted, std::set<std::string> &names) {
  std::vector<std::string> files = {pathOf(wanted + ".expected")};
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(pathOf(wanted), error), end; !error && entry != end;
       entry.increment(error))
    files.push_back(entry->path());
  llvm::erase_if(files, [](llvm::StringRef file) {
    return !file.ends_with(".expected") || !llvm::sys::fs::exists(file);
  });
  for (const std::string &file : files)
    names.insert((llvm::sys::path::filename(llvm::sys::path::parent_path(file)) + "/" +
                  llvm::sys::path::stem(file))
                     .str());
  return !files.empty();
}

std::string indented(const llvm::Twine &line) { return "    " + line.str().substr(0, 300) + "\n"; }

std::string firstDifference(llvm::StringRef expected, llvm::StringRef printed) {
  while (!expected.empty() && expected.split('\n').first == printed.split('\n').first) {
    expected = expected.split('\n').second;
    printed = printed.split('\n').second;
  }
  return indented("CUDA: " + expected.split('\n').first) +
         indented("here: " + printed.split('\n').first);
}

/// The first lines of standard error. The heading has already said what is inexact.
std::string firstMessages(llvm::StringRef errors) {
  constexpr size_t most = 4;
  llvm::SmallVector<llvm::StringRef> lines;
  errors.split(lines, '\n', -1, /*KeepEmpty=*/false);
  llvm::erase_if(lines, [](llvm::StringRef line) {
    return line.contains("may differ") || line.contains("may become");
  });
  std::string text;
  for (llvm::StringRef line : llvm::ArrayRef(lines).take_front(most))
    text += indented(line);
  return text;
}

/// Why the shim refused a launch for what the device lacks; empty if it did not.
llvm::StringRef refusalIn(llvm::StringRef errors) {
  const char *const launch = "the launch of ";
  for (llvm::StringRef line : llvm::split(errors, '\n'))
    for (const char *words :
         {" lacks", "and the device has", "and the device allows", "offers none"})
      if (line.contains(words) && !line.contains("may become"))
        return line.contains(launch) ? line.substr(line.find(launch)) : line;
  return {};
}

Result runCase(const std::string &name) {
  const Scratch scratch;
  const std::string source = pathOf(name + ".cu"), program = scratch / "program";
  const std::string output = scratch / "output", errors = scratch / "errors";
  const std::string text = readFile(source).value_or("");
  std::vector<std::string> build = {installed("bin/cuport-nvcc"), "--extended-lambda", source, "-o",
                                    program};
  llvm::SmallVector<llvm::StringRef> flags;
  llvm::SplitString(llvm::StringRef(text).split("// flags:").second.split('\n').first, flags);
  build.insert(build.end(), flags.begin(), flags.end());
  if (execute(build, output, errors) != 0)
    return {Failed, indented("It did not build.") + firstMessages(readFile(errors).value_or(""))};

  constexpr int timedOut = 124;
  int status = execute({"timeout", "-k", "5", "300", program}, output, errors);
  const std::string expected = readFile(pathOf(name + ".expected")).value_or("");
  const std::string printed = readFile(output).value_or(""), said = readFile(errors).value_or("");
  if (status == 0 && printed == expected)
    return {Passed, ""};
  if (llvm::StringRef refusal = refusalIn(said); status == 0 && !refusal.empty())
    return {Refused, indented(refusal)};
  std::string ending = status == timedOut ? "It ran out of time." : "It crashed or gave up.";
  return {Failed, (status ? indented(ending) : "") + firstDifference(expected, printed) +
                      firstMessages(said)};
}

bool printHeading() {
  return cudaSuccess == shim::locked([] {
           std::vector<shim::Hardware> all = shim::findHardware();
           const shim::Hardware &device = all[shim::chooseHardware(all).front()];
           llvm::outs() << "cuport " CUPORT_VERSION " on " << device.name
                        << "\n  Driver: " << device.platformName << " " << device.driverVersion
                        << "\n"
                        << describeAbilities(device) << "\n";
         });
}

int selftest(Arguments arguments) {
  if (arguments.words.empty())
    arguments.words = {"basics", "drivers", "execution", "language", "runtime"};
  std::set<std::string> names;
  for (const std::string &wanted : arguments.words)
    if (!findCases(wanted, names))
      return printError("there is no case '" + wanted +
                        "'; 'cuport selftest --help' lists the groups"),
             2;
  if (!printHeading())
    return 2;

  constexpr unsigned mostAtOnce = 4;
  llvm::DefaultThreadPool pool(llvm::optimal_concurrency(mostAtOnce));
  std::vector<std::shared_future<Result>> results;
  results.reserve(names.size());
  for (const std::string &name : names)
    results.push_back(pool.async(runCase, name));
  std::array<int, 3> counts = {};
  for (auto [name, pending] : llvm::zip(names, results)) {
    llvm::outs().flush();
    const Result &result = pending.get();
    counts[result.outcome]++;
    llvm::outs() << llvm::left_justify(std::array{"passed", "refused", "FAILED"}[result.outcome], 9)
                 << name << "\n"
                 << result.details;
  }
  llvm::outs() << "\nPassed " << counts[Passed] << ", refused " << counts[Refused] << ", failed "
               << counts[Failed] << ".\n";
  return counts[Failed] != 0;
}

} // namespace

const Command selftestCommand = {"selftest", "Check a device against results recorded under CUDA",
                                 help, selftest};

} // namespace cuport::tool
