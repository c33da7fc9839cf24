// The host compiler, and how it finds the shim.
#include "tool/support/toolchain.h"

#include "tool/support/system.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <mutex>

namespace cuport::tool {

std::optional<frontend::Headers> findHeaders(const Flags &flags) {
  static std::mutex mutex;
  static std::map<std::vector<std::string>, frontend::Headers> known;
  std::vector<std::string> question = {flags.hostCompiler, "-E", "-dM", "-v", "-xc++", "/dev/null"};
  llvm::append_values(question, "-isystem", installed("share/cuport/cccl/upstream"));
  if (!flags.standard.empty())
    question.push_back("-std=" + flags.standard);
  // These change the macros that it predefines.
  for (const std::string &option : flags.compilerOptions)
    if ((option.starts_with("-m") && option != "-mllvm") || option.starts_with("-O") ||
        option.starts_with("-f"))
      question.push_back(option);
  std::scoped_lock lock(mutex);
  if (auto found = known.find(question); found != known.end())
    return found->second;

  Scratch scratch;
  int status = execute(question, scratch / "macros", scratch / "report");
  std::string report = readFile(scratch / "report").value_or("");
  frontend::Headers headers = {
      installed("share/cuport/runtime-shim/include"), installed("share/cuport/clang"), {}};
  headers.macros = readFile(scratch / "macros").value_or("");
  headers.cccl = installed("share/cuport/cccl/include");
  // The search list is the indented lines after the one with "#include <...>", in any language.
  for (llvm::StringRef line : llvm::drop_begin(
           llvm::split(llvm::StringRef(report).split("#include <...>").second, '\n'))) {
    if (!line.consume_front(" "))
      break;
    headers.system.push_back(line.str());
  }
  // On a full disk the compiler cannot even say so, and its macros may be cut short.
  if (status != -1 && !writeFile(scratch / "room", report + headers.macros + "\n"))
    return std::nullopt;
  if (status > 0) {
    for (llvm::StringRef line : llvm::split(report, '\n'))
      if (line.contains("error:") || line.contains("error while") || line.contains("memory"))
        messages() << line << '\n';
    printError("the host compiler '" + flags.hostCompiler + "' fails, or refuses its options");
    return std::nullopt;
  }
  if (status != 0 || headers.system.empty()) {
    printError("cuport needs a C++ compiler; install g++, or name one with -ccbin");
    return std::nullopt;
  }
  return known[question] = headers;
}

std::vector<std::string> compilerCommand(const Flags &flags, Language language,
                                         const std::string &copies) {
  std::vector<std::string> command = {flags.hostCompiler,
                                      language == Language::C ? "-xc" : "-xc++"};
  if (language != Language::C && !flags.standard.empty())
    command.push_back("-std=" + flags.standard);
  llvm::append_range(command, flags.compilerOptions);
  llvm::append_range(command, flags.macrosFor(language));
  auto copyOf = [&](llvm::StringRef path) {
    return copies + frontend::absolutePath(path, flags.directory);
  };
  auto addFolders = [&](const char *option, llvm::ArrayRef<std::string> folders) {
    for (const std::string &folder : folders) {
      if (!copies.empty())
        llvm::append_values(command, option, copyOf(folder));
      llvm::append_values(command, option, folder);
    }
  };
  if (language == Language::Cuda)
    llvm::append_values(command, "-I", installed("share/cuport/cccl/include"));
  if (!copies.empty())
    llvm::append_values(command, "-I", copies + libraryCopies);
  addFolders("-I", flags.includeDirectories);
  addFolders("-isystem", flags.systemIncludeDirectories);
  llvm::append_values(command, "-isystem", installed("share/cuport/runtime-shim/include"),
                      "-isystem", installed("share/cuport/cccl/upstream"), "-idirafter",
                      installed("share/cuport/opencl/include"));
  if (language == Language::Cuda) {
    llvm::append_range(command, leniencyOptions());
    llvm::append_values(command, "-include",
                        installed("share/cuport/runtime-shim/include/cuda_runtime.h"));
  }
  for (const std::string &file : flags.forcedIncludes) {
    bool hasCopy = !copies.empty() && llvm::sys::fs::exists(copyOf(file));
    llvm::append_values(command, "-include", hasCopy ? copyOf(file) : file);
  }
  return command;
}

llvm::ArrayRef<const char *> leniencyOptions() {
  static const char *const options[] = {"-Wno-unused-function", "-Wno-unused-parameter",
                                        "-Wno-unused-variable", "-Wno-unknown-pragmas",
                                        "-Wno-attributes",      "-Wno-narrowing",
                                        "-Wno-register",        "-Wno-pointer-arith"};
  return options;
}

std::vector<std::string> runtimeOptions(bool isLibrary) {
  std::string folder = installed("lib/cuport");
  std::vector<std::string> options = {"-L" + folder, "-Xlinker", "-rpath", "-Xlinker", folder};
  // A program holds all of the runtime and exports it, so that the libraries that it opens bind to
  // that one. Libraries in any other program share theirs.
  if (isLibrary)
    options.emplace_back("-lcuport-runtime");
  else
    llvm::append_values(options, "-Wl,--whole-archive", installed("lib/libcuport-joined.a"),
                        "-Wl,--no-whole-archive", "-Xlinker",
                        "--dynamic-list=" + installed("share/cuport/runtime-shim/exports.list"));
  llvm::append_values(options, "-lOpenCL", "-pthread", "-ldl");
  return options;
}

bool runStep(llvm::ArrayRef<std::string> command, const Flags &flags) {
  if (flags.isVerbose || flags.isDryRun) {
    llvm::errs() << "#$";
    // Scripts that cut the libraries out of a link know the other files by nvcc's quotes.
    for (auto [index, word] : llvm::enumerate(command))
      llvm::sys::printArg(llvm::errs() << ' ', word,
                          /*Quote=*/word.ends_with(".o") || (index && command[index - 1] == "-o"));
    llvm::errs() << '\n';
  }
  return flags.isDryRun || execute(command) == 0;
}

bool runStepInto(std::vector<std::string> command, const std::string &output, const Flags &flags) {
  if (flags.isDryRun || isStream(output)) {
    command.insert(command.begin() + 1, {"-o", output});
    return runStep(command, flags);
  }
  if (llvm::StringRef folder = llvm::sys::path::parent_path(output);
      !folder.empty() && !llvm::sys::fs::is_directory(folder))
    return printError("cannot write '" + output + "': there is no folder '" + folder + "'");
  PendingFile file(output);
  llvm::append_values(command, "-o", file.path);
  if (!runStep(command, flags))
    return false;
  std::error_code error = file.keep();
  return !error || printError("cannot write '" + output + "': " + error.message());
}

bool checkInputs(const Flags &flags) {
  for (const std::string &input : flags.inputs) {
    std::string path = frontend::absolutePath(input, flags.directory);
    if (llvm::sys::fs::is_directory(path))
      return printError("'" + input + "' is a folder; name the files in it");
    if (!llvm::sys::fs::exists(path) && !flags.isDryRun)
      return printError("no such file: '" + input + "'");
  }
  return !flags.inputs.empty() || printError("no input files");
}

} // namespace cuport::tool
