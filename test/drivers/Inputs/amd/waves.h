// Runs a kernel's work-items as fibers of one thread, in waves and one work-group at a time.
#pragma once

#include <array>
#include <cstdint>

namespace amd {

using Triple = std::array<uint32_t, 3>;

struct Launch {
  void (*entry)(void **);
  void **arguments;
  Triple grid, block;
  unsigned waveSize;
};

void run(const Launch &launch);

/// The work-item that is running.
struct Position {
  const Launch *launch;
  Triple group, local;
  unsigned lane;
};
const Position &position();

/// The lanes of a wave that came to one call, and what each brought.
struct Meeting {
  uint64_t lanes;
  std::array<uint32_t, 64> values;
};

/// Waits until no lane of the wave can go on. Those at the call with the lowest number then meet.
const Meeting &meetWave(unsigned site, uint32_t value);
void meetGroup(unsigned site);

} // namespace amd
