// Recording events, and waiting for them.
#include "event.h"

#include "../memory/service.h"
#include "host_work.h"
#include "queues.h"

#include <cuport/api/streams.h>

#include <algorithm>

namespace cuport::shim {
namespace {

void joinCapture(Stream &stream, const Event &event) {
  require(!event.capture->isOver);
  if (stream.kind == Stream::Kind::Legacy)
    event.capture->refuse(cudaErrorStreamCaptureImplicit);
  if (stream.capture && stream.capture != event.capture)
    stream.capture->refuse(cudaErrorStreamCaptureMerge);
  if (!std::exchange(stream.capture, event.capture))
    stream.frontier.clear();
  for (auto *node : event.frontier)
    if (!std::count(stream.frontier.begin(), stream.frontier.end(), node))
      stream.frontier.push_back(node);
}

} // namespace

Marker markerOf(const Event &event) {
  event.device->requireWorking();
  if (event.capture && !event.capture->isOver)
    event.capture->refuse(cudaErrorCapturedEvent);
  require(!event.capture);
  return event.marker;
}

cl_ulong timeOf(const Event &event) {
  if (event.stamp)
    return *event.stamp;
  return CL_INFO(cl_ulong, clGetEventProfilingInfo, event.marker.get(), CL_PROFILING_COMMAND_END);
}

// A kernel may still be about to write the stamp.
void discard(const Event &event) {
  if (event.stamp && !event.device->isClosed())
    keepStamp(*event.device, event.marker, event.stamp);
}

void record(Event &event, Stream &stream) {
  require(event.device == stream.device, cudaErrorInvalidResourceHandle);
  Event fresh = {event.device, event.flags, nullptr, nullptr, stream.capture, stream.frontier};
  if (!stream.capture && timesByKernel(*event.device) && !(event.flags & cudaEventDisableTiming)) {
    fresh.stamp = takeStamp(*event.device);
    fresh.marker = enqueueStampKernel(*event.device, stream.begin(), fresh.stamp.get());
    stream.flush();
  } else if (!stream.capture) {
    stream.begin();
    fresh.marker = stream.mark();
  }
  discard(std::exchange(event, fresh));
}

void waitFor(Stream &stream, const Event &event) {
  if (event.capture)
    return joinCapture(stream, event);
  if (!event.marker)
    return;
  if (stream.capture)
    stream.capture->refuse(cudaErrorStreamCaptureIsolation);
  if (event.device == stream.device) {
    stream.begin();
    stream.follow(event.marker);
    return stream.flush();
  }
  // A queue cannot wait for an event of another context, but the host can.
  enqueueHostWork(stream, [marker = event.marker](cudaError_t) {
    cl_event awaited = marker.get();
    CL_TRY(clWaitForEvents, 1, &awaited); // The other device reports its own failures.
  });
}

} // namespace cuport::shim
