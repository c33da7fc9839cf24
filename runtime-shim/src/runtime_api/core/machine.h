// The devices that a program sees, the current one, and the streams behind handles.
#pragma once

#include "../../queues/queues.h"

namespace cuport::shim {

int deviceCount();
const Hardware &hardwareOf(int number);
/// Opens the device if need be, and fails if it has broken down.
std::shared_ptr<Device> deviceAt(int number);
std::shared_ptr<Device> deviceIfOpen(int number);

int currentDeviceNumber();
void setCurrentDevice(int number);
inline std::shared_ptr<Device> currentDevice() { return deviceAt(currentDeviceNumber()); }
void resetDevice(int number);

/// For the driver API, whose contexts depend on what the runtime API has done.
bool hasFoundDevices();
bool runtimeUses(int number);
bool &threadUsesRuntime();
/// While it lives, what this thread does is not the runtime API's doing.
struct ForDriverApi {
  ForDriverApi();
  ForDriverApi(const ForDriverApi &) = delete;
  ~ForDriverApi();
};

using StreamHandles = Handles<cudaStream_t, Stream>;

/// The stream behind any handle, the default ones included. Fails if its device has broken down.
std::shared_ptr<Stream> streamOf(cudaStream_t handle);

/// While it lives, this thread's null stream is its per-thread one.
struct PerThreadDefault {
  PerThreadDefault();
  PerThreadDefault(const PerThreadDefault &) = delete;
  ~PerThreadDefault();
};

} // namespace cuport::shim
