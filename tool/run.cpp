// `cuport run`: translates, builds and runs a program.
#include "tool/commands.h"
#include "tool/support/build.h"
#include "tool/support/sanitize.h"
#include "tool/support/system.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cuport::tool {
namespace {

constexpr const char *help = R"(usage: cuport run [--sanitize] FILE... [nvcc flags] [-- ARGUMENTS]

Translates the files, builds them and runs the program on an OpenCL device, leaving nothing behind.
Standard output and the exit status are the program's own. CUPORT_DEVICE picks the device, by its
number in 'cuport devices' or by part of its name.

  --sanitize  Run under Oclgrind, and report out-of-bounds accesses and data races at their CUDA
              lines. The exit status is then 1 if there were any.
)";

int run(Arguments arguments) {
  bool sanitizes = arguments.takeFlag("--sanitize");
  std::optional<Flags> flags = parseFlags(arguments.words);
  if (!flags)
    return 1;
  for (const std::string &input : llvm::drop_begin(flags->inputs, !flags->inputs.empty()))
    if (!llvm::sys::path::has_extension(input) && !llvm::sys::fs::exists(input))
      return printError("no such file: '" + input + "'; the program's arguments go after --"), 1;
  std::optional<Scratch> scratch(std::in_place);
  flags->goal = Goal::Link;
  flags->output = *scratch / "program";
  flags->outputDirectory.clear();
  std::vector<device::Program> programs;
  Hooks hooks;
  if (sanitizes)
    hooks.onProgram = [&](device::Program &program) { programs.push_back(program); };
  if (!build(*flags, hooks))
    return 1;
  // Programs look for their data beside argv[0].
  llvm::SmallString<256> name(flags->inputs.front());
  llvm::sys::path::replace_extension(name, "");
  arguments.forProgram.emplace(arguments.forProgram.begin(), name);
  if (sanitizes)
    return runSanitized(flags->output, arguments.forProgram, programs);
  replaceProcess(flags->output, arguments.forProgram, [&] { scratch.reset(); });
  return 1;
}

} // namespace

const Command runCommand = {"run", "Translate, build and run a program", help, run};

} // namespace cuport::tool
