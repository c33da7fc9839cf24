#include "process.h"

#include <cstdlib>

std::string cuport::shim::setting(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

#ifdef _WIN32
#include <windows.h>

namespace cuport::shim {

void changeSetting(const char *name, const char *value) { _putenv_s(name, value); }

void *findSymbol(const char *library, const char *name) {
  HMODULE loaded = LoadLibraryA(library);
  return loaded ? reinterpret_cast<void *>(GetProcAddress(loaded, name)) : nullptr;
}

// The linker sets the size of stacks here, and a crash is left to Windows.
LargeStacks::LargeStacks(size_t) {}
LargeStacks::~LargeStacks() = default;
bool programHandlesCrashes() { return true; }
void explainCrashes(std::string_view (*)(std::string_view)) {}

} // namespace cuport::shim
#else
#include <algorithm>
#include <csignal>
#include <cstdio>
#include <dlfcn.h>
#include <pthread.h>
#include <ucontext.h>
#include <unistd.h>

namespace cuport::shim {
namespace {

std::string_view (*kernelOfSymbol)(std::string_view) = nullptr;

/// Sets the size of new threads' stacks to what `change` makes of it, and returns the old one.
template <class Change> size_t changeStackSize(Change change) {
  pthread_attr_t attributes = {};
  size_t old = 0;
  pthread_getattr_default_np(&attributes);
  pthread_attr_getstacksize(&attributes, &old);
  pthread_attr_setstacksize(&attributes, change(old));
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
  return old;
}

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

void changeSetting(const char *name, const char *value) { setenv(name, value, /*overwrite=*/1); }

void *findSymbol(const char *library, const char *name) {
  void *loaded = dlopen(library, RTLD_LAZY);
  return loaded ? dlsym(loaded, name) : nullptr;
}

LargeStacks::LargeStacks(size_t bytes)
    : usual(changeStackSize([&](size_t old) { return std::max(old, bytes); })) {}

LargeStacks::~LargeStacks() {
  changeStackSize([&](size_t) { return usual; });
}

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
