// Opens the device, reports errors, and marks points in the queue.
#include "session.h"

#include <map>
#include <mutex>

namespace cuport::shim {
namespace {

bool isOver = false;

/// A driver that runs kernels in this process crashes if they outlast its static objects. `exit`
/// destroys the calling thread's objects before those.
struct WaitAtExit {
  ~WaitAtExit() { clFinish(queue); }
  cl_command_queue queue;
};

Owned<cl_event> &markerOf(Event event) {
  auto &markers = immortal<std::map<Event, Owned<cl_event>>>();
  require(markers.count(event), cudaErrorInvalidResourceHandle);
  return markers[event];
}

bool isReached(cl_event marker) {
  return !marker ||
         CL_INFO(cl_int, clGetEventInfo, marker, CL_EVENT_COMMAND_EXECUTION_STATUS) <= CL_COMPLETE;
}

} // namespace

Session::Session() {
  std::vector<Hardware> all = findHardware();
  hardware = all[chooseHardware(all).front()];
  hardware.driver->start();
  context.reset(CL_CREATE(clCreateContext, nullptr, 1, &hardware.id, nullptr, nullptr));
  queue.reset(
      CL_CREATE(clCreateCommandQueue, context.get(), hardware.id, CL_QUEUE_PROFILING_ENABLE));
  atexit([] { isOver = true; });
}

Status inSession(const char *name, const std::function<void(Session &)> &body) {
  if (tracing())
    fprintf(stderr, "%s\n", name);
  std::lock_guard<std::mutex> held(immortal<std::mutex>());
  std::function<void()> call = [&] {
    require(!isOver, cudaErrorCudartUnloading);
    auto &session = immortal<Session>();
#ifndef _WIN32
    thread_local WaitAtExit waitAtExit = {session.queue.get()};
#endif
    body(session);
  };
  Status status = catchErrors([](void *it) { (*static_cast<decltype(call) *>(it))(); }, &call);
  return status == success ? status : lastError() = status;
}

} // namespace cuport::shim

namespace cuport {

using namespace shim;

Status getError() { return std::exchange(lastError(), success); }
Status peekError() { return lastError(); }
const char *errorName(Status status) { return textOf(status).name; }
const char *errorString(Status status) { return textOf(status).description; }

void deviceOnly() {
  warn("host code called a function that only kernels have");
  abort();
}

Status finish() {
  return inSession(__func__, [](Session &session) { CL(clFinish, session.queue.get()); });
}

Status createEvent(Event *event, unsigned /*flags*/) {
  return inSession(__func__, [&](Session &) {
    static uintptr_t count = 0;
    immortal<std::map<Event, Owned<cl_event>>>()[out(event) = reinterpret_cast<Event>(++count)];
  });
}

Status releaseEvent(Event event) {
  return inSession(__func__, [&](Session &) {
    markerOf(event);
    immortal<std::map<Event, Owned<cl_event>>>().erase(event);
  });
}

Status enqueueMarker(Event event, Queue /*queue*/) {
  return inSession(__func__, [&](Session &session) {
    cl_event marker = nullptr;
    CL(clEnqueueMarkerWithWaitList, session.queue.get(), 0, nullptr, &marker);
    markerOf(event) = Owned<cl_event>(marker);
    CL(clFlush, session.queue.get());
  });
}

Status waitForEvent(Event event) {
  return inSession(__func__, [&](Session &) {
    if (cl_event marker = markerOf(event).get())
      CL(clWaitForEvents, 1, &marker);
  });
}

Status queryEvent(Event event) {
  bool isReady = true;
  Status status =
      inSession(__func__, [&](Session &) { isReady = isReached(markerOf(event).get()); });
  return isReady ? status : notReady;
}

Status elapsedTime(float *milliseconds, Event start, Event end) {
  if (queryEvent(start) == notReady || queryEvent(end) == notReady)
    return notReady;
  return inSession(__func__, [&](Session &) {
    auto timeOf = [](Event event) {
      require(markerOf(event) != nullptr, cudaErrorInvalidResourceHandle);
      return CL_INFO(cl_long, clGetEventProfilingInfo, markerOf(event).get(),
                     CL_PROFILING_COMMAND_END);
    };
    out(milliseconds) = float(double(timeOf(end) - timeOf(start)) / 1e6);
  });
}

} // namespace cuport
