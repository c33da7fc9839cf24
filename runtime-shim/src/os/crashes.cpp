#include "crashes.h"

#ifdef _WIN32
namespace cuport::shim {

// A crash is left to Windows.
bool programHandlesCrashes() { return true; }
void explainCrashes(std::string_view (*)(std::string_view)) {}

} // namespace cuport::shim
#else
#include <csignal>
#include <cstdio>
#include <dlfcn.h>
#include <ucontext.h>
#include <unistd.h>

namespace cuport::shim {
namespace {

std::string_view (*kernelOfSymbol)(std::string_view) = nullptr;

void *instructionOf([[maybe_unused]] const ucontext_t &context) {
#if defined(__x86_64__)
  return reinterpret_cast<void *>(context.uc_mcontext.gregs[REG_RIP]);
#elif defined(__aarch64__)
  return reinterpret_cast<void *>(context.uc_mcontext.pc);
#else
  return nullptr;
#endif
}

/// The process is about to end, so a call that is unsafe in a handler can lose only the message.
void onCrash(int number, siginfo_t *fault, void *context) {
  Dl_info place = {};
  if (fault->si_code > 0 && dladdr(instructionOf(*static_cast<ucontext_t *>(context)), &place) &&
      place.dli_sname)
    if (std::string_view kernel = kernelOfSymbol(place.dli_sname); !kernel.empty())
      dprintf(STDERR_FILENO,
              "cuport: %.*s made an illegal memory access, which on a CPU ends the program. "
              "`cuport run --sanitize` finds the line\n",
              int(kernel.size()), kernel.data());
  std::signal(number, SIG_DFL);
  std::raise(number);
}

} // namespace

bool programHandlesCrashes() {
  static const bool handles = [] {
    struct sigaction handler = {};
    return sigaction(SIGSEGV, nullptr, &handler) != 0 || handler.sa_handler != SIG_DFL;
  }();
  return handles;
}

void explainCrashes(std::string_view (*kernelOf)(std::string_view symbol)) {
  if (programHandlesCrashes() || kernelOfSymbol)
    return;
  kernelOfSymbol = kernelOf;
  struct sigaction handler = {};
  handler.sa_sigaction = onCrash;
  handler.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &handler, nullptr);
}

} // namespace cuport::shim
#endif
