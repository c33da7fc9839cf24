// The calls on events.
#include "events.h"

#include "../core/machine.h"

#include <cuport/api/streams.h>

namespace cuport::shim {
namespace {

using EventHandles = Handles<cudaEvent_t, Event>;

} // namespace

std::shared_ptr<Event> eventOf(cudaEvent_t handle) {
  std::shared_ptr<Event> event = immortal<EventHandles>().get(handle);
  require(!event->device->isClosed(), cudaErrorContextIsDestroyed);
  return event;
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

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t handle, unsigned flags) {
  return api("cudaEventRecord", [&] {
    require(flags <= cudaEventRecordExternal);
    std::shared_ptr<Stream> stream = streamOf(handle);
    std::shared_ptr<Event> recorded = eventOf(event);
    if (flags == cudaEventRecordDefault)
      return record(*recorded, *stream);
    require(stream->capture != nullptr, cudaErrorIllegalState);
    stream->capture->add(*stream, RecordStep{event});
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event, unsigned flags) {
  return api(__func__, [&] {
    require(flags <= cudaEventWaitExternal);
    std::shared_ptr<Stream> stream = streamOf(handle);
    std::shared_ptr<Event> awaited = eventOf(event);
    if (flags == cudaEventWaitDefault)
      return waitFor(*stream, *awaited);
    require(stream->capture != nullptr, cudaErrorIllegalState);
    stream->capture->add(*stream, WaitStep{event});
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t handle) {
  return api(__func__, [&] {
    std::shared_ptr<Event> event = eventOf(handle);
    if (Marker marker = markerOf(*event)) {
      event->device->await(marker);
      settle(*event->device);
    }
  });
}

cudaError_t cudaEventQuery(cudaEvent_t handle) {
  return query(__func__, [&] {
    std::shared_ptr<Event> event = eventOf(handle);
    if (Marker marker = markerOf(*event); marker && !event->device->reached(marker))
      return false;
    settle(*event->device);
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
