// A device pointer is the address of a buffer, as a kernel reports it.
#include "allocation.h"
#include "service.h"

#include <algorithm>
#include <deque>

namespace cuport::shim {
namespace {

class AddressModel : public MemoryModel {
public:
  explicit AddressModel(Device &device) : MemoryModel(device, Pointers::Addresses) {
    takesRawPointers = device.driver.keepsAddresses && rawPointersWork(device);
  }

  void createStorage(Allocation &allocation) override {
    AddressedBuffer taken = take(roundUp(allocation.size, sizeStep));
    allocation.storage = std::move(taken.buffer);
    allocation.address = taken.address;
  }

  /// Keeps the most recently freed buffers, up to a small share of the device's memory.
  void releasing(Allocation &allocation) override {
    size_t size = roundUp(allocation.size, sizeStep), mostBytes = device.hardware.memorySize / 64;
    if (device.isClosed() || size > mostBytes)
      return;
    freeList.push_front({std::move(allocation.storage), allocation.address, size});
    freeListBytes += size;
    shrinkFreeList(mostBytes);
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

  struct AddressedBuffer {
    Owned<cl_mem> buffer;
    char *address;
    size_t size;
  };

  AddressedBuffer create(size_t size) {
    Owned<cl_mem> buffer = createPlainBuffer(device, size, 0);
    char *address = addressOf(device, buffer.get());
    return {std::move(buffer), address, size};
  }

  /// Using a freed buffer again saves asking a kernel for its address.
  AddressedBuffer take(size_t size) {
    auto found = std::find_if(freeList.begin(), freeList.end(),
                              [&](const AddressedBuffer &freed) { return freed.size == size; });
    if (found != freeList.end()) {
      AddressedBuffer buffer = std::move(*found);
      freeList.erase(found);
      freeListBytes -= size;
      return buffer;
    }
    shrinkFreeList(freeBytes() - std::min(freeBytes(), size));
    try {
      return create(size);
    } catch (const Error &) {
      shrinkFreeList(0);
      return create(size);
    }
  }

  void shrinkFreeList(size_t mostBytes) {
    constexpr size_t mostBuffers = 64;
    for (; freeListBytes > mostBytes || freeList.size() > mostBuffers; freeList.pop_back())
      freeListBytes -= freeList.back().size;
  }

  /// The newest first.
  std::deque<AddressedBuffer> freeList;
  size_t freeListBytes = 0;
};

} // namespace

std::shared_ptr<MemoryModel> addressModel(Device &device) {
  loadServiceKernels(device);
  return addressesAreStable(device) ? std::make_shared<AddressModel>(device) : nullptr;
}

} // namespace cuport::shim
