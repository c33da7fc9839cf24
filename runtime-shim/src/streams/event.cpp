// Events: markers in a queue, and their times.
#include "event.h"

#include "../core/service.h"

#include <cuport/api/streams.h>

#include <algorithm>

namespace cuport::shim {
namespace {

using EventHandles = Handles<cudaEvent_t, Event>;

/// The marker of an event that the host may wait for.
Marker markerOf(const Event &event) {
  event.device->requireWorking();
  if (event.capture && !event.capture->isOver)
    event.capture->refuse(cudaErrorCapturedEvent);
  require(!event.capture);
  return event.marker;
}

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

cl_ulong timeOf(const Event &event) {
  if (event.stamp)
    return *event.stamp;
  return CL_INFO(cl_ulong, clGetEventProfilingInfo, event.marker.get(), CL_PROFILING_COMMAND_END);
}

/// A kernel may still be about to write the stamp.
void discard(const Event &old) {
  if (old.stamp && !old.device->isClosed())
    old.device->keepUntil(old.marker, std::const_pointer_cast<uint64_t>(old.stamp));
}

} // namespace

std::shared_ptr<Event> eventOf(cudaEvent_t handle) {
  std::shared_ptr<Event> event = immortal<EventHandles>().get(handle);
  require(!event->device->isClosed(), cudaErrorContextIsDestroyed);
  return event;
}

void record(Event &event, Stream &stream) {
  require(event.device == stream.device, cudaErrorInvalidResourceHandle);
  Event fresh = {event.device, event.flags, nullptr, nullptr, stream.capture, stream.frontier};
  if (!stream.capture && event.device->timesByKernel() && !(event.flags & cudaEventDisableTiming)) {
    fresh.stamp = takeStamp(*event.device);
    fresh.marker = enqueueStampKernel(stream, fresh.stamp.get());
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

using namespace cuport::shim;

cudaError_t cudaEventCreate(cudaEvent_t *event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *handle, unsigned flags) {
  return api("cudaEventCreate", [&] {
    require(handle &&
            !(flags & ~(cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess)));
    require(!(flags & cudaEventInterprocess) || (flags & cudaEventDisableTiming));
    auto event = std::make_shared<Event>();
    event->device = currentDevice();
    event->flags = flags;
    *handle = immortal<EventHandles>().add(event);
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return api(__func__, [&] {
    std::shared_ptr<Event> destroyed = immortal<EventHandles>().get(event);
    immortal<EventHandles>().erase(event);
    require(!destroyed->device->isClosed(), cudaErrorContextIsDestroyed);
    discard(*destroyed);
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return api("cudaEventRecord", [&] {
    require(flags == cudaEventRecordDefault);
    record(*eventOf(event), *streamOf(stream));
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return api(__func__, [&] {
    require(flags == cudaEventWaitDefault);
    waitFor(*streamOf(stream), *eventOf(event));
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t handle) {
  return api(__func__, [&] {
    std::shared_ptr<Event> event = eventOf(handle);
    if (Marker marker = markerOf(*event)) {
      event->device->await(marker);
      event->device->settle();
    }
  });
}

cudaError_t cudaEventQuery(cudaEvent_t handle) {
  return query(__func__, [&] {
    std::shared_ptr<Event> event = eventOf(handle);
    if (Marker marker = markerOf(*event); marker && !event->device->reached(marker))
      return false;
    event->device->settle(/*mayWait=*/false);
    return true;
  });
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return query(__func__, [&] {
    require(milliseconds);
    std::shared_ptr<Event> first = eventOf(start), last = eventOf(end);
    require(markerOf(*first) && markerOf(*last) && first->device == last->device &&
                !((first->flags | last->flags) & cudaEventDisableTiming),
            cudaErrorInvalidResourceHandle);
    if (!first->device->reached(first->marker) || !last->device->reached(last->marker))
      return false;
    *milliseconds = float(double(cl_long(timeOf(*last) - timeOf(*first))) / 1e6);
    return true;
  });
}
