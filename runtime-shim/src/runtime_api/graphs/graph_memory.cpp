// The memory of allocation nodes. It is taken when the node is made, and kept while a graph has it.
#include "graph.h"

#include <algorithm>

namespace cuport::shim {
namespace {

struct Ledger {
  std::map<void *, std::weak_ptr<GraphMemory>> byAddress;
  uint64_t bytes = 0, mostBytes = 0;
};

} // namespace

GraphMemory::GraphMemory(Device &device, size_t size)
    : allocation(allocate(device, size, Allocation::Kind::Device)) {
  auto &ledger = device.part<Ledger>();
  ledger.mostBytes = std::max(ledger.mostBytes, ledger.bytes += size);
}

void GraphMemory::revive() {
  require(!allocation->device->isClosed(), cudaErrorContextIsDestroyed);
  remember(allocation);
  *isLive = true;
  allocation->whenFreed = [isLive = isLive] { *isLive = false; };
}

GraphMemory::~GraphMemory() {
  Device &device = *allocation->device;
  if (device.isClosed())
    return;
  auto &ledger = device.part<Ledger>();
  ledger.byAddress.erase(allocation->address);
  ledger.bytes -= allocation->size;
  // What a graph has allocated and not freed is the program's to free.
  if (*isLive)
    return;
  forget(*allocation);
  keepUntilIdle(device, allocation);
}

std::shared_ptr<GraphMemory> allocateForGraph(Device &device, size_t size) {
  dropFinished(device);
  auto memory = std::make_shared<GraphMemory>(device, size);
  device.part<Ledger>().byAddress[memory->allocation->address] = memory;
  return memory;
}

std::shared_ptr<GraphMemory> graphMemoryAt(void *pointer) {
  // The program may have freed it since the graph last ran, so only the ledgers know it.
  for (int number = 0; number < deviceCount(); number++)
    if (std::shared_ptr<Device> device = deviceIfOpen(number))
      if (auto &known = device->part<Ledger>().byAddress; known.count(pointer))
        return known[pointer].lock();
  fail(cudaErrorInvalidValue);
}

} // namespace cuport::shim

using namespace cuport::shim;

cudaError_t cudaDeviceGraphMemTrim(int device) {
  return api(__func__, [&] { dropFinished(*deviceAt(device)); });
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute,
                                           void *value) {
  return api(__func__, [&] {
    auto &ledger = deviceAt(device)->part<Ledger>();
    bool isHigh =
        attribute == cudaGraphMemAttrUsedMemHigh || attribute == cudaGraphMemAttrReservedMemHigh;
    out(static_cast<uint64_t *>(value)) = isHigh ? ledger.mostBytes : ledger.bytes;
  });
}
