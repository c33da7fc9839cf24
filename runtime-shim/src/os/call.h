// What surrounds every runtime call: the lock, the trace, and errors on their way to CUDA's codes.
#pragma once

#include "error.h"

#include <cuport/api/core.h>

#include <cstdint>
#include <map>
#include <memory>
#include <type_traits>

namespace cuport::shim {

/// One lock guards all of the shim's state. Anything that waits does so inside one of these.
struct Unlocked {
  Unlocked();
  ~Unlocked();
  Unlocked(const Unlocked &) = delete;
};

/// For slow work that one thread does while unlocked, and whose result others need. It waits until
/// no other thread has one for the same flag.
class Exclusive {
public:
  explicit Exclusive(bool &isBusy);
  ~Exclusive();
  Exclusive(const Exclusive &) = delete;

private:
  bool &isBusy;
};

/// Host callbacks may not call the runtime.
struct InCallback {
  InCallback();
  ~InCallback();
  InCallback(const InCallback &) = delete;
};

/// From now on the driver may be gone, and calls fail as CUDA's do.
void beginUnloading();

/// Each gives what `body` throws.
cudaError_t runLocked(void (*body)(void *), void *context);
cudaError_t runCall(const char *name, void (*body)(void *), void *context);

/// Runs `body` under the lock, for work that the program did not ask for. What it throws becomes
/// the result.
template <class Body> cudaError_t locked(Body body) {
  return runLocked([](void *context) { (*static_cast<Body *>(context))(); },
                   static_cast<void *>(&body));
}

/// The same for the call `name`, which is traced. A failure is also the thread's last error.
template <class Body> cudaError_t api(const char *name, Body body) {
  return runCall(
      name, [](void *context) { (*static_cast<Body *>(context))(); }, static_cast<void *>(&body));
}

/// As `api`, for a body that says whether work has finished. Not being ready is no error.
template <class Body> cudaError_t query(const char *name, Body body) {
  bool ready = true;
  cudaError_t error = api(name, [&] { ready = body(); });
  return ready ? error : cudaErrorNotReady;
}

uintptr_t nextHandle();

/// The objects behind opaque handles. No handle is used twice, so a stale one is always noticed.
template <class Handle, class Object> class Handles {
public:
  Handle add(std::shared_ptr<Object> object) {
    auto handle = reinterpret_cast<Handle>(nextHandle());
    objects.emplace(handle, std::move(object));
    return handle;
  }
  std::shared_ptr<Object> get(Handle handle,
                              cudaError_t ifUnknown = cudaErrorInvalidResourceHandle) const {
    auto found = objects.find(handle);
    require(found != objects.end(), ifUnknown);
    return found->second;
  }
  void erase(Handle handle) { objects.erase(handle); }
  template <class Predicate> void eraseIf(Predicate matches) {
    for (auto at = objects.begin(); at != objects.end();)
      at = matches(*at->second) ? objects.erase(at) : std::next(at);
  }

private:
  std::map<Handle, std::shared_ptr<Object>> objects;
};

} // namespace cuport::shim
