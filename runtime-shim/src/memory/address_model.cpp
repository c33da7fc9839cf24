// A device pointer is the address of a buffer, as a kernel reports it.
#include "allocation.h"
#include "free_list.h"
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
    AddressedBuffer taken = freed.take(size, [&] { return create(size); });
    allocation.storage = std::move(taken.buffer);
    allocation.address = taken.address;
  }

  void releasing(Allocation &allocation) override {
    freed.keep(roundUp(allocation.size, sizeStep),
               {std::move(allocation.storage), allocation.address});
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
  };

  AddressedBuffer create(size_t size) {
    Owned<cl_mem> buffer = createPlainBuffer(device, size, 0);
    char *address = addressOf(device, buffer.get());
    return {std::move(buffer), address};
  }

  FreeList<AddressedBuffer> freed{*this};
};

} // namespace

std::shared_ptr<MemoryModel> addressModel(Device &device) {
  loadServiceKernels(device);
  return addressesAreStable(device) ? std::make_shared<AddressModel>(device) : nullptr;
}

} // namespace cuport::shim
