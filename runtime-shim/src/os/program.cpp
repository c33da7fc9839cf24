#include "program.h"

#ifdef _WIN32
#include <cstdio>
#include <io.h>
#include <windows.h>

namespace cuport::shim {
namespace {

const DWORD firstThread = GetCurrentThreadId();

} // namespace

bool isMainThread() { return GetCurrentThreadId() == firstThread; }
unsigned processNumber() { return GetCurrentProcessId(); }
bool errorsGoToTerminal() { return _isatty(_fileno(stderr)); }

std::string programPath() {
  char path[MAX_PATH];
  return {path, GetModuleFileNameA(nullptr, path, sizeof path)};
}

void stayLoaded(const void *address) {
  HMODULE library = nullptr;
  GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     static_cast<const char *>(address), &library);
}

// Windows has no fork.
void watchForks() {}
bool isForkedChild() { return false; }

} // namespace cuport::shim
#else
#include <dlfcn.h>
#include <filesystem>
#include <link.h>
#include <pthread.h>
#include <unistd.h>

namespace cuport::shim {
namespace {

bool hasForked = false;

} // namespace

bool isMainThread() { return gettid() == getpid(); }
unsigned processNumber() { return getpid(); }
bool errorsGoToTerminal() { return isatty(STDERR_FILENO); }

std::string programPath() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

void stayLoaded(const void *address) {
  Dl_info place = {};
  link_map *library = nullptr;
  // The program itself has no name.
  if (dladdr1(address, &place, reinterpret_cast<void **>(&library), RTLD_DL_LINKMAP) &&
      *library->l_name)
    dlopen(library->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

void watchForks() {
  pthread_atfork(nullptr, nullptr, [] { hasForked = true; });
}

bool isForkedChild() { return hasForked; }

} // namespace cuport::shim
#endif
