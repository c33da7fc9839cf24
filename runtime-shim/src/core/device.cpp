// Opens, resets and, at exit, drains the devices that a program sees.
#include "device.h"

#include "crash.h"
#include "memory.h"
#include "module.h"
#include "service.h"
#include "specialization.h"
#include "state.h"
#include "stream.h"

#include <algorithm>
#include <cstdlib>
#include <unistd.h>

namespace cuport::shim {
namespace {

struct Machine {
  std::vector<Hardware> visible;
  std::vector<std::shared_ptr<Device>> open;
  pid_t process = getpid();
};

thread_local int currentNumber = 0;

void awaitBuilds() {
  if (immortal<Machine>().process == getpid())
    api(nullptr, [] {
      for (const auto &device : immortal<Machine>().open)
        if (device)
          Specializer::awaitBuilds(*device);
    });
}

/// A driver that runs kernels in this process crashes if they outlast its static objects.
void drain() {
  if (immortal<Machine>().process != getpid())
    return;
  api(nullptr, [] {
    for (std::shared_ptr<Device> device : immortal<Machine>().open) // NOLINT: a wait unlocks
      if (device && (device->hardware.type & CL_DEVICE_TYPE_CPU || device->stateIsUnread ||
                     anyIsOnDevice(*device))) {
        device->requireWorking();
        device->finish();
        bringHome(*device);
        if (device->stateIsUnread)
          readState(*device, Printing::Discard);
      }
  });
}

/// `exit` destroys the calling thread's objects first, before any that a driver has made since.
struct DrainAtExit {
  ~DrainAtExit() {
    awaitBuilds();
    if (gettid() != getpid())
      return;
    drain();
    if (driverIsFragile)
      beginUnloading();
  }
  /// Each of its calls uses objects of the thread's, so static destructors must not reach it.
  bool driverIsFragile = false;
};

Machine &machine() {
  auto &machine = immortal<Machine>();
  if (machine.visible.empty()) {
    bool programHandlesCrashes = crashesAreHandled();
    std::vector<Hardware> all = findHardware();
    for (size_t index : chooseHardware(all))
      machine.visible.push_back(all[index]);
    if (!programHandlesCrashes && machine.visible[0].type & CL_DEVICE_TYPE_CPU)
      explainCrashesInKernels();
    machine.open.resize(machine.visible.size());
    std::atexit([] {
      awaitBuilds();
      drain();
      beginUnloading();
    });
  }
  return machine;
}

std::shared_ptr<Device> openDevice(int number) {
  auto device = std::make_shared<Device>(hardwareOf(number), number);
  try {
    device->serviceStream = std::make_shared<Stream>(device, Stream::Kind::NonBlocking);
    if (device->memoryModel == MemoryModel::Addresses && !addressesAreStable(*device))
      device->memoryModel = MemoryModel::Svm;
    device->legacyStream = addStream(*device, Stream::Kind::Legacy);
  } catch (...) {
    device->close();
    throw;
  }
  return device;
}

} // namespace

Device::Device(const Hardware &hardware, int number)
    : hardware(hardware), number(number), memoryModel(hardware.memoryModel) {
  // The device implies its platform, and Debian's loader refuses one that it did not find itself.
  context.reset(CL_CREATE(clCreateContext, nullptr, 1, &hardware.id, nullptr, nullptr));
}

void Device::keepUntil(Marker done, std::shared_ptr<void> object) {
  kept.emplace_back(std::move(done), std::move(object));
  dropFinished();
}

void Device::dropFinished() {
  while (!kept.empty() && reached(kept.front().first))
    kept.pop_front();
  if (!keptUntilIdle.empty() && !mayBeBusy())
    keptUntilIdle.clear();
}

bool Device::mayBeBusy() const {
  return std::any_of(streams.begin(), streams.end(), [](auto &each) { return each->mayBeBusy(); });
}

void Device::finish() {
  for (const auto &stream : std::vector(streams))
    stream->finish();
  dropFinished();
}

void Device::settle(bool mayWait) {
  Specializer::settle(*this);
  if (stateIsUnread && (mayWait || stateIsQuiet(*this)))
    readState(*this, Printing::Print);
  if (!migrating.empty())
    bringHome(*this);
}

void Device::breakDown(cudaError_t code, std::string reason) {
  requireWorking();
  fault = code;
  fail(code, std::move(reason));
}

void Device::checkWait(const char *function, cl_int status) {
  if (status == CL_SUCCESS)
    return requireWorking();
  // NVIDIA's driver does not say which fault it was, and this is by far the commonest.
  breakDown(hardware.architecture ? cudaErrorIllegalAddress : cudaErrorLaunchFailure,
            "queued work failed, as after a bad memory access: " +
                describeFailure(function, status));
}

void Device::await(Marker marker) { // NOLINT: a copy, since the owner may drop it meanwhile
  cl_event event = marker.get();
  cl_int status;
  {
    Unlocked waiting;
    status = CL_TRY(clWaitForEvents, 1, &event);
  }
  checkWait("clWaitForEvents", status);
}

bool Device::reached(const Marker &marker) {
  auto status = CL_INFO(cl_int, clGetEventInfo, marker.get(), CL_EVENT_COMMAND_EXECUTION_STATUS);
  checkWait("a command", std::min(status, CL_SUCCESS));
  return status == CL_COMPLETE;
}

void Device::close() {
  fault = cudaErrorContextIsDestroyed;
  for (const auto &stream : std::vector(streams)) {
    immortal<StreamHandles>().erase(stream->handle);
    stream->drainQuietly();
  }
  forgetAllocations(*this);
  unloadModules(*this);
  kept.clear();
  keptUntilIdle.clear();
  parts.clear();
  streams.clear();
  legacyStream = serviceStream = nullptr;
}

Owned<cl_mem> createPlainBuffer(Device &device, size_t size, cl_mem_flags flags) {
  cl_int status = CL_SUCCESS;
  Owned<cl_mem> buffer(
      clCreateBuffer(device.context.get(), CL_MEM_READ_WRITE | flags, size, nullptr, &status));
  require(traced("clCreateBuffer", status) == CL_SUCCESS, cudaErrorMemoryAllocation);
  return buffer;
}

int deviceCount() { return machine().visible.size(); }

const Hardware &hardwareOf(int number) {
  require(number >= 0 && number < deviceCount(), cudaErrorInvalidDevice);
  return machine().visible[number];
}

std::shared_ptr<Device> deviceAt(int number) {
  hardwareOf(number);
  std::shared_ptr<Device> &device = machine().open[number];
  if (!device)
    device = openDevice(number);
  thread_local DrainAtExit drainAtExit{device->hardware.platformName == "Oclgrind"};
  device->requireWorking();
  shareManagedVariables(*device);
  return device;
}

std::shared_ptr<Device> deviceIfOpen(int number) { return machine().open[number]; }

int currentDeviceNumber() { return currentNumber; }

void setCurrentDevice(int number) {
  // As in CUDA 12, the cost of starting falls here, and not in whatever the program times next.
  hardwareOf(number);
  if (!machine().open[number])
    deviceAt(number);
  currentNumber = number;
}

void resetCurrentDevice() {
  std::shared_ptr<Device> device = machine().open[currentNumber];
  if (!device)
    return;
  try {
    device->requireWorking();
    device->finish();
    device->settle();
  } catch (const Error &error) {
    // A reset is how a program recovers from a failure, so it succeeds all the same.
    if (!error.reason.empty())
      warn(error.reason);
  }
  announceReleaseOfAll(*device);
  if (machine().open[currentNumber] == device) {
    machine().open[currentNumber] = nullptr;
    device->close();
  }
}

} // namespace cuport::shim
