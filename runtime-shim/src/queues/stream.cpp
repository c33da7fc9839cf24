// Order within and between streams.
#include "queues.h"
#include "state.h"

#include <algorithm>

namespace cuport::shim {

Stream::Stream(std::shared_ptr<Device> owner, Kind kind) : device(std::move(owner)), kind(kind) {
  queue.reset(CL_CREATE(clCreateCommandQueue, device->context.get(), device->hardware.id,
                        timesByKernel(*device) ? 0 : CL_QUEUE_PROFILING_ENABLE));
}

void Stream::refuseCapture() const {
  if (capture)
    capture->refuse(cudaErrorStreamCaptureUnsupported);
}

void Stream::followDefaultRules() {
  if (kind == Kind::Blocking) {
    Stream &legacy = *queuesOf(*device).legacy;
    if (seenOfLegacy < legacy.queued || legacy.isLent)
      follow(legacy);
    seenOfLegacy = legacy.queued;
  } else if (kind == Kind::Legacy) {
    for (const auto &other : queuesOf(*device).streams) {
      if (other->kind != Kind::Blocking)
        continue;
      if (other->capture)
        other->capture->refuse(cudaErrorStreamCaptureImplicit);
      if (other->seenByLegacy < other->queued || other->isLent)
        follow(*other);
      other->seenByLegacy = other->queued;
    }
  }
}

cl_command_queue Stream::begin() {
  device->requireWorking();
  followDefaultRules();
  return append();
}

void Stream::flush() {
  if (!device->driver.startsCommandsAtOnce || done < afterLastWait)
    CL(clFlush, queue.get());
}

void Stream::keepPace() {
  constexpr uint64_t stride = 1024;
  if (queued - std::max(done, beforeMilestone) < stride)
    return;
  beforeMilestone = queued;
  if (Marker previous = std::exchange(milestone, mark()))
    device->await(previous);
}

Marker Stream::mark() {
  cl_event event = nullptr;
  CL(clEnqueueMarkerWithWaitList, queue.get(), 0, nullptr, &event);
  Marker marker = own(event);
  CL(clFlush, queue.get());
  return marker;
}

void Stream::follow(const Marker &marker) {
  cl_event event = marker.get();
  CL(clEnqueueBarrierWithWaitList, queue.get(), 1, &event, nullptr);
  afterLastWait = ++queued;
}

void Stream::follow(Stream &other) {
  if (&other != this && (other.mayBeBusy() || other.isLent))
    follow(other.mark());
}

void Stream::finish() {
  if (done == queued && !isLent)
    return;
  readStateAhead(*this);
  uint64_t target = queued;
  cl_int status;
  {
    Unlocked waiting;
    status = CL_TRY(clFinish, queue.get());
  }
  device->checkWait("clFinish", status);
  done = std::max(done, target);
  if (!mayBeBusy())
    countFollowedAsDone();
}

void Stream::countFollowedAsDone() {
  Queues &queues = queuesOf(*device);
  if (kind == Kind::Blocking)
    queues.legacy->done = std::max(queues.legacy->done, seenOfLegacy);
  else if (kind == Kind::Legacy)
    for (const auto &other : queues.streams)
      other->done = std::max(other->done, other->seenByLegacy);
}

bool Stream::isIdle() {
  if (done == queued)
    return true;
  if (!polled || beforePolled != queued) {
    polled = mark();
    beforePolled = queued;
  }
  if (device->reached(polled))
    done = queued;
  return done == queued;
}

void Stream::synchronize() {
  refuseCapture();
  if (kind == Kind::Legacy)
    followDefaultRules();
  finish();
  settle(*device);
}

bool Stream::poll() {
  refuseCapture();
  if (kind == Kind::Legacy)
    followDefaultRules();
  if (!isIdle())
    return false;
  settle(*device);
  return true;
}

void Stream::retire() {
  hasNoHandle = true;
  capture = nullptr;
}

void Stream::drainQuietly() {
  if (done == queued)
    return;
  Unlocked waiting;
  if (CL_TRY(clFinish, queue.get()) != CL_SUCCESS) // Memory is about to go, so try harder.
    CL_TRY(clFinish, queue.get());
}

} // namespace cuport::shim
