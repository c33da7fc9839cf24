// Tells a crash in a kernel from one in host code, by where the instruction lies.
#include "crash.h"

#include <csignal>
#include <cstdio>
#include <cstring>
#include <dlfcn.h>
#include <string_view>
#include <ucontext.h>
#include <unistd.h>

namespace cuport::shim {
namespace {

void *instructionOf([[maybe_unused]] const ucontext_t &context) {
#if defined(__x86_64__)
  return reinterpret_cast<void *>(context.uc_mcontext.gregs[REG_RIP]);
#elif defined(__aarch64__)
  return reinterpret_cast<void *>(context.uc_mcontext.pc);
#else
  return nullptr;
#endif
}

/// PoCL makes a library of each kernel. The result is empty if the instruction is in none.
std::string_view kernelAt(void *instruction) {
  Dl_info place = {};
  if (!dladdr(instruction, &place))
    return {};
  std::string_view name = place.dli_sname ? place.dli_sname : "", prefix = "_pocl_kernel_";
  if (name.substr(0, prefix.size()) != prefix)
    return {};
  name.remove_prefix(prefix.size());
  return name.substr(0, name.rfind("_workgroup"));
}

/// The process is about to end, so a call that is unsafe in a handler can lose only the message.
void onCrash(int number, siginfo_t *fault, void *context) {
  void *instruction = instructionOf(*static_cast<ucontext_t *>(context));
  if (std::string_view kernel = fault->si_code > 0 ? kernelAt(instruction) : ""; !kernel.empty())
    dprintf(STDERR_FILENO,
            "cuport: %.*s made an illegal memory access, which on a CPU ends the program. "
            "`cuport run --sanitize` finds the line\n",
            int(kernel.size()), kernel.data());
  std::signal(number, SIG_DFL);
  std::raise(number);
}

} // namespace

bool crashesAreHandled() {
  struct sigaction handler = {};
  return sigaction(SIGSEGV, nullptr, &handler) != 0 || handler.sa_handler != SIG_DFL;
}

void explainCrashesInKernels() {
  struct sigaction handler = {};
  handler.sa_sigaction = onCrash;
  handler.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &handler, nullptr);
}

} // namespace cuport::shim
