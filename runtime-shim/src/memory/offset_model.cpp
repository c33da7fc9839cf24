// OpenCL 1.2 has no addresses, so these are made up. A launch passes a buffer and an offset.
#include "allocation.h"

namespace cuport::shim {
namespace {

class OffsetModel : public MemoryModel {
public:
  explicit OffsetModel(Device &device) : MemoryModel(device, Pointers::Offsets) {}

  void createStorage(Allocation &allocation) override {
    constexpr uintptr_t gap = 2 * madeUpReach;
    static uintptr_t next = firstMadeUpAddress;
    allocation.storage = createPlainBuffer(device, allocation.size, 0);
    allocation.address =
        reinterpret_cast<char *>(std::exchange(next, next + roundUp(allocation.size, gap) + gap));
  }

  void createShared(Allocation &allocation) override {
    allocation.createPinned();
    allocation.createMirror(/*ownsPages=*/true);
  }
};

} // namespace

std::shared_ptr<MemoryModel> offsetModel(Device &device) {
  return std::make_shared<OffsetModel>(device);
}

} // namespace cuport::shim
