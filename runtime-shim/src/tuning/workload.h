// Estimates the device time that a kernel has taken, from a few of its launches.
#pragma once

#include "../queues/timing.h"

namespace cuport::shim {

class Workload {
public:
  /// Timing may cost two more launches, so it is done only every few milliseconds.
  bool wantsSample() const {
    return !sample && (!latest || (uncounted + 1) * *latest >= 5'000'000);
  }
  /// Whether a launch was last seen to take about as long as queueing it does.
  bool isBrief() const { return latest && *latest < 20'000; }

  void queued(std::optional<Timing> timing) {
    if (timing)
      sample = std::move(timing);
    uncounted++;
  }

  /// Nanoseconds so far. Brief launches do not count, since no build would make them quicker.
  uint64_t total(Device &device) {
    if (std::optional<uint64_t> taken = sample ? sample->nanoseconds(device) : std::nullopt) {
      sample.reset();
      latest = taken;
      counted += isBrief() ? 0 : *taken * uncounted;
      uncounted = 0;
    }
    return counted;
  }

private:
  /// It stands for every launch since the one before it finished.
  std::optional<Timing> sample;
  std::optional<uint64_t> latest;
  uint64_t uncounted = 0, counted = 0;
};

} // namespace cuport::shim
