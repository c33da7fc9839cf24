// A device pointer is the address of a buffer, as a kernel reports it.
#include "allocation.h"
#include "free_list.h"
#include "gaps.h"
#include "service.h"

namespace cuport::shim {
namespace {

class AddressModel : public MemoryModel {
public:
  explicit AddressModel(Device &device) : MemoryModel(device, Pointers::Addresses) {
    takesRawPointers = device.driver.keepsAddresses && rawPointersWork(device);
  }

  void createStorage(Allocation &allocation) override {
    const size_t size = roundUp(allocation.size, sizeStep);
    // Not where this model is forced: PoCL 3.1 crashes on a rectangle of a sub-buffer.
    if (size <= largestCut && device.driver.keepsAddresses)
      return cut(allocation, size);
    AddressedBuffer taken = take(size);
    allocation.storage = std::move(taken.buffer);
    allocation.address = taken.address;
  }

  void releasing(Allocation &allocation) override {
    const size_t size = roundUp(allocation.size, sizeStep);
    if (!allocation.block)
      return freed.keep(size, {std::move(allocation.storage), allocation.address});
    char *first = allocation.address - allocation.blockOffset;
    if (gaps.giveBack(allocation.address, size, first, first + blockSize))
      freed.keep(blockSize, {std::move(blocks.extract(first).mapped()), first});
  }

  void createShared(Allocation &allocation) override {
    if (allocation.kind != Allocation::Kind::Pinned)
      return shareCoarseGrain(allocation);
    // The device reaches pinned memory at the host's address.
    allocation.createPinned();
    allocation.address = allocation.host;
  }

private:
  /// CUDA's own rounding, so a small overrun is as harmless as there.
  static constexpr size_t sizeStep = 512;
  /// It takes a launch to learn a new buffer's address, so small allocations share one.
  static constexpr size_t blockSize = 2 << 20, largestCut = blockSize / 4;

  struct AddressedBuffer {
    Owned<cl_mem> buffer;
    char *address;
  };

  AddressedBuffer take(size_t size) {
    return freed.take(size, [&] {
      Owned<cl_mem> buffer = createPlainBuffer(device, size, 0);
      char *address = addressOf(device, buffer.get());
      return AddressedBuffer{std::move(buffer), address};
    });
  }

  void cut(Allocation &allocation, size_t size) {
    allocation.address = gaps.take(size);
    if (!allocation.address) {
      AddressedBuffer fresh = take(blockSize);
      blocks[fresh.address] = std::move(fresh.buffer);
      gaps.insert(fresh.address + size, blockSize - size);
      allocation.address = fresh.address;
    }
    const auto &[first, block] = *std::prev(blocks.upper_bound(allocation.address));
    allocation.block = block.get();
    allocation.blockOffset = allocation.address - first;
  }

  FreeList<AddressedBuffer> freed{*this};
  /// By their addresses.
  std::map<char *, Owned<cl_mem>> blocks;
  Gaps gaps;
};

} // namespace

std::shared_ptr<MemoryModel> addressModel(Device &device) {
  loadServiceKernels(device);
  return addressesAreStable(device) ? std::make_shared<AddressModel>(device) : nullptr;
}

} // namespace cuport::shim
