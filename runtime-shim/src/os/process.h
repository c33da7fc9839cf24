// The process around a driver: its environment, libraries, stacks and crashes.
#pragma once

#include <string>
#include <string_view>

namespace cuport::shim {

/// The value of an environment variable, or an empty string.
std::string setting(const char *name);
void changeSetting(const char *name, const char *value);

/// Loads `library` and finds `name` in it, or gives null.
void *findSymbol(const char *library, const char *name);

/// Threads that start while it lives get stacks of at least `bytes`.
class LargeStacks {
public:
  explicit LargeStacks(size_t bytes);
  LargeStacks(const LargeStacks &) = delete;
  ~LargeStacks();

private:
  size_t usual = 0;
};

/// Asked before any driver starts, this tells whether the program has a handler of its own.
bool programHandlesCrashes();

/// Has a bad access say which kernel made it before it ends the process, in place of a driver's
/// handler. `kernelOf` is given the symbol around the instruction, and may answer with nothing.
void explainCrashes(std::string_view (*kernelOf)(std::string_view symbol));

} // namespace cuport::shim
