// Files, folders and processes, as the commands use them.
#include "tool/support/system.h"

#include "rewriters/ir/diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <random>
#include <sysexits.h>
#include <thread>
#include <unistd.h>

namespace cuport::tool {

namespace fs = llvm::sys::fs;
using llvm::sys::path::parent_path;

namespace {

thread_local llvm::raw_ostream *redirectedMessages = nullptr;

std::error_code writeInPlace(const std::string &path, llvm::StringRef text) {
  int file = -1;
  if (std::error_code error = fs::openFileForWrite(path, file))
    return error;
  llvm::raw_fd_ostream out(file, /*shouldClose=*/true);
  out << text;
  out.close();
  std::error_code error = out.error();
  out.clear_error();
  return error;
}

std::error_code writeWhole(const std::string &path, llvm::StringRef text) {
  PendingFile file(path);
  std::error_code error = writeInPlace(file.path, text);
  return error ? error : file.keep();
}

/// LLVM's own functions for this would change every `%` in the path.
std::string newTemporaryName() {
  llvm::SmallString<128> folder;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, folder);
  std::random_device random;
  return (folder + "/cuport-" + llvm::utohexstr(uint64_t(random()) << 32 | random(), true)).str();
}

} // namespace

llvm::raw_ostream &messages() { return redirectedMessages ? *redirectedMessages : llvm::errs(); }

MessageRedirection::MessageRedirection(llvm::raw_ostream &stream)
    : before(std::exchange(redirectedMessages, &stream)) {}

MessageRedirection::~MessageRedirection() { redirectedMessages = before; }

bool printError(const llvm::Twine &message) {
  llvm::WithColor::error(messages(), "cuport") << message << '\n';
  return false;
}

void printWarning(const llvm::Twine &message) {
  llvm::WithColor::warning(messages(), "cuport") << message << '\n';
}

void exitIfBug(const Diagnostics &diagnostics) {
  if (diagnostics.hasBug())
    tidyUpAndExit(EX_SOFTWARE);
}

const std::string &ownPath() {
  static const std::string path = [] {
    Dl_info info;
    link_map *module = nullptr;
    dladdr1(reinterpret_cast<void *>(&ownPath), &info, reinterpret_cast<void **>(&module),
            RTLD_DL_LINKMAP);
    // The loader has no name for the executable.
    llvm::SmallString<256> real;
    bool isLibrary = module && *module->l_name && !fs::real_path(module->l_name, real);
    return isLibrary ? std::string(real) : fs::getMainExecutable("cuport", nullptr);
  }();
  return path;
}

std::string installed(const llvm::Twine &relative) {
  static const std::string root = [] {
    llvm::StringRef folder = parent_path(ownPath());
    return (folder.consume_back("/lib/cuport/toolkit/lib64") ? folder : parent_path(folder)).str();
  }();
  return (root + "/" + relative).str();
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
  std::error_code error;
  if (isStream(path)) {
    error = writeInPlace(path, text);
  } else {
    InterruptionDelay delay;
    llvm::StringRef folder = parent_path(path);
    if (error = folder.empty() ? error : fs::create_directories(folder); error)
      return printError("cannot make '" + folder + "': " + error.message());
    error = writeWhole(path, text);
  }
  return !error || printError("cannot write '" + path + "': " + error.message());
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
  llvm::sys::ProcessInfo process;
  std::optional<ChildProcess> child;
  {
    InterruptionDelay delay;
    process = llvm::sys::ExecuteNoWait(*program, arguments, std::nullopt,
                                       {std::nullopt, outputFile, errorFile}, 0, &why);
    if (process.Pid != llvm::sys::ProcessInfo::InvalidPid)
      child.emplace(process.Pid);
  }
  int status = child ? llvm::sys::Wait(process, std::nullopt, &why).ReturnCode : -1;
  // Ctrl-C reaches this process too, but perhaps on a thread that has not yet run.
  if (child && status < 0)
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  child.reset();
  if (status < 0)
    printError("'" + command.front() + "' failed: " + why);
  return status;
}

void replaceProcess(const std::string &path, llvm::ArrayRef<std::string> arguments,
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

Scratch::Scratch() : TemporaryPath(newTemporaryName()) {
  InterruptionDelay delay;
  if (std::error_code error = fs::create_directory(path, /*IgnoreExisting=*/false, fs::owner_all))
    throw std::system_error(error, "cannot make a temporary folder in '" + parent_path(path).str() +
                                       "' (TMPDIR picks another)");
}

} // namespace cuport::tool
