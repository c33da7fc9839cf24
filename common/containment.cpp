// LLVM's CrashRecoveryContext does not serve: it has no stack on which to handle an overflow, and
// it takes the crashes of threads that are not its own.
#include "common/containment.h"

#include "llvm/Support/ErrorHandling.h"

#include <array>
#include <csetjmp>
#include <csignal>
#include <cstring>
#include <mutex>
#include <pthread.h>
#include <sys/resource.h>
#include <system_error>
#include <utility>

namespace cuport {
namespace {

/// Only the part of a stack that is in use takes memory.
constexpr size_t largestStack = size_t(1) << 30, guardBytes = size_t(1) << 20;
constexpr size_t handlerStackBytes = size_t(64) << 10;
constexpr std::array crashSignals = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT};

/// Where a thread goes on after a failure that cannot be thrown.
struct Recovery {
  sigjmp_buf place;
  volatile int signal = 0;
  volatile bool lacksStack = false, lacksMemory = false;
  std::string fatalError;
};

thread_local Recovery *innermost = nullptr;
/// The lowest address of the thread's guard pages, and the start of its stack.
thread_local uintptr_t stackLimit = 0, stackStart = 0;

/// Has `onCrash` installed for as long as any object of this class lives.
class CrashHandlers {
public:
  CrashHandlers() {
    std::scoped_lock lock(mutex);
    if (users++ > 0)
      return;
    struct sigaction ours = {};
    ours.sa_sigaction = onCrash;
    ours.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (int signal : crashSignals)
      sigaction(signal, &ours, &previous[signal]);
    llvm::install_fatal_error_handler(onFatalError);
    llvm::install_bad_alloc_error_handler(
        [](void *, const char *, bool) { throw std::bad_alloc(); });
  }

  CrashHandlers(const CrashHandlers &) = delete;

  ~CrashHandlers() {
    std::scoped_lock lock(mutex);
    if (--users > 0)
      return;
    llvm::remove_bad_alloc_error_handler();
    llvm::remove_fatal_error_handler();
    for (int signal : crashSignals) {
      struct sigaction present = {};
      sigaction(signal, nullptr, &present);
      if (present.sa_sigaction == onCrash)
        sigaction(signal, &previous[signal], nullptr);
    }
  }

private:
  static void onCrash(int signal, siginfo_t *info, void *context) {
    if (!innermost)
      return passOn(signal, info, context);
    auto address = reinterpret_cast<uintptr_t>(info->si_addr);
    innermost->signal = signal;
    innermost->lacksStack = signal == SIGSEGV && address >= stackLimit && address < stackStart;
    innermost->lacksMemory = errno == ENOMEM;
    siglongjmp(innermost->place, 1);
  }

  static void passOn(int signal, siginfo_t *info, void *context) {
    const struct sigaction &theirs = previous[signal];
    if (theirs.sa_handler == SIG_DFL || theirs.sa_handler == SIG_IGN) {
      sigaction(signal, &theirs, nullptr);
      raise(signal);
    } else if (theirs.sa_flags & SA_SIGINFO) {
      theirs.sa_sigaction(signal, info, context);
    } else {
      theirs.sa_handler(signal);
    }
  }

  static void onFatalError(void *, const char *reason, bool) {
    if (!innermost)
      throw std::runtime_error(reason);
    innermost->fatalError = reason;
    siglongjmp(innermost->place, 1);
  }

  static inline std::mutex mutex;
  static inline unsigned users = 0;
  static inline struct sigaction previous[NSIG];
};

/// Short enough to need no memory itself.
Failure outOfMemory() { return {false, "out of memory"}; }

Failure failureOf(const Recovery &recovery) {
  if (recovery.lacksStack)
    return {false, "the code is nested too deeply for the translator's stack; split the longest "
                   "expression or statement"};
  if (recovery.lacksMemory)
    return outOfMemory();
  return {true, recovery.signal ? strsignal(recovery.signal) : recovery.fatalError};
}

std::optional<Failure> catchExceptions(llvm::function_ref<void()> work) {
  try {
    work();
    return std::nullopt;
  } catch (const std::bad_alloc &) {
    return outOfMemory();
  } catch (const std::system_error &error) {
    // A thread that cannot start has found no room for its stack.
    bool lacksMemory = error.code() == std::errc::resource_unavailable_try_again;
    return lacksMemory ? outOfMemory() : Failure{false, error.what()};
  } catch (const std::exception &error) {
    return Failure{true, error.what()};
  }
}

std::optional<Failure> runOnThisThread(llvm::function_ref<void()> work) {
  Recovery recovery;
  Recovery *outer = std::exchange(innermost, &recovery);
  if (sigsetjmp(recovery.place, /*savemask=*/1) != 0) {
    innermost = outer;
    return failureOf(recovery);
  }
  std::optional<Failure> failure = catchExceptions(work);
  innermost = outer;
  return failure;
}

/// Under a limit on the address space, most of it is left for the heap.
size_t stackBytes() {
  size_t bytes = largestStack;
  for (auto resource : {RLIMIT_AS, RLIMIT_DATA})
    if (rlimit limit = {}; getrlimit(resource, &limit) == 0)
      bytes = std::min<size_t>(bytes, limit.rlim_cur / 8);
  return bytes;
}

struct Job {
  llvm::function_ref<void()> work;
  size_t stackBytes;
  std::optional<Failure> failure;
};

void *runJob(void *argument) {
  Job &job = *static_cast<Job *>(argument);
  char handlerStack[handlerStackBytes];
  stack_t alternate = {handlerStack, 0, sizeof handlerStack};
  sigaltstack(&alternate, nullptr);
  stackStart = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  stackLimit = stackStart - job.stackBytes - guardBytes;
  job.failure = runOnThisThread(job.work);
  alternate.ss_flags = SS_DISABLE;
  sigaltstack(&alternate, nullptr);
  return nullptr;
}

} // namespace

std::optional<Failure> runContained(llvm::function_ref<void()> work) {
  if (innermost)
    return runOnThisThread(work);
  CrashHandlers handlers;
  Job job = {work, stackBytes(), std::nullopt};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, job.stackBytes);
  pthread_attr_setguardsize(&attributes, guardBytes);
  pthread_t thread;
  bool hasStarted = pthread_create(&thread, &attributes, runJob, &job) == 0;
  pthread_attr_destroy(&attributes);
  if (!hasStarted)
    return outOfMemory();
  pthread_join(thread, nullptr);
  return std::move(job.failure);
}

} // namespace cuport
