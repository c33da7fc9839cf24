// Keeps a driver from changing the numbers that a program gets from `rand`.
#pragma once

#include <cstdlib>
#include <mutex>

namespace cuport::shim {

#ifndef __GLIBC__
/// On Windows each thread and library has its own `rand`, and no way to set it aside.
struct SpareRand {};
#else
/// While any lives, `rand` and `srand` work on a spare state, in every thread.
class SpareRand {
public:
  SpareRand() {
    std::lock_guard lock(mutex);
    if (living++ == 0)
      own = initstate(1, spare, sizeof spare);
  }
  SpareRand(const SpareRand &) = delete;
  SpareRand &operator=(const SpareRand &) = delete;
  ~SpareRand() {
    std::lock_guard lock(mutex);
    if (--living == 0)
      setstate(own);
  }

private:
  static inline std::mutex mutex;
  static inline int living = 0;
  static inline char *own = nullptr;
  alignas(int) static inline char spare[128];
};
#endif

} // namespace cuport::shim
