// Chooses a device's memory model.
#include "model.h"

#include "service.h"

namespace cuport::shim {
namespace {

using ChosenModel = std::shared_ptr<MemoryModel>;

/// The numbers of the devices that have been opened.
struct DevicesWithMemory : std::set<int> {};

} // namespace

void openMemory(Device &device) {
  Pointers wanted = device.hardware.pointers;
  if (device.driver.fillsSlowly)
    loadServiceKernels(device);
  ChosenModel model = wanted == Pointers::Addresses ? addressModel(device) : nullptr;
  if (!model && wanted != Pointers::Offsets && device.driver.usesUnifiedMemory)
    model = usmModel(device);
  if (!model)
    model = wanted == Pointers::Offsets ? offsetModel(device) : svmModel(device);
  device.part<ChosenModel>() = model;
  immortal<DevicesWithMemory>().insert(device.number);
}

const std::shared_ptr<MemoryModel> &memoryOf(Device &device) {
  const auto &model = device.part<ChosenModel>();
  require(model != nullptr, cudaErrorContextIsDestroyed);
  return model;
}

bool severalDevicesHaveMemory() { return immortal<DevicesWithMemory>().size() > 1; }

} // namespace cuport::shim
