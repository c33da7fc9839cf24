// A CUDA event, and host work in a stream.
#pragma once

#include "../core/stamps.h"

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

std::shared_ptr<Event> eventOf(cudaEvent_t handle);
void record(Event &event, Stream &stream);
void waitFor(Stream &stream, const Event &event);

/// Runs `work` on a thread of the shim's, in the stream's order. It is told whether the work
/// before it succeeded.
void enqueueHostWork(Stream &stream, std::function<void(cudaError_t)> work);

} // namespace cuport::shim
