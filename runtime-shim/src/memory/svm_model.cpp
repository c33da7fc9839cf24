// A device pointer is one into shared virtual memory.
#include "allocation.h"
#include "free_list.h"
#include "host_pages.h"
#include "service.h"

#include <cstring>
#include <optional>
#include <tuple>

namespace cuport::shim {
namespace {

/// Whether kernels write straight to the host's pages, as on a CPU. Unknown until it is tried.
struct UsesHostPages : std::optional<bool> {};

/// What small allocations are being cut from. Its pieces keep an earlier one alive.
struct SvmBlock {
  std::shared_ptr<void> memory;
  size_t used = 0;
};

std::shared_ptr<void> cutFromBlock(Device &device, size_t bytes) {
  const size_t blockSize = device.driver.svmBlockSize;
  if (bytes > blockSize)
    return takeSvmPages(device, bytes);
  auto &block = device.part<SvmBlock>();
  // Programs get away with taking new managed memory for zeros.
  if (block.memory.use_count() == 1)
    std::memset(block.memory.get(), 0, std::exchange(block.used, 0));
  if (!block.memory || bytes > blockSize - block.used)
    block = {takeSvmPages(device, blockSize), 0};
  if (!block.memory)
    return nullptr;
  char *piece = static_cast<char *>(block.memory.get()) + block.used;
  block.used += bytes;
  return {block.memory, piece};
}

class SvmModel : public MemoryModel {
public:
  explicit SvmModel(Device &device) : MemoryModel(device, Pointers::Svm) {}

  void createStorage(Allocation &allocation) override {
    std::tie(allocation.svm, allocation.address) = freed.take(allocation.size, [&] {
      allocation.createSvm(0);
      return Piece(allocation.svm, allocation.address);
    });
  }

  /// A CPU's driver allocates quickly.
  void releasing(Allocation &allocation) override {
    if (!device.hardware.isCpu())
      freed.keep(allocation.size, {allocation.svm, allocation.address});
  }

  void createShared(Allocation &allocation) override {
    if (!device.hardware.hasFineGrainSvm)
      return shareCoarseGrain(allocation);
    allocation.createSvm(CL_MEM_SVM_FINE_GRAIN_BUFFER);
    allocation.host = allocation.address;
  }

private:
  using Piece = std::pair<std::shared_ptr<void>, char *>;
  FreeList<Piece> freed{*this};
};

} // namespace

// A map would overwrite whatever the host has written since the last unmap. So the memory stays
// unmapped, and a test tells whether the host's pages are the device's or a copy of our own.
void shareCoarseGrain(Allocation &allocation) {
  Device &device = *allocation.device;
  loadServiceKernels(device);
  // A map of one piece of a block might move its neighbours, and such a driver needs none.
  if (device.driver.svmBlockSize) {
    allocation.createWithMargins(pageSize(),
                                 [&](size_t bytes) { return cutFromBlock(device, bytes); });
    allocation.host = allocation.address;
    return allocation.createMirror(/*ownsPages=*/true);
  }
  allocation.createWithMargins(pageSize(),
                               [&](size_t bytes) { return allocateSvm(device, 0, bytes); });
  char *host = allocation.host = allocation.address;
  cl_command_queue queue = device.serviceQueue();
  CL(clEnqueueSVMMap, queue, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, host, allocation.size, 0,
     nullptr, nullptr);
  *host = 1;
  CL(clEnqueueSVMUnmap, queue, host, 0, nullptr, nullptr);
  if (!device.part<UsesHostPages>())
    enqueueFillKernel(device, queue, allocation.buffer(), {0, 0, 1, 1}, 0);
  CL(clFinish, queue);
  auto &usesHostPages = device.part<UsesHostPages>();
  if (!usesHostPages)
    usesHostPages.emplace(*host == 0);
  *host = 0;
  if (!*usesHostPages)
    allocation.createMirror(/*ownsPages=*/true);
}

std::shared_ptr<MemoryModel> svmModel(Device &device) { return std::make_shared<SvmModel>(device); }

} // namespace cuport::shim
