// The lock, the trace, and each thread's last error.
#include "call.h"

#include "program.h"

#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <utility>

namespace cuport::shim {
namespace {

std::mutex theLock;
bool unloading = false;
thread_local bool inCallback = false;

} // namespace

Unlocked::Unlocked() { theLock.unlock(); }
Unlocked::~Unlocked() { theLock.lock(); }

Exclusive::Exclusive(bool &isBusy) : isBusy(isBusy) {
  std::unique_lock<std::mutex> held(theLock, std::adopt_lock);
  immortal<std::condition_variable>().wait(held, [&] { return !isBusy; });
  held.release();
  isBusy = true;
}

Exclusive::~Exclusive() {
  isBusy = false;
  immortal<std::condition_variable>().notify_all();
}

InCallback::InCallback() { inCallback = true; }
InCallback::~InCallback() { inCallback = false; }

void beginUnloading() {
  locked([] { unloading = true; });
}

cudaError_t runLocked(void (*body)(void *), void *context) {
  if (isForkedChild())
    return cudaErrorInitializationError;
  std::lock_guard<std::mutex> held(theLock);
  if (unloading)
    return cudaErrorCudartUnloading;
  return catchErrors(body, context);
}

cudaError_t runCall(const char *name, void (*body)(void *), void *context) {
  if (tracing())
    std::fprintf(stderr, "%s\n", name);
  cudaError_t error = inCallback ? cudaErrorNotPermitted : runLocked(body, context);
  if (error == cudaSuccess)
    return error;
  if (tracing())
    std::fprintf(stderr, "  = %s\n", textOf(error).name);
  return lastError() = error;
}

uintptr_t nextHandle() {
  static uintptr_t last = 0x1000;
  return last += 16;
}

} // namespace cuport::shim

using namespace cuport::shim;

cudaError_t cudaGetLastError() { return std::exchange(lastError(), cudaSuccess); }
cudaError_t cudaPeekAtLastError() { return lastError(); }
const char *cudaGetErrorName(cudaError_t error) { return textOf(error).name; }
const char *cudaGetErrorString(cudaError_t error) { return textOf(error).description; }
