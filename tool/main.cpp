// Picks the command that the arguments name, and runs it.
#include "rewriters/ir/diagnostics.h"
#include "tool/commands.h"
#include "tool/support/flags.h"
#include "tool/support/system.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

namespace cuport::tool {
namespace {

const Command *const commands[] = {
    &translateCommand, &runCommand,   &verifyCommand,  &checkCommand,
    &explainCommand,   &termsCommand, &devicesCommand, &selftestCommand,
};

void printUsage(llvm::raw_ostream &out) {
  out << "cuport turns CUDA into OpenCL that people can read.\n\n"
         "usage: cuport COMMAND [ARGUMENTS]\n\n";
  for (const Command *command : commands)
    out << llvm::format("  %-11s%s\n", command->name, command->summary);
  out << "\n'cuport COMMAND --help' describes a command. cuport-nvcc stands in for nvcc.\n";
}

int dispatch(llvm::ArrayRef<const char *> words) {
  if (llvm::sys::path::filename(words.front()).ends_with("nvcc"))
    return nvcc({words.begin() + 1, words.end()});
  if (llvm::sys::path::filename(words.front()) == deviceQueryName)
    return printArchitecture();
  auto end = llvm::find(words, llvm::StringRef("--"));
  Arguments arguments = {{words.begin() + 1, end}, {end + (end != words.end()), words.end()}};
  if (arguments.takeFlag("--version")) {
    llvm::outs() << "cuport " CUPORT_VERSION "\n";
    return 0;
  }
  bool wantsHelp = arguments.takeFlag("--help") || arguments.takeFlag("-h");
  if (arguments.words.empty()) {
    printUsage(wantsHelp ? llvm::outs() : llvm::errs());
    return wantsHelp ? 0 : 2;
  }
  std::string name = arguments.words.front();
  arguments.words.erase(arguments.words.begin());
  for (const Command *command : commands) {
    if (name != command->name)
      continue;
    if (!wantsHelp)
      return command->run(arguments);
    llvm::outs() << command->help;
    return 0;
  }
  printError("unknown command '" + name + "'; 'cuport --help' lists them");
  return 2;
}

/// The status of a command that could not do its work.
int failureStatusOf(llvm::ArrayRef<const char *> words) {
  return words.size() > 1 && llvm::is_contained<llvm::StringRef>({"verify", "check"}, words[1]) ? 2
                                                                                                : 1;
}

} // namespace
} // namespace cuport::tool

int main(int argc, const char **argv) {
  using namespace cuport;
  llvm::ArrayRef words(argv, argc);
  int status = tool::failureStatusOf(words);
  Diagnostics failure;
  contain(
      [&] {
        tidyUpOnSignals();
        status = tool::dispatch(words);
      },
      failure);
  failure.print(llvm::errs());
  tool::exitIfBug(failure);
  llvm::outs().flush();
  InterruptionDelay delay;
  if (llvm::outs().has_error()) {
    tool::printError("cannot write the standard output: " + llvm::outs().error().message());
    status = tool::failureStatusOf(words);
  }
  tidyUpAndExit(status);
}
