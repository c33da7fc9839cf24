// Reads Oclgrind's log. A finding is a line of its own, and its details are indented below it.
#include "tool/support/sanitize.h"

#include "tool/support/system.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"

#include <set>

namespace cuport::tool {
namespace {

struct Access {
  std::string thread;
  Location location;
};

struct Finding {
  std::string message;
  llvm::StringRef kernel;
  std::vector<Access> accesses;
};

std::string inCudaWords(llvm::StringRef heading) {
  std::string text = heading.split(" address 0x").first.str();
  const std::pair<const char *, const char *> changes[] = {
      {"^Invalid (read|write|memory load|memory store) of size ([0-9]+)",
       "out-of-bounds \\1 of \\2 bytes"},
      {"at local memory", "in shared memory"},
      {"at private memory", "in local memory"},
      {"at ([a-z]+) memory", "in \\1 memory"}};
  for (auto [pattern, replacement] : changes)
    text = llvm::Regex(pattern).sub(replacement, text);
  text[0] = llvm::toLower(text[0]);
  return text;
}

/// Oclgrind gives no file, so the kernel's name and the line's text pick the program.
Location originOf(llvm::ArrayRef<device::Program> programs, llvm::StringRef kernel, unsigned line,
                  llvm::StringRef text) {
  Location best;
  for (const device::Program &program : programs)
    for (const device::Kernel &candidate : program.kernels) {
      if (candidate.name != kernel)
        continue;
      bool hasLine = line >= 1 && line <= program.origins.size() && program.origins[line - 1];
      if (!best || llvm::StringRef(program.source).contains(text))
        best = hasLine ? program.origins[line - 1] : candidate.location;
    }
  return best;
}

std::vector<Finding> parseLog(llvm::StringRef log, llvm::ArrayRef<device::Program> programs) {
  const llvm::Regex entity(R"(Local\(([0-9,]+)\) Group\(([0-9,]+)\))"), place("^At line ([0-9]+) ");
  std::vector<Finding> findings;
  std::string thread;
  llvm::SmallVector<llvm::StringRef> lines, match;
  log.split(lines, '\n', -1, /*KeepEmpty=*/false);
  for (size_t i = 0; i < lines.size(); i++) {
    llvm::StringRef line = lines[i].trim();
    unsigned number = 0;
    if (lines[i][0] != '\t' || findings.empty()) {
      findings.push_back({inCudaWords(lines[i]), {}, {}});
      thread.clear();
    } else if (line.consume_front("Kernel:")) {
      findings.back().kernel = line.trim();
    } else if (entity.match(line, &match)) {
      thread = (" by thread (" + match[1] + ") of block (" + match[2] + ")").str();
    } else if (place.match(line, &match) && llvm::to_integer(match[1], number)) {
      llvm::StringRef text = i + 1 < lines.size() ? lines[i + 1].trim() : "";
      findings.back().accesses.push_back(
          {thread, originOf(programs, findings.back().kernel, number, text)});
    }
  }
  return findings;
}

/// Thousands of threads make the same mistake, so each is told once for its line.
void report(std::vector<Finding> findings) {
  Diagnostics diagnostics;
  std::set<std::tuple<std::string, llvm::StringRef, unsigned>> told;
  for (Finding &finding : findings) {
    if (finding.accesses.empty())
      finding.accesses.emplace_back();
    const Access &first = finding.accesses.front();
    if (!told.emplace(finding.message, first.location.file, first.location.line).second)
      continue;
    diagnostics.error(first.location, finding.message + first.thread);
    for (const Access &other : llvm::drop_begin(finding.accesses))
      diagnostics.add(
          {Severity::Note, other.location, "the other access is here" + other.thread, {}});
  }
  diagnostics.print(llvm::errs());
}

} // namespace

int runSanitized(const std::string &path, llvm::ArrayRef<std::string> arguments,
                 llvm::ArrayRef<device::Program> programs) {
  if (!llvm::sys::findProgramByName("oclgrind")) {
    printError("--sanitize needs Oclgrind (on Debian and Ubuntu: apt install oclgrind)");
    return 1;
  }
  Scratch scratch;
  // An optimiser would remove some of the accesses that race.
  std::vector<std::string> command = {"env",
                                      "-u",
                                      "CUPORT_DEVICE",
                                      "-u",
                                      "CUDA_VISIBLE_DEVICES",
                                      "oclgrind",
                                      "--data-races",
                                      "--log",
                                      scratch / "log",
                                      "--build-options",
                                      "-cl-opt-disable",
                                      "--global-mem-size",
                                      "2147483647",
                                      "--local-mem-size",
                                      "65536",
                                      "bash",
                                      "-c",
                                      R"(exec -a "$1" "$0" "${@:2}")",
                                      path};
  llvm::append_range(command, arguments);
  int status = execute(command);

  std::string log = readFile(scratch / "log").value_or("");
  std::vector<Finding> findings = parseLog(log, programs);
  report(findings);
  return status > 0 ? status : status < 0 || !findings.empty();
}

} // namespace cuport::tool
