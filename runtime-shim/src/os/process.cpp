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

bool isLoaded(const char *library) { return GetModuleHandleA(library); }

// The linker sets the size of stacks here.
LargeStacks::LargeStacks(size_t) {}
LargeStacks::~LargeStacks() = default;

} // namespace cuport::shim
#else
#include <algorithm>
#include <dlfcn.h>
#include <pthread.h>

namespace cuport::shim {
namespace {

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

} // namespace

void changeSetting(const char *name, const char *value) { setenv(name, value, /*overwrite=*/1); }

void *findSymbol(const char *library, const char *name) {
  void *loaded = dlopen(library, RTLD_LAZY);
  return loaded ? dlsym(loaded, name) : nullptr;
}

bool isLoaded(const char *library) { return dlopen(library, RTLD_LAZY | RTLD_NOLOAD); }

LargeStacks::LargeStacks(size_t bytes)
    : usual(changeStackSize([&](size_t old) { return std::max(old, bytes); })) {}

LargeStacks::~LargeStacks() {
  changeStackSize([&](size_t) { return usual; });
}

} // namespace cuport::shim
#endif
