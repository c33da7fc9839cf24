// Opens, resets and, at exit, drains the devices that a program sees.
#include "machine.h"

#include "../../memory/observer.h"
#include "../../os/program.h"
#include "../../queues/stamps.h"
#include "../../queues/state.h"
#include "../../tuning/specializer.h"

#include <cstdlib>

namespace cuport::shim {
namespace {

struct Machine {
  std::vector<Hardware> visible;
  std::vector<std::shared_ptr<Device>> open;
  std::vector<bool> usedByRuntime;
  bool isOpening = false;
};

thread_local int currentNumber = 0, driverApiCalls = 0;
thread_local bool threadIsRuntimes = false;

/// A driver that runs kernels in this process crashes if they outlast its static objects.
void drain() {
  for (size_t number = 0; number < immortal<Machine>().visible.size(); number++)
    locked([&] {
      std::shared_ptr<Device> device = immortal<Machine>().open[number];
      if (!device)
        return;
      device->programs->close();
      device->requireWorking();
      if (device->hardware.isCpu() || stateIsUnread(*device))
        finishAll(*device);
      rememberTimes(*device);
      readState(*device, Printing::Discard);
    });
}

/// `exit` destroys the calling thread's objects first, before any that a driver has made since.
struct DrainAtExit {
  ~DrainAtExit() {
    if (!isMainThread())
      return;
    drain();
    if (endsRuntime)
      beginUnloading();
  }
  bool endsRuntime = false;
};

Machine &machine() {
  auto &machine = immortal<Machine>();
  if (machine.visible.empty()) {
    std::vector<Hardware> all = findHardware();
    for (size_t index : chooseHardware(all))
      machine.visible.push_back(all[index]);
    machine.open.resize(machine.visible.size());
    machine.usedByRuntime.resize(machine.visible.size());
    watchForks();
    std::atexit([] {
      drain();
      beginUnloading();
    });
  }
  return machine;
}

void noteUse(int number) {
  if (!driverApiCalls)
    machine().usedByRuntime[number] = threadIsRuntimes = true;
}

void closeDevice(Device &device) {
  device.close();
  device.programs->close();
  for (const auto &stream : std::vector(queuesOf(device).streams)) {
    immortal<StreamHandles>().erase(stream->handle);
    stream->drainQuietly();
  }
  unloadFrom(device);
  for (Allocation *allocation : allocationsOf(device))
    forget(*allocation);
  device.dropParts();
}

void openDevice(int number) {
  Exclusive opening(machine().isOpening);
  if (machine().open[number])
    return;
  auto device = std::make_shared<Device>(hardwareOf(number), number);
  try {
    openMemory(*device);
    queuesOf(*device).legacy = addStream(*device, Stream::Kind::Legacy);
    // The first pinned page takes as long as ten first launches, and the first of those needs it.
    if (timesByKernel(*device))
      takeStamp(*device);
    device->programs->loadAhead();
  } catch (...) {
    closeDevice(*device);
    throw;
  }
  machine().open[number] = device;
}

} // namespace

int deviceCount() { return machine().visible.size(); }

const Hardware &hardwareOf(int number) {
  require(number >= 0 && number < deviceCount(), cudaErrorInvalidDevice);
  return machine().visible[number];
}

std::shared_ptr<Device> deviceAt(int number) {
  hardwareOf(number);
  const std::shared_ptr<Device> &device = machine().open[number];
  if (!device)
    openDevice(number);
  thread_local DrainAtExit drainAtExit{device->driver.diesWithMainThread};
  noteUse(number);
  device->requireWorking();
  return device;
}

std::shared_ptr<Device> deviceIfOpen(int number) { return machine().open[number]; }

int currentDeviceNumber() { return currentNumber; }

void setCurrentDevice(int number) {
  // As in CUDA 12, the cost of starting falls here, and not in whatever the program times next.
  hardwareOf(number);
  if (!machine().open[number])
    deviceAt(number);
  noteUse(number);
  currentNumber = number;
}

void resetDevice(int number) {
  std::shared_ptr<Device> device = machine().open[number];
  if (!device)
    return;
  try {
    device->requireWorking();
    finishAll(*device);
    rememberTimes(*device);
    settle(*device);
  } catch (const Error &error) {
    // A reset is how a program recovers from a failure, so it succeeds all the same.
    if (!error.reason.empty())
      warn(error.reason);
  }
  announceReleaseOfAll(*device);
  if (machine().open[number] == device) {
    machine().open[number] = nullptr;
    machine().usedByRuntime[number] = false;
    closeDevice(*device);
  }
}

bool hasFoundDevices() { return !immortal<Machine>().visible.empty(); }
bool runtimeUses(int number) { return machine().usedByRuntime[number]; }
bool &threadUsesRuntime() { return threadIsRuntimes; }

ForDriverApi::ForDriverApi() { driverApiCalls++; }
ForDriverApi::~ForDriverApi() { driverApiCalls--; }

} // namespace cuport::shim
