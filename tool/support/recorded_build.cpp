#include "tool/support/recorded_build.h"

#include "tool/support/system.h"
#include "verify/record.h"
#include "verify/routines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"

#include <filesystem>
#include <set>

namespace cuport::tool {
namespace {

using verify::CannotCompare;
using verify::valueOrThrow;

/// The global functions that an object or a program defines or uses.
std::set<std::string> symbolsOf(const std::string &path) {
  auto file = valueOrThrow(llvm::object::ObjectFile::createObjectFile(path), path);
  std::set<std::string> names;
  for (const llvm::object::SymbolRef &symbol : file.getBinary()->symbols()) {
    llvm::StringRef name = valueOrThrow(symbol.getName(), path).split('@').first;
    // NVIDIA's static runtime is hidden, so the link has made its functions local.
    bool wasGlobal = valueOrThrow(symbol.getFlags(), path) & llvm::object::SymbolRef::SF_Global ||
                     (name.starts_with("cudaStream") && !name.contains('.'));
    if (wasGlobal && valueOrThrow(symbol.getType(), path) == llvm::object::SymbolRef::ST_Function)
      names.insert(name.str());
  }
  return names;
}

/// The linker's options that send calls to the wrappers in `object`.
std::string wrapOptions(const std::string &object) {
  std::vector<std::string> options;
  for (llvm::StringRef name : symbolsOf(object))
    if (name.consume_front("__wrap_"))
      options.push_back("--wrap=" + name.str());
  return llvm::join(options, ",");
}

std::string hooksNamed(const std::string &name) {
  return installed("share/cuport/recorder/" + name);
}

} // namespace

std::string RecordedBuild::step(llvm::ArrayRef<std::string> command,
                                const llvm::Twine &failure) const {
  Scratch logs;
  std::string log = logs / "log";
  int status = execute(command, log, log);
  std::string printed = readFile(log).value_or("");
  if (status != 0) {
    llvm::errs() << printed;
    throw CannotCompare(failure);
  }
  return printed;
}

// Apart from the user's files, so that their macros cannot touch it.
std::string RecordedBuild::compileHooks(const std::string &compiler,
                                        const std::string &source) const {
  std::string object = scratch + "/" + llvm::sys::path::stem(source).str() + ".o";
  std::vector<std::string> command = {compiler, "-c", source, "-o", object};
  command.push_back("-I" + installed("share/cuport/opencl/include"));
  if (flags.hostCompiler != Flags().hostCompiler)
    command.insert(command.end(), {"-ccbin", flags.hostCompiler});
  step(command, "'" + compiler + "' cannot build the recorder");
  return object;
}

std::string RecordedBuild::link(const std::string &compiler, const std::string &side,
                                llvm::ArrayRef<std::string> extra) const {
  std::string program = scratch + "/" + side;
  std::vector<std::string> command = {compiler};
  llvm::append_range(command, words);
  llvm::append_range(command, extra);
  command.insert(command.end(), {"-o", program});
  step(command, llvm::sys::path::filename(compiler) + " cannot build the program");

  // Only the program tells which routines of libraries it links. If any, it is built again.
  std::set<std::string> symbols = symbolsOf(program);
  if (llvm::none_of(symbols, lower::isLibraryRoutine))
    return program;
  std::string source = scratch + "/" + side + "_routines.cpp";
  std::string text = "#include \"" + hooksNamed("library_calls.h") + "\"\n";
  for (const std::string &symbol : symbols)
    text += verify::wrapperFor(symbol);
  if (!writeFile(source, text))
    throw CannotCompare("cannot write '" + source + "'");
  std::string wrappers = compileHooks(compiler, source);
  // First, so that archives that come later supply what the wrappers call.
  command.insert(command.begin() + 1, {"-Xlinker", wrappers, "-Xlinker", wrapOptions(wrappers)});
  step(command, llvm::sys::path::filename(compiler) + " cannot wrap the program's libraries");
  return program;
}

std::string RecordedBuild::withNvcc(const std::string &nvcc) const {
  std::string hooks = compileHooks(nvcc, hooksNamed("cuda_hooks.cpp"));
  // The line table says where each launch is. `-x cu` would take a plain input for a source.
  return link(nvcc, "cuda",
              {"-Xcompiler", "-g1", "-Xlinker", hooks, "-Xlinker", wrapOptions(hooks)});
}

std::string RecordedBuild::withCuport() const {
  std::string compiler = installed("bin/cuport-nvcc");
  return link(compiler, "opencl", {compileHooks(compiler, hooksNamed("opencl_hooks.cpp"))});
}

std::string RecordedBuild::fromFolder(const std::string &folder) const {
  if (!llvm::sys::fs::exists(folder + "/CMakeLists.txt"))
    throw CannotCompare("'" + folder + "' is not a folder that 'cuport translate' wrote");
  std::string build = folder + "/build/verify";
  // Several programs of one port may be verified at once, and they share this folder.
  std::error_code error = llvm::sys::fs::create_directories(build);
  llvm::raw_fd_ostream lockFile(build + "/lock", error);
  llvm::Expected<llvm::sys::fs::FileLocker> lock =
      error ? llvm::errorCodeToError(error) : lockFile.lock();
  if (!lock)
    throw CannotCompare("cannot build in '" + build + "': " + llvm::toString(lock.takeError()));
  step({"cmake", "-S", folder, "-B", build,
        "-DCMAKE_PROJECT_INCLUDE=" + installed("share/cuport/recorder/inject.cmake"),
        "-DCUPORT_PROGRAM=" + llvm::sys::path::stem(flags.inputs.front()).str(),
        "-DOpenCL_INCLUDE_DIR=" + installed("share/cuport/opencl/include"),
        "-DOpenCL_LIBRARY=" + installed("lib/cuport/libOpenCL.so")},
       "CMake cannot configure '" + folder + "'");
  unsigned jobs = llvm::hardware_concurrency().compute_thread_count();
  step({"cmake", "--build", build, "--parallel", llvm::utostr(jobs)},
       "'" + folder + "' does not build");
  std::string program = scratch + "/port";
  if (!std::filesystem::copy_file(readFile(build + "/program.txt").value_or(""), program, error))
    throw CannotCompare("cannot copy the program out of '" + build + "': " + error.message());
  return program;
}

std::string RecordedBuild::describeNvcc(const std::string &nvcc) const {
  auto path = llvm::sys::findProgramByName(nvcc);
  if (!path || llvm::sys::fs::equivalent(*path, installed("bin/cuport")))
    throw CannotCompare("NVIDIA's nvcc is not on the PATH; name it with --nvcc, or compare with "
                        "--against FILE or --reference DEVICE");
  std::string printed = step({nvcc, "--version"}, "'" + nvcc + "' does not run");
  return "nvcc " + llvm::StringRef(printed).split(", V").second.split('\n').first.str();
}

} // namespace cuport::tool
