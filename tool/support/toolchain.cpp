// The host compiler, and how it finds the shim.
#include "tool/support/toolchain.h"

#include "tool/support/system.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <mutex>

namespace cuport::tool {

std::optional<frontend::Headers> findHeaders(const Flags &flags) {
  static std::mutex mutex;
  static std::map<std::string, frontend::Headers> known;
  std::scoped_lock lock(mutex);
  if (auto found = known.find(flags.hostCompiler); found != known.end())
    return found->second;

  Scratch scratch;
  int status =
      execute({flags.hostCompiler, "-E", "-v", "-xc++", "/dev/null"}, "", scratch / "report");
  std::string report = readFile(scratch / "report").value_or("");
  frontend::Headers headers = {
      installed("share/cuport/runtime-shim/include"), installed("share/cuport/clang"), {}};
  // The search list is the indented lines after the one with "#include <...>", in any language.
  for (llvm::StringRef line : llvm::drop_begin(
           llvm::split(llvm::StringRef(report).split("#include <...>").second, '\n'))) {
    if (!line.consume_front(" "))
      break;
    headers.system.push_back(line.str());
  }
  if (status != 0 || headers.system.empty()) {
    printError("cuport needs a C++ compiler; install g++, or name one with -ccbin");
    return std::nullopt;
  }
  return known[flags.hostCompiler] = headers;
}

bool checkInputs(const Flags &flags) {
  for (const std::string &input : flags.inputs) {
    std::string path = frontend::absolutePath(input, flags.directory);
    if (llvm::sys::fs::is_directory(path))
      return printError("'" + input + "' is a folder; name the files in it");
    if (!llvm::sys::fs::exists(input.starts_with("/") ? input : flags.directory + "/" + input))
      return printError("no such file: '" + input + "'");
  }
  return !flags.inputs.empty() || printError("no input files");
}

} // namespace cuport::tool
