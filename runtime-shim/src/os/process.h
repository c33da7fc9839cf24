// The process around a driver: its environment, libraries and stacks.
#pragma once

#include <string>

namespace cuport::shim {

/// The value of an environment variable, or an empty string.
std::string setting(const char *name);
void changeSetting(const char *name, const char *value);

/// Loads `library` and finds `name` in it, or gives null.
void *findSymbol(const char *library, const char *name);
bool isLoaded(const char *library);

/// Threads that start while it lives get stacks of at least `bytes`.
class LargeStacks {
public:
  explicit LargeStacks(size_t bytes);
  LargeStacks(const LargeStacks &) = delete;
  ~LargeStacks();

private:
  size_t usual = 0;
};

} // namespace cuport::shim
