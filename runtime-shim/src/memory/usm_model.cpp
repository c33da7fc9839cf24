// A device pointer is one into Intel's unified shared memory. That driver keeps it in one table
// with shared virtual memory, so kernels and buffers are given both in the same way.
#include "allocation.h"

#include <CL/cl_ext.h>

namespace cuport::shim {
namespace {

/// CL_MEM_FLAGS_INTEL, which not all headers have.
constexpr cl_mem_properties_intel memoryFlags = 0x10001;

class UsmModel : public MemoryModel {
public:
  explicit UsmModel(Device &device)
      : MemoryModel(device, Pointers::Svm),
        properties{memoryFlags, device.driver.unlimitedSize, 0} {
    find(allocateOnDevice, "clDeviceMemAllocINTEL");
    find(allocateOnHost, "clHostMemAllocINTEL");
    find(release, "clMemBlockingFreeINTEL");
  }

  void createStorage(Allocation &allocation) override {
    allocation.createWithMargins(1, [&](size_t size) {
      return owned("clDeviceMemAllocINTEL",
                   allocateOnDevice(context(), device.hardware.id, properties, size, 0, nullptr));
    });
  }

  /// Its own managed memory faults if the host touches it while a kernel runs, so that is mirrored.
  void createShared(Allocation &allocation) override {
    if (allocation.kind != Allocation::Kind::Pinned)
      return shareCoarseGrain(allocation);
    allocation.createWithMargins(1, [&](size_t size) {
      return owned("clHostMemAllocINTEL", allocateOnHost(context(), properties, size, 0, nullptr));
    });
    allocation.host = allocation.address;
  }

private:
  template <class Function> void find(Function &function, const char *name) {
    function = reinterpret_cast<Function>(
        clGetExtensionFunctionAddressForPlatform(device.hardware.platform, name));
    if (!function)
      fail(cudaErrorInitializationError, device.hardware.name + " lacks " + name);
  }

  cl_context context() const { return device.context.get(); }

  std::shared_ptr<void> owned(const char *function, void *memory) {
    if (traced(function, memory ? CL_SUCCESS : CL_MEM_OBJECT_ALLOCATION_FAILURE))
      return nullptr;
    return {memory,
            [this](void *freed) { traced("clMemBlockingFreeINTEL", release(context(), freed)); }};
  }

  const cl_mem_properties_intel properties[3];
  decltype(&clDeviceMemAllocINTEL) allocateOnDevice = nullptr;
  decltype(&clHostMemAllocINTEL) allocateOnHost = nullptr;
  decltype(&clMemBlockingFreeINTEL) release = nullptr;
};

} // namespace

std::shared_ptr<MemoryModel> usmModel(Device &device) { return std::make_shared<UsmModel>(device); }

} // namespace cuport::shim
