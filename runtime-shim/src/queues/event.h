// A CUDA event: a marker in a queue, and its time.
#pragma once

#include "stamps.h"

namespace cuport::shim {

struct Event {
  std::shared_ptr<Device> device;
  unsigned flags = 0;
  /// Null until it is recorded.
  Marker marker;
  Stamp stamp;
  /// If it was last recorded during a capture: the nodes that a waiting stream must follow.
  std::shared_ptr<Capture> capture;
  Frontier frontier;
};

void record(Event &event, Stream &stream);
void waitFor(Stream &stream, const Event &event);

/// The marker of an event that the host may wait for.
Marker markerOf(const Event &event);
/// In nanoseconds, once the marker has been reached.
cl_ulong timeOf(const Event &event);
/// Keeps what queued work still needs of an event that is going.
void discard(const Event &event);

} // namespace cuport::shim
