// The part of `cuport verify` that is linked into the user's program. It stops the program around
// each launch and lets cuport read its memory; it knows nothing of types or of records.
//
// Programs call CUDA from static constructors and destructors, so no state here has either.
#pragma once

#include "protocol.h"

#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <unistd.h>

namespace cuport {
namespace recorder {

using protocol::Kind;

// Each backend defines these.
bool waitForDevice();
bool readDevice(void *to, const void *from, size_t size);
void fillWithZeros(void *address, size_t size);
void describeDevice();

/// Lets one thread at a time talk to cuport, or launch.
class Turn {
public:
  Turn() { begin(); }
  ~Turn() { end(); }
  static void begin() { pthread_mutex_lock(mutex()); }
  static void end() { pthread_mutex_unlock(mutex()); }

private:
  static pthread_mutex_t *mutex() {
    static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    return &mutex;
  }
};

/// Whether this thread is inside a library's routine.
inline bool &isInLibrary() {
  static thread_local bool inside = false;
  return inside;
}

/// Without cuport at the other end, there is no point in going on.
inline void require(bool connected) {
  if (!connected)
    _exit(EXIT_FAILURE);
}

inline int connection() {
  static const int socket = [] {
    const char *number = getenv(protocol::socketVariable);
    require(number);
    int inherited = int(strtol(number, nullptr, 10));
    fcntl(inherited, F_SETFD, FD_CLOEXEC);
    return inherited;
  }();
  return socket;
}

inline void tell(Kind kind, uint64_t address = 0, uint64_t size = 0, const char *text = "") {
  Turn turn;
  protocol::Message message = {kind, uint32_t(strlen(text)), address, size};
  require(protocol::sendAll(connection(), &message, sizeof message) &&
          protocol::sendAll(connection(), text, message.textSize));
}

inline void answerQuestions(const void *const *arguments) {
  for (;;) {
    protocol::Message question;
    require(protocol::receiveAll(connection(), &question, sizeof question));
    if (question.kind == Kind::Continue)
      return;
    void *bytes = malloc(question.size);
    size_t size = bytes ? question.size : 0;
    if (bytes && question.kind == Kind::ReadArgument)
      memcpy(bytes, arguments[question.address], size);
    else if (!readDevice(bytes, reinterpret_cast<const void *>(question.address), size))
      size = 0;
    tell(Kind::Data, 0, size);
    require(protocol::sendAll(connection(), bytes, size));
    free(bytes);
  }
}

/// Device memory starts as zeros, so that what a program never writes is the same on both sides.
inline void allocated(void *address, size_t size, bool isHostVisible) {
  if (!address || size == 0 || isInLibrary())
    return;
  Turn turn;
  if (!isHostVisible && waitForDevice()) {
    fillWithZeros(address, size);
    waitForDevice();
  }
  tell(Kind::Allocated, uintptr_t(address), size);
}

inline void released(const void *address) { tell(Kind::Released, uintptr_t(address)); }

/// The address in the executable's file of the call that returns to `site`.
inline uint64_t callAddress(const void *site) {
  uintptr_t bias = 0;
  auto readFirst = [](dl_phdr_info *executable, size_t, void *bias) {
    *static_cast<uintptr_t *>(bias) = executable->dlpi_addr;
    return 1;
  };
  dl_iterate_phdr(readFirst, &bias);
  return site ? uintptr_t(site) - 1 - bias : 0;
}

inline uint64_t nanoseconds() {
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

/// Call with the device idle, and keep the turn until `endLaunch`. Returns the time.
inline uint64_t beginLaunch(Kind kind, const char *name, const void *const *arguments,
                            uint64_t caller = 0) {
  static bool isDescribed = false;
  if (!isDescribed)
    describeDevice();
  isDescribed = true;
  static pthread_t launcher = pthread_self();
  if (!pthread_equal(launcher, pthread_self()))
    tell(Kind::OtherThread);
  launcher = pthread_self();
  tell(kind, caller, 0, name);
  answerQuestions(arguments);
  return nanoseconds();
}

inline void endLaunch(uint64_t start) {
  if (!waitForDevice())
    return tell(Kind::Faulted);
  tell(Kind::Finished, 0, nanoseconds() - start);
  answerQuestions(nullptr);
}

} // namespace recorder
} // namespace cuport
