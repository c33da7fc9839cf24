// Lets processes do one thing one at a time.
#pragma once

#include <cstdint>
#include <filesystem>

namespace cuport::shim {

/// Waits until no other thread or process has the turn of this `number`, a lock on one byte of an
/// empty file. It goes on without the turn if the file cannot be locked, or after half a minute,
/// since the holder may be stopped in a debugger.
class Turn {
public:
  Turn(const std::filesystem::path &file, uint32_t number);
  Turn(const Turn &) = delete;
  ~Turn();

private:
  /// False only if another holds it.
  bool tryToTake() const;
  void wait() const;

  const intptr_t handle;
  const uint32_t number;
};

} // namespace cuport::shim
