// Order within and between streams.
#include "stream.h"

#include <cuport/cuport.h>

#include <algorithm>
#include <atomic>

namespace cuport::shim {
namespace {

std::atomic<bool> defaultIsPerThread{false};

/// Plain data, so that a static destructor can still use it after the thread's objects are gone.
thread_local std::map<int, std::shared_ptr<Stream>> *threadStreams = nullptr;

struct RetireAtThreadExit {
  ~RetireAtThreadExit() {
    api(nullptr, [] {
      for (auto &[number, stream] : *threadStreams)
        if (stream)
          stream->retire();
      delete std::exchange(threadStreams, nullptr);
    });
  }
};

std::shared_ptr<Stream> perThreadStream(Device &device) {
  if (!threadStreams)
    threadStreams = new std::map<int, std::shared_ptr<Stream>>;
  thread_local RetireAtThreadExit retireAtThreadExit;
  std::shared_ptr<Stream> &stream = (*threadStreams)[device.number];
  if (!stream || stream->device.get() != &device) {
    stream = addStream(device, Stream::Kind::Blocking);
    stream->handle = cudaStreamPerThread;
  }
  return stream;
}

} // namespace

Stream::Stream(std::shared_ptr<Device> owner, Kind kind) : device(std::move(owner)), kind(kind) {
  queue.reset(CL_CREATE(clCreateCommandQueue, device->context.get(), device->hardware.id,
                        device->timesByKernel() ? 0 : CL_QUEUE_PROFILING_ENABLE));
}

void Stream::refuseCapture() const {
  if (capture)
    capture->refuse(cudaErrorStreamCaptureUnsupported);
}

void Stream::followDefaultRules() {
  if (kind == Kind::Blocking) {
    Stream &legacy = *device->legacyStream;
    if (seenOfLegacy < legacy.queued || legacy.isLent)
      follow(legacy);
    seenOfLegacy = legacy.queued;
  } else if (kind == Kind::Legacy) {
    for (const auto &other : device->streams) {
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
  queued++;
  return queue.get();
}

void Stream::flush() {
  // NVIDIA's driver starts a command at once unless it waits for another queue, and a flush would
  // add half to the cost of a launch.
  if (!device->hardware.architecture || done < afterLastWait)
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
  uint64_t target = queued;
  if (done == target && !isLent)
    return;
  cl_int status;
  {
    Unlocked waiting;
    status = CL_TRY(clFinish, queue.get());
  }
  device->checkWait("clFinish", status);
  done = std::max(done, target);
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
  device->dropFinished();
  device->settle();
}

bool Stream::poll() {
  refuseCapture();
  if (kind == Kind::Legacy)
    followDefaultRules();
  if (!isIdle())
    return false;
  device->settle(/*mayWait=*/false);
  return true;
}

void Stream::retire() {
  isRetired = true;
  capture = nullptr;
}

void Stream::drainQuietly() {
  if (done == queued)
    return;
  Unlocked waiting;
  if (CL_TRY(clFinish, queue.get()) != CL_SUCCESS) // Memory is about to go, so try harder.
    CL_TRY(clFinish, queue.get());
}

std::shared_ptr<Stream> addStream(Device &device, Stream::Kind kind) {
  for (const auto &stream : std::vector(device.streams))
    if (stream->isRetired && stream->isIdle())
      device.streams.erase(std::find(device.streams.begin(), device.streams.end(), stream));
  device.hasNonBlockingStreams |= kind == Stream::Kind::NonBlocking;
  return device.streams.emplace_back(std::make_shared<Stream>(device.shared_from_this(), kind));
}

std::shared_ptr<Stream> streamOf(cudaStream_t handle) {
  if (handle == cudaStreamPerThread || (!handle && defaultIsPerThread))
    return perThreadStream(*currentDevice());
  if (!handle || handle == cudaStreamLegacy)
    return currentDevice()->legacyStream;
  std::shared_ptr<Stream> stream = immortal<StreamHandles>().get(handle);
  stream->device->requireWorking();
  return stream;
}

void synchronize(Device &device) {
  for (const auto &stream : device.streams)
    stream->refuseCapture();
  device.finish();
  device.settle();
}

} // namespace cuport::shim

void cuport::detail::usePerThreadStreams() { shim::defaultIsPerThread = true; }
