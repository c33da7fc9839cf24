// The handler for faults on guarded pages. It passes any other fault on.
#include "guard.h"

#include <cerrno>
#include <csignal>
#include <sys/mman.h>
#include <unistd.h>

namespace cuport::shim {
namespace {

struct sigaction previousHandler;

/// The fault is the thread's own doing, at a store, so the usual limits on a handler do not apply.
bool recover(void *address) {
  bool isOurs = false;
  auto takeBack = [&] {
    AllocationRef allocation = findAllocation(address);
    isOurs = allocation && allocation->guard;
    if (!isOurs)
      return;
    try {
      bringHome(*allocation->device);
    } catch (const Error &error) {
      // The device has failed, and the program's next call will say so.
      allocation->guard(*allocation, false);
      warn(error.reason);
    }
  };
  // A call may be storing its result there.
  if (holdsLock())
    takeBack();
  else
    api(nullptr, takeBack);
  return isOurs;
}

void onFault(int signal, siginfo_t *fault, void *context) {
  int savedErrno = errno;
  if (fault->si_code == SEGV_ACCERR && recover(fault->si_addr))
    errno = savedErrno;
  else if (previousHandler.sa_flags & SA_SIGINFO)
    previousHandler.sa_sigaction(signal, fault, context);
  else if (previousHandler.sa_handler != SIG_DFL && previousHandler.sa_handler != SIG_IGN)
    previousHandler.sa_handler(signal);
  else if (sigaction(signal, &previousHandler, nullptr) == 0)
    raise(signal);
}

void installHandler() {
  static bool isInstalled = false;
  if (std::exchange(isInstalled, true))
    return;
  struct sigaction handler = {};
  handler.sa_sigaction = onFault;
  handler.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &handler, &previousHandler);
}

void setGuard(Allocation &allocation, bool isAway) {
  // A callback that is queued before the kernel may still write, and cannot wait for it.
  if (isAway && allocation.device->pendingCallbacks > 0)
    return;
  installHandler();
  mprotect(allocation.host, allocation.size, isAway ? PROT_READ : PROT_READ | PROT_WRITE);
}

} // namespace

size_t pageSize() { return sysconf(_SC_PAGESIZE); }

void guardWhileAway(Allocation &allocation) {
  if (reinterpret_cast<uintptr_t>(allocation.host) % pageSize() == 0)
    allocation.guard = setGuard;
}

} // namespace cuport::shim
