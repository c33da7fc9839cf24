// One piece of memory, and its storage.
#pragma once

#include "mirror.h"
#include "model.h"

#include <functional>

namespace cuport::shim {

struct Allocation {
  /// Which call made it, and so which may free it.
  enum class Kind { Device, Pinned, Registered, Managed, Variable, Internal };

  Allocation(Device &device, Kind kind, size_t size)
      : device(device.shared_from_this()), model(memoryOf(device)), kind(kind), size(size) {}
  ~Allocation();

  const std::shared_ptr<Device> device;
  const std::shared_ptr<MemoryModel> model;
  const Kind kind;
  const size_t size;
  unsigned flags = 0;
  bool isReadOnly = false;
  /// For a pool or a graph that keeps count.
  std::function<void()> whenFreed;
  /// Where the host and kernels find it. A mirror may have no address until it is first needed.
  char *host = nullptr, *address = nullptr;
  /// Set if those are two copies.
  std::unique_ptr<Mirror> mirror;

  /// Gives it device memory and an address, in the device's memory model.
  void createStorage();
  /// For the models. The memory starts at a multiple of `step`, and fills whole steps.
  void createWithMargins(size_t step, const std::function<std::shared_ptr<void>(size_t)> &allocate);
  void createSvm(cl_svm_mem_flags granularity);
  /// Gives it whole pages of host memory that the driver has pinned.
  void createPinned();
  void createMirror(bool ownsPages);

  /// The buffer over `address`.
  cl_mem buffer();
  Owned<cl_mem> storage;
  /// The model's buffer that it was cut from, if any, and where in that.
  cl_mem block = nullptr;
  size_t blockOffset = 0;
  /// What clSVMAlloc or its like returned, if it is SVM.
  std::shared_ptr<void> svm;

  bool isManaged() const { return kind == Kind::Managed || (kind == Kind::Variable && host); }
  /// The pointer that the program has.
  char *start() const { return host ? host : address; }
  /// From whichever of its addresses is nearer. It wraps for a pointer before the start.
  size_t offsetOf(const void *pointer) const;

private:
  std::shared_ptr<void> pinned;
  bool isCounted = false;
};

using AllocationRef = std::shared_ptr<Allocation>;

/// Null if the driver refuses.
std::shared_ptr<void> allocateSvm(Device &device, cl_svm_mem_flags granularity, size_t bytes);

/// Sets the first bytes of new device memory, and clears a range of it. It does not unlock, so no
/// other thread sees the memory before it is ready.
void writeNow(Allocation &allocation, const void *bytes, size_t size, size_t clearFrom = 0,
              size_t clearSize = 0);

} // namespace cuport::shim
