// A device in use: its context, and everything that a reset throws away.
#pragma once

#include "hardware.h"

#include <atomic>
#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <typeindex>

namespace cuport::shim {

struct Allocation;
class Stream;

/// The streams and allocations of a device keep it alive, so a reset in one thread cannot pull it
/// from under a call that waits in another.
class Device : public std::enable_shared_from_this<Device> {
public:
  Device(const Hardware &hardware, int number);

  const Hardware &hardware;
  const int number;
  Owned<cl_context> context;
  MemoryModel memoryModel;
  /// Events are timed by a kernel that reads the GPU's clock, and not by OpenCL's profiling.
  bool timesByKernel() const {
    return hardware.architecture && memoryModel == MemoryModel::Addresses;
  }

  /// CUDA's default stream, and one for the shim's own work, which waits for no other.
  std::shared_ptr<Stream> legacyStream, serviceStream;
  /// All but the service stream. A destroyed stream stays until its work is done.
  std::vector<std::shared_ptr<Stream>> streams;

  /// NVIDIA's driver keeps some memory for itself.
  size_t capacity() const {
    return hardware.memorySize - (hardware.architecture ? hardware.memorySize / 64 : 0);
  }
  size_t allocatedBytes = 0;
  /// Changes whenever an allocation comes or goes.
  uint64_t allocationVersion = 1;
  /// The allocations that move between the host and the device.
  std::set<Allocation *> migrating;
  size_t managedVariablesSeen = 0;
  /// A kernel may have printed or failed.
  bool stateIsUnread = false;
  bool hasNonBlockingStreams = false;
  std::atomic<int> pendingCallbacks{0};

  /// What a part of the shim keeps for this device, made on first use.
  template <class Part> Part &part() {
    std::shared_ptr<void> &slot = parts[typeid(Part)];
    if (!slot)
      slot = std::make_shared<Part>();
    return *static_cast<Part *>(slot.get());
  }

  /// Holds on to something that queued work still needs.
  void keepUntil(Marker done, std::shared_ptr<void> object);
  void keepUntilIdle(std::shared_ptr<void> object) { keptUntilIdle.push_back(std::move(object)); }
  void dropFinished();
  bool mayBeBusy() const;

  /// Waits for every stream.
  void finish();
  /// Does what CUDA has done whenever the host has waited: prints, reports failed kernels and
  /// brings managed memory back. Unless `mayWait`, it does only what needs no further waiting.
  void settle(bool mayWait = true);

  /// As in CUDA, once a kernel has failed every call fails until the device is reset.
  [[noreturn]] void breakDown(cudaError_t code, std::string reason);
  void requireWorking() const { require(fault == cudaSuccess, fault); }
  /// Checks the status of a wait, which is where OpenCL reports a failed kernel.
  void checkWait(const char *function, cl_int status);

  /// Waits for a marker, or says whether it has been reached.
  void await(Marker marker);
  bool reached(const Marker &marker);

  void close();
  bool isClosed() const { return fault == cudaErrorContextIsDestroyed; }

private:
  cudaError_t fault = cudaSuccess;
  std::map<std::type_index, std::shared_ptr<void>> parts;
  std::deque<std::pair<Marker, std::shared_ptr<void>>> kept;
  std::vector<std::shared_ptr<void>> keptUntilIdle;
};

/// Fails as cudaMalloc does, without a message.
Owned<cl_mem> createPlainBuffer(Device &device, size_t size, cl_mem_flags flags);

int deviceCount();
const Hardware &hardwareOf(int number);
/// Opens the device if need be, and fails if it has broken down.
std::shared_ptr<Device> deviceAt(int number);

std::shared_ptr<Device> deviceIfOpen(int number);

int currentDeviceNumber();
void setCurrentDevice(int number);
inline std::shared_ptr<Device> currentDevice() { return deviceAt(currentDeviceNumber()); }
void resetCurrentDevice();

} // namespace cuport::shim
