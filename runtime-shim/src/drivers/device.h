// A device in use: its context, whether it has failed, and what each layer keeps for it.
#pragma once

#include "../os/call.h"
#include "program_cache.h"

namespace cuport::shim {

/// The streams and allocations of a device keep it alive, so a reset in one thread cannot pull it
/// from under a call that waits in another.
class Device : public std::enable_shared_from_this<Device> {
public:
  Device(const Hardware &hardware, int number);

  const Hardware &hardware;
  const Driver &driver;
  const int number;
  Owned<cl_context> context;
  std::unique_ptr<ProgramCache> programs;

  /// For the shim's own work, which waits for no stream.
  cl_command_queue serviceQueue() const { return service.get(); }

  /// What a layer keeps for this device until it is reset, made on first use.
  template <class Part> Part &part() {
    static const size_t index = countPart();
    if (index >= parts.size())
      parts.resize(index + 1);
    if (!parts[index])
      parts[index] = std::make_shared<Part>();
    return *static_cast<Part *>(parts[index].get());
  }

  /// As in CUDA, once a kernel has failed every call fails until the device is reset.
  [[noreturn]] void breakDown(cudaError_t code, std::string reason);
  void requireWorking() const { require(fault == cudaSuccess, fault); }
  /// Checks the status of a wait, which is where OpenCL reports a failed kernel.
  void checkWait(const char *function, cl_int status);

  /// Waits for a marker, or says whether it has been reached.
  void await(Marker marker);
  bool reached(const Marker &marker);

  /// Every later call fails.
  void close() { fault = cudaErrorContextIsDestroyed; }
  bool isClosed() const { return fault == cudaErrorContextIsDestroyed; }
  /// No queued work may still need them.
  void dropParts();

private:
  static size_t countPart();

  Owned<cl_command_queue> service;
  cudaError_t fault = cudaSuccess;
  std::vector<std::shared_ptr<void>> parts;
};

/// Fails as cudaMalloc does, without a message.
Owned<cl_mem> createPlainBuffer(Device &device, size_t size, cl_mem_flags flags);

} // namespace cuport::shim
