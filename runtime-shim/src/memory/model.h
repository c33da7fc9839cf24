// What a device pointer is, and where memory comes from. There is one class for each answer.
#pragma once

#include "../drivers/device.h"

#include <set>

namespace cuport::shim {

struct Allocation;

/// A device's memory.
class MemoryModel {
public:
  MemoryModel(Device &device, Pointers pointers) : device(device), pointers(pointers) {}
  virtual ~MemoryModel() = default;

  /// Gives it device memory and an address.
  virtual void createStorage(Allocation &allocation) = 0;
  /// Is told before the allocation lets go of what `createStorage` gave it.
  virtual void releasing(Allocation & /*allocation*/) {}
  /// Gives it memory that the host can touch too.
  virtual void createShared(Allocation &allocation) = 0;

  Device &device;
  const Pointers pointers;
  /// A parameter of `rawPointerType` takes an address.
  bool takesRawPointers = false;

  size_t freeBytes() const {
    return device.hardware.memorySize - device.driver.reservedMemory - allocatedBytes;
  }
  size_t allocatedBytes = 0;
  /// What the snapshots of mirrors take. It counts as free, since they give way.
  size_t snapshotBytes = 0;
  /// Changes whenever an allocation comes or goes.
  uint64_t version = 1;
  /// The allocations of which the host and the device each have a copy.
  std::set<Allocation *> mirrored;
  /// Those of which kernels use the host's only copy.
  std::set<Allocation *> onHost;
};

/// Chooses the model, which may build and run a kernel. It comes before any allocation.
void openMemory(Device &device);
/// Fails once the device has been reset.
const std::shared_ptr<MemoryModel> &memoryOf(Device &device);
/// Whether a pointer could belong to another device than a kernel's.
bool severalDevicesHaveMemory();

std::shared_ptr<MemoryModel> svmModel(Device &device);
std::shared_ptr<MemoryModel> usmModel(Device &device);
std::shared_ptr<MemoryModel> offsetModel(Device &device);
/// Null if a test shows that the driver moves buffers.
std::shared_ptr<MemoryModel> addressModel(Device &device);

/// Gives it coarse-grained SVM that the host can touch while kernels run.
void shareCoarseGrain(Allocation &allocation);

constexpr uintptr_t firstMadeUpAddress = uintptr_t(1) << 57;
inline bool isMadeUpAddress(const void *pointer) {
  return reinterpret_cast<uintptr_t>(pointer) >= firstMadeUpAddress;
}
/// Made-up addresses are twice this far apart, so at most one allocation is in a pointer's reach.
constexpr uintptr_t madeUpReach = uintptr_t(1) << 32;

} // namespace cuport::shim
