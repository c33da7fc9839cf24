// Failures on their way to a call's result, and messages.
#pragma once

#include <driver_types.h>

#include <string>

namespace cuport::shim {

/// Ends a call with `code`. A reason is printed, so only what CUDA would not explain has one.
struct Error {
  cudaError_t code;
  std::string reason;
};

[[noreturn]] void fail(cudaError_t code, std::string reason = {});

inline void require(bool holds, cudaError_t code = cudaErrorInvalidValue) {
  if (!holds)
    fail(code);
}

/// The place where a call leaves a result.
template <class T> T &out(T *place) {
  require(place != nullptr);
  return *place;
}

/// Prints on standard error, once for each distinct message. It does not need the lock.
void warn(const std::string &message);

bool tracing();

/// Static storage that outlives the program's static destructors, which may call the runtime.
template <class T> T &immortal() {
  static T *object = new T;
  return *object;
}

struct ErrorText {
  const char *name, *description;
};
ErrorText textOf(cudaError_t error);

/// What cudaGetLastError gives this thread.
cudaError_t &lastError();

/// Gives what `body` throws.
cudaError_t catchErrors(void (*body)(void *), void *context);

} // namespace cuport::shim
