// How long the device takes over one launch.
#pragma once

#include "stamps.h"

namespace cuport::shim {

class Timing {
public:
  /// `enqueue` queues the launch with the given place for its event, and returns the status.
  /// Empty if that fails.
  static std::optional<Timing> of(Stream &stream, const std::function<cl_int(cl_event *)> &enqueue);

  /// Empty until the launch has finished.
  std::optional<uint64_t> nanoseconds(Device &device) const;

private:
  Marker end;
  /// Only where the queue has no profiling.
  Stamp before, after;
};

} // namespace cuport::shim
