// A signal's handler only wakes a thread, which is free to take locks and walk folders.
#include "common/interruption.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <atomic>
#include <csignal>
#include <filesystem>
#include <map>
#include <mutex>
#include <random>
#include <semaphore.h>
#include <set>
#include <thread>
#include <unistd.h>

namespace cuport {
namespace {

using namespace std::chrono_literals;

/// How long a write that is under way, or a child, may take to end.
constexpr auto patience = 3s;

struct Registry {
  std::recursive_timed_mutex mutex;
  std::set<std::string> paths;
  std::set<pid_t> children;
};

/// Never destroyed, since a signal may come while the process exits.
Registry &registry() {
  static auto *const one = new Registry;
  return *one;
}

std::atomic<int> caughtSignal = 0;
sem_t hasCaughtSignal;
thread_local unsigned delays = 0;

void remove(const std::string &path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

/// Nothing once the process has ended.
std::optional<pid_t> parentOf(pid_t process) {
  auto status = llvm::MemoryBuffer::getFileAsStream("/proc/" + llvm::Twine(process) + "/stat");
  // After the name come the state and the parent.
  llvm::StringRef fields = status ? (*status)->getBuffer().rsplit(") ").second : "";
  pid_t parent = 0;
  if (fields.starts_with("Z") || fields.substr(2).consumeInteger(10, parent))
    return std::nullopt;
  return parent;
}

/// A compiler's driver leaves its assembler and linker running when it is ended.
std::vector<pid_t> withDescendants(const std::set<pid_t> &children) {
  std::multimap<pid_t, pid_t> byParent;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry("/proc", error), end; !error && entry != end;
       entry.increment(error))
    if (pid_t process = 0; llvm::to_integer(llvm::sys::path::filename(entry->path()), process))
      byParent.emplace(parentOf(process).value_or(0), process);
  std::vector<pid_t> all(children.begin(), children.end());
  for (size_t next = 0; next < all.size(); next++)
    for (auto [parent, child] : llvm::make_range(byParent.equal_range(all[next])))
      all.push_back(child);
  return all;
}

void endChildren() {
  std::vector<pid_t> running = withDescendants(registry().children);
  for (int signal : {SIGTERM, SIGKILL}) {
    for (pid_t process : running)
      kill(process, signal);
    auto deadline = std::chrono::steady_clock::now() + patience;
    while (!running.empty() && std::chrono::steady_clock::now() < deadline) {
      std::this_thread::sleep_for(5ms);
      std::erase_if(running, [](pid_t process) { return !parentOf(process); });
    }
  }
}

/// It keeps the lock, so that no other thread makes anything new.
void tidyUp() {
  (void)registry().mutex.try_lock_for(patience);
  if (!registry().children.empty())
    endChildren();
  for (const std::string &path : registry().paths)
    remove(path);
}

void awaitSignal() {
  while (sem_wait(&hasCaughtSignal) != 0) {
  }
  tidyUp();
  // The parent must see the signal, or a shell's loop would go on.
  std::signal(caughtSignal, SIG_DFL);
  raise(caughtSignal);
}

void onSignal(int signal) {
  int none = 0;
  if (caughtSignal.compare_exchange_strong(none, signal))
    sem_post(&hasCaughtSignal);
}

/// A signal that the parent ignores, as under nohup, stays ignored.
void handle(int signal, void (*handler)(int)) {
  struct sigaction present = {};
  sigaction(signal, nullptr, &present);
  if (present.sa_handler != SIG_IGN)
    std::signal(signal, handler);
}

} // namespace

void tidyUpOnSignals() {
  sem_init(&hasCaughtSignal, 0, 0);
  std::thread(awaitSignal).detach();
  for (int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU})
    handle(signal, onSignal);
  // The write then fails with a reason. To ignore the signal would change it for the children.
  handle(SIGXFSZ, [](int) {});
}

void tidyUpAndExit(int status) {
  InterruptionDelay delay;
  tidyUp();
  _exit(status);
}

InterruptionDelay::InterruptionDelay() {
  // Once a signal has come, going on would only report its effects as errors.
  while (delays == 0 && caughtSignal)
    pause();
  registry().mutex.lock();
  delays++;
}

InterruptionDelay::~InterruptionDelay() {
  delays--;
  registry().mutex.unlock();
}

TemporaryPath::TemporaryPath(std::string path) : path(std::move(path)) {
  InterruptionDelay delay;
  registry().paths.insert(this->path);
}

TemporaryPath::~TemporaryPath() {
  InterruptionDelay delay;
  remove(path);
  registry().paths.erase(path);
}

PendingFile::PendingFile(const std::string &destination)
    : TemporaryPath(destination + "." + llvm::utohexstr(std::random_device()(), true) + ".tmp"),
      destination(destination) {}

std::error_code PendingFile::keep() const {
  InterruptionDelay delay;
  return llvm::sys::fs::rename(path, destination);
}

ChildProcess::ChildProcess(pid_t id) : id(id) {
  InterruptionDelay delay;
  registry().children.insert(id);
}

ChildProcess::~ChildProcess() {
  InterruptionDelay delay;
  registry().children.erase(id);
}

} // namespace cuport
