// Files, folders and processes, as the commands use them.
#pragma once

#include "common/interruption.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"

#include <optional>
#include <string>

namespace cuport {
class Diagnostics;
} // namespace cuport

namespace cuport::tool {

/// Standard error, unless this thread has redirected its messages.
llvm::raw_ostream &messages();

/// Sends this thread's messages to `stream` while it lives.
class MessageRedirection {
public:
  explicit MessageRedirection(llvm::raw_ostream &stream);
  MessageRedirection(const MessageRedirection &) = delete;
  ~MessageRedirection();

private:
  llvm::raw_ostream *before;
};

/// Prints "cuport: error: `message`". Returns false, for a caller that then fails.
bool printError(const llvm::Twine &message);
void printWarning(const llvm::Twine &message);
/// Exits with 70 if one of them is of a bug in cuport.
void exitIfBug(const Diagnostics &diagnostics);

/// The executable or shared library that this code is in.
const std::string &ownPath();
/// The path of `relative` in the tree that it belongs to, as in `lib/cuport`.
std::string installed(const llvm::Twine &relative);
std::string currentDirectory();

std::optional<std::string> readFile(const llvm::Twine &path);
/// Whether `path` is a pipe or a device, as /dev/stdout is, which no new file may replace.
bool isStream(const std::string &path);
/// Writes all of `text` or nothing, making the folders on the way. Prints an error if it fails.
bool writeFile(const std::string &path, llvm::StringRef text);

/// Runs `command`, found through PATH, and waits. Returns its exit status, or a negative number
/// once it has printed why there is none. Standard output and error go to the files, if given.
int execute(llvm::ArrayRef<std::string> command, std::optional<llvm::StringRef> outputFile = {},
            std::optional<llvm::StringRef> errorFile = {});

/// Replaces this process with the program at `path`, which `tidyUp` may delete, so that signals and
/// the exit status are the program's own. Returns only once it has printed an error.
void replaceProcess(const std::string &path, llvm::ArrayRef<std::string> arguments,
                    llvm::function_ref<void()> tidyUp);

/// A short hash of `bytes`, in hexadecimal.
std::string digest(llvm::StringRef bytes);

/// A new temporary folder. It throws if there can be none.
class Scratch : public TemporaryPath {
public:
  Scratch();

  std::string operator/(const llvm::Twine &name) const { return (path + "/" + name).str(); }
};

} // namespace cuport::tool
