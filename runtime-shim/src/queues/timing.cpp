// Takes a time from the driver's profiling, or from a kernel on either side of the launch.
#include "timing.h"

#include "../memory/service.h"
#include "queues.h"

namespace cuport::shim {

std::optional<Timing> Timing::of(Stream &stream, const std::function<cl_int(cl_event *)> &enqueue) {
  Device &device = *stream.device;
  Timing timing;
  if (!timesByKernel(device)) {
    cl_event event = nullptr;
    if (enqueue(&event) != CL_SUCCESS)
      return {};
    timing.end = own(event);
    return timing;
  }

  auto writeTime = [&](const Stamp &stamp) {
    timing.end = enqueueStampKernel(device, stream.begin(), stamp.get());
    keepStamp(device, timing.end, stamp);
  };
  timing.before = takeStamp(device);
  timing.after = takeStamp(device);
  writeTime(timing.before);
  if (enqueue(nullptr) != CL_SUCCESS)
    return {};
  writeTime(timing.after);
  return timing;
}

std::optional<uint64_t> Timing::nanoseconds(Device &device) const {
  if (!device.reached(end))
    return {};
  if (after)
    return *after - *before;
  auto timeOf = [&](cl_profiling_info what) {
    return CL_INFO(cl_ulong, clGetEventProfilingInfo, end.get(), what);
  };
  return timeOf(CL_PROFILING_COMMAND_END) - timeOf(CL_PROFILING_COMMAND_START);
}

} // namespace cuport::shim
