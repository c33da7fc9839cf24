// Files, folders and processes, as the commands use them.
#include "tool/support/system.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

#include <fcntl.h>
#include <fstream>
#include <unistd.h>

namespace cuport::tool {

namespace fs = llvm::sys::fs;
using llvm::sys::path::parent_path;

bool printError(const llvm::Twine &message) {
  llvm::WithColor::error(llvm::errs(), "cuport") << message << '\n';
  return false;
}

void printWarning(const llvm::Twine &message) {
  llvm::WithColor::warning(llvm::errs(), "cuport") << message << '\n';
}

std::string installed(const llvm::Twine &relative) {
  static const std::string executable = fs::getMainExecutable("cuport", nullptr);
  return (parent_path(parent_path(executable)) + "/" + relative).str();
}

std::string currentDirectory() {
  llvm::SmallString<256> path;
  return fs::real_path(".", path) ? "." : std::string(path);
}

std::optional<std::string> readFile(const llvm::Twine &path) {
  auto file = llvm::MemoryBuffer::getFile(path);
  return file ? std::optional((*file)->getBuffer().str()) : std::nullopt;
}

bool isStream(const std::string &path) {
  // These lead to a regular file when the shell has redirected them.
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
         (fs::exists(path) && !fs::is_regular_file(path) && !fs::is_directory(path));
}

bool writeFile(const std::string &path, llvm::StringRef text) {
  if (isStream(path))
    return bool(std::ofstream(path) << text.str() << std::flush) ||
           printError("cannot write '" + path + "'");
  llvm::StringRef folder = parent_path(path);
  if (std::error_code error = folder.empty() ? std::error_code() : fs::create_directories(folder))
    return printError("cannot make '" + folder + "': " + error.message());
  llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream &out) {
    out << text;
    return llvm::Error::success();
  });
  return !error || printError("cannot write " + toString(std::move(error)));
}

int execute(llvm::ArrayRef<std::string> command, std::optional<llvm::StringRef> outputFile,
            std::optional<llvm::StringRef> errorFile) {
  auto program = llvm::sys::findProgramByName(command.front());
  if (!program) {
    printError("cannot find the program '" + command.front() + "'");
    return -1;
  }
  std::vector<llvm::StringRef> arguments(command.begin(), command.end());
  std::string why;
  int status = llvm::sys::ExecuteAndWait(*program, arguments, std::nullopt,
                                         {std::nullopt, outputFile, errorFile}, 0, 0, &why);
  if (status < 0)
    printError("'" + command.front() + "' failed: " + why);
  return status;
}

void becomeProgram(const std::string &path, llvm::ArrayRef<std::string> arguments,
                   llvm::function_ref<void()> tidyUp) {
  std::vector<char *> pointers;
  for (const std::string &argument : arguments)
    pointers.push_back(const_cast<char *>(argument.c_str()));
  pointers.push_back(nullptr);
  int program = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  tidyUp();
  fexecve(program, pointers.data(), environ);
  printError("cannot run '" + path + "': " + llvm::errnoAsErrorCode().message());
}

std::string digest(llvm::StringRef bytes) {
  return llvm::toHex(llvm::BLAKE3::hash<16>(llvm::arrayRefFromStringRef(bytes)), true);
}

Scratch::Scratch() {
  llvm::SmallString<128> made;
  if (std::error_code error = fs::createUniqueDirectory("cuport", made)) {
    printError("cannot make a temporary folder: " + error.message() + "; set TMPDIR");
    llvm::sys::Process::Exit(2, /*NoCleanup=*/true);
  }
  path = made.str();
}

Scratch::~Scratch() {
  if (std::error_code error = fs::remove_directories(path))
    printError("cannot remove '" + path + "': " + error.message());
}

} // namespace cuport::tool
