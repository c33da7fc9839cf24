// Does what nvcc would do with a command line, for OpenCL.
#include "tool/support/build.h"

#include "tool/support/system.h"
#include "tool/support/toolchain.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"

namespace cuport::tool {
namespace {

using Strings = std::vector<std::string>;

std::string objectNameOf(llvm::StringRef source) {
  return llvm::sys::path::stem(source).str() + ".o";
}

/// `-E` and `-M`, which need no translation.
bool preprocess(const std::string &input, const Flags &flags) {
  Strings command = compilerCommand(flags, flags.languageOf(input));
  llvm::append_values(command, flags.goal == Goal::Preprocess ? "-E" : "-MM", input);
  if (flags.goal == Goal::Dependencies) {
    std::string folder = flags.outputDirectory.empty() ? "" : flags.outputDirectory + "/";
    const std::string &target = flags.dependencies.target;
    llvm::append_values(command, "-MT", target.empty() ? folder + objectNameOf(input) : target);
    if (flags.dependencies.havePhonyTargets)
      command.emplace_back("-MP");
  }
  const std::string &file =
      flags.dependencies.file.empty() ? flags.output : flags.dependencies.file;
  return file.empty() ? runStep(command, flags) : runStepInto(command, file, flags);
}

bool archive(const Strings &objects, const std::string &output, const Flags &flags,
             const Scratch &scratch) {
  Strings command = {flags.archiver, "rcs", scratch / "archive.a"};
  llvm::append_range(command, objects);
  return runStep(command, flags) &&
         (flags.isDryRun || writeFile(output, readFile(scratch / "archive.a").value_or("")));
}

bool link(const Strings &objects, const std::string &output, const Flags &flags) {
  Strings command = {flags.hostCompiler};
  llvm::append_range(command, flags.compilerOptions);
  if (flags.isShared)
    command.emplace_back("-shared");
  bool isPartial = llvm::is_contained(flags.linkerOptions, "-r");
  // As with nvcc, the order of objects and libraries does not matter.
  command.emplace_back("-Wl,--start-group");
  llvm::append_range(command, objects);
  if (!isPartial)
    llvm::append_range(
        command,
        runtimeOptions(flags.isShared || llvm::is_contained(flags.compilerOptions, "-shared")));
  llvm::append_range(command, flags.linkerOptions);
  for (const std::string &folder : flags.libraryDirectories)
    command.push_back("-L" + folder);
  command.push_back("-L" + installed("lib/cuport/toolkit/lib64"));
  for (const std::string &library : flags.libraries)
    command.push_back("-l" + library);
  command.emplace_back("-Wl,--end-group");
  if (llvm::is_contained(flags.libraries, "nvrtc") ||
      llvm::is_contained(flags.linkerOptions, "-lnvrtc"))
    llvm::append_values(command, "-Xlinker", "-rpath", "-Xlinker",
                        installed("lib/cuport/toolkit/lib64"));
  return runStepInto(command, output, flags);
}

bool checkLanguages(const Flags &flags) {
  llvm::Regex linkable(R"(\.(o|obj|lo|a|lib|so(\.[0-9]+)*)$)");
  for (const std::string &input : flags.inputs)
    if (flags.languageOf(input) == Language::Object && !linkable.match(input))
      return printError("cannot tell what '" + input +
                        "' is from its name; -x cu reads it as CUDA");
  return true;
}

bool checkOutput(const Flags &flags) {
  for (const std::string &input : flags.inputs)
    if (llvm::sys::fs::equivalent(input, flags.output))
      return printError("the output would overwrite the input '" + input + "'");
  // As after `-o main.cu util.cu`, where the program's name was forgotten.
  bool writesSource = flags.goal == Goal::Preprocess || flags.stopsAtHostSource;
  if (!writesSource && Flags().languageOf(flags.output) != Language::Object &&
      llvm::sys::fs::exists(flags.outputOr("")))
    return printError("the output would overwrite the source file '" + flags.output + "'");
  bool isOneToOne = llvm::is_contained(
      {Goal::Compile, Goal::Image, Goal::Preprocess, Goal::Dependencies}, flags.goal);
  auto isSource = [&](const auto &input) { return flags.languageOf(input) != Language::Object; };
  if (isOneToOne && llvm::none_of(flags.inputs, isSource))
    return printError("no source files to compile");
  return !isOneToOne || flags.output.empty() || llvm::count_if(flags.inputs, isSource) == 1 ||
         printError("-o names one file, but there are several to compile");
}

} // namespace

std::optional<Translation> translateAndReport(const Request &request) {
  Diagnostics diagnostics;
  std::optional<Translation> translation = translate(request, diagnostics);
  printDiagnostics(diagnostics, request, llvm::errs());
  exitIfBug(diagnostics);
  return translation;
}

bool build(const Flags &flags, const Hooks &hooks) {
  if (!checkInputs(flags) || !checkLanguages(flags) || !checkOutput(flags))
    return false;
  Scratch scratch;
  Strings objects;
  for (const std::string &input : flags.inputs) {
    if (flags.languageOf(input) == Language::Object) {
      objects.push_back(input);
    } else if (flags.goal == Goal::Preprocess || flags.goal == Goal::Dependencies) {
      if (!preprocess(input, flags))
        return false;
    } else if (flags.goal == Goal::Image) {
      std::string name = llvm::sys::path::stem(input).str() + "." + flags.imageExtension;
      if (!compileToImage(input, flags.outputOr(name), flags))
        return false;
    } else {
      std::string name = flags.stopsAtHostSource
                             ? llvm::sys::path::filename(input).str() + ".cpp.ii"
                             : objectNameOf(input);
      objects.push_back(flags.goal == Goal::Compile
                            ? flags.outputOr(name)
                            : scratch / (llvm::Twine(objects.size()) + "_" + name));
      if (!compile(input, objects.back(), flags, hooks))
        return false;
    }
  }

  switch (flags.goal) {
  case Goal::DeviceLink:
    return linkDeviceCode(objects, flags.outputOr("a_dlink.o"), true, flags, hooks);
  case Goal::Archive:
    return archive(objects, flags.outputOr("a.a"), flags, scratch);
  case Goal::Link:
  case Goal::Run: {
    std::string deviceCode = scratch / "device_link.o";
    if (flags.linksDeviceCode && !linkDeviceCode(objects, deviceCode, false, flags, hooks))
      return false;
    if (llvm::sys::fs::exists(deviceCode))
      objects.push_back(deviceCode);
    return link(objects, flags.outputOr("a.out"), flags);
  }
  default:
    return true;
  }
}

} // namespace cuport::tool
