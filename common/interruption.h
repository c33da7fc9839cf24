// What a command must undo if it is stopped: its temporary files and its child processes.
#pragma once

#include <string>
#include <system_error>

#include <sys/types.h>

namespace cuport {

/// From now on, Ctrl-C, SIGTERM and the like end the children and remove the temporary paths
/// before they end the process. For a program to call, and never a library.
void tidyUpOnSignals();

/// Does the same at once, and exits without running destructors.
[[noreturn]] void tidyUpAndExit(int status);

/// Keeps a signal from tidying up while it lives. If one has come, the thread stops here.
class InterruptionDelay {
public:
  InterruptionDelay();
  InterruptionDelay(const InterruptionDelay &) = delete;
  ~InterruptionDelay();
};

/// A file or folder that is removed, with all that it holds, when this object or the process ends.
class TemporaryPath {
public:
  explicit TemporaryPath(std::string path);
  TemporaryPath(const TemporaryPath &) = delete;
  ~TemporaryPath();

  const std::string path;
};

/// A name beside `destination` under which to write it, so that it is whole or untouched.
class PendingFile : public TemporaryPath {
public:
  explicit PendingFile(const std::string &destination);
  /// Gives the file its name.
  std::error_code keep() const;

private:
  std::string destination;
};

/// A child that is ended, with its own children, if the process is stopped while this object lives.
/// Start the child and make the object under one `InterruptionDelay`.
class ChildProcess {
public:
  explicit ChildProcess(pid_t id);
  ChildProcess(const ChildProcess &) = delete;
  ~ChildProcess();

private:
  pid_t id;
};

} // namespace cuport
