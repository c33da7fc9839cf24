// Allocations, and finding the one that a pointer points into.
#pragma once

#include "stream.h"

#include <cuport/observer.h>

namespace cuport::shim {

struct Allocation {
  /// Which call made it, and so which may free it.
  enum class Kind { Device, Pinned, Registered, Managed, Variable, Internal };
  /// How the host and kernels come to see the same bytes.
  enum class Sharing {
    /// The host cannot touch it.
    None,
    /// Both use the same memory.
    Direct,
    /// Coarse-grained SVM, which is mapped except while kernels have it.
    Mapped,
    /// Kernels have a copy, at an address of its own.
    Mirrored,
  };

  Allocation(Device &device, Kind kind, size_t size)
      : device(device.shared_from_this()), kind(kind), size(size) {}
  ~Allocation();

  const std::shared_ptr<Device> device;
  const Kind kind;
  const size_t size;
  Sharing sharing = Sharing::None;
  unsigned flags = 0;
  bool isReadOnly = false;
  /// For a pool or a graph that keeps count.
  std::function<void()> whenFreed;
  /// Where the host and kernels find it. A mirror has no address until it is first needed.
  char *host = nullptr, *address = nullptr;

  /// For those that migrate: kernels have it, once `arrival` has been reached.
  bool isOnDevice = false;
  Marker arrival;
  /// If set, it is told when the memory leaves the host, and before it comes back.
  void (*guard)(Allocation &, bool isAway) = nullptr;

  /// Gives it device memory and an address, in the device's memory model.
  void createStorage();
  void createSvm(cl_svm_mem_flags granularity, size_t step = 1);
  /// Gives it host memory that the driver has pinned, in whole steps.
  void createPinned(size_t step = 1);

  /// The buffer over `address`.
  cl_mem buffer();
  /// What clSVMAlloc returned, if it is SVM.
  void *svm = nullptr;

  /// The pointer that the program has.
  char *start() const { return host ? host : address; }
  size_t offsetOf(const void *pointer) const;

private:
  Owned<cl_mem> storage, pinned;
  void *mapping = nullptr;
  size_t countedBytes = 0;
};

constexpr uintptr_t firstMadeUpAddress = uintptr_t(1) << 57;
inline bool isMadeUpAddress(const void *pointer) {
  return reinterpret_cast<uintptr_t>(pointer) >= firstMadeUpAddress;
}

using AllocationRef = std::shared_ptr<Allocation>;

/// Device memory that `findAllocation` knows.
AllocationRef allocate(Device &device, size_t size, Allocation::Kind kind);
/// Pinned memory for the shim itself, which `findAllocation` does not know.
AllocationRef allocatePinned(Device &device, size_t size);
/// Shares the host's own memory with kernels.
AllocationRef shareHostMemory(Device &device, void *host, size_t size, Allocation::Kind kind);
void remember(const AllocationRef &allocation);
/// The memory goes with the last reference, so no queued work may still need it.
void forget(Allocation &allocation);
void forgetAllocations(Device &device);

/// The allocation that holds the byte at `pointer`, by its host or its device address.
AllocationRef findAllocation(const void *pointer);
/// The same, for a kernel's argument, which may point a little outside.
AllocationRef findNearestAllocation(const void *pointer);
bool overlapsAllocation(const void *pointer, size_t size);
std::vector<Allocation *> allocationsOf(const Device &device);

/// Sets the first bytes of new device memory, and clears a range of it. It does not unlock, so no
/// other thread sees the memory before it is ready.
void writeNow(Allocation &allocation, const void *bytes, size_t size, size_t clearFrom = 0,
              size_t clearSize = 0);

/// The address at which kernels find it.
char *deviceAddress(Allocation &allocation);
/// Readies it for work queued next on `stream`.
void sendToDevice(Allocation &allocation, Stream &stream);
bool anyIsOnDevice(const Device &device);
/// Waits for the device, if kernels have any of the host's memory, and takes it back.
void bringHome(Device &device);

/// cudaMalloc and cudaFree, observer included.
void *allocateForUser(Device &device, size_t size);
void announce(const Allocation &allocation);
void announceRelease(void *pointer);
void announceReleaseOfAll(const Device &device);
void releaseForUser(const AllocationRef &allocation, void *pointer);

Observer *observer();

} // namespace cuport::shim
