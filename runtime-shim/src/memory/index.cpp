// The live allocations, by address.
#include "index.h"

#include <algorithm>

namespace cuport::shim {
namespace {

/// By first byte. A mirrored allocation is here under both of its addresses.
struct Index : std::map<uintptr_t, AllocationRef> {};

uintptr_t number(const void *pointer) { return reinterpret_cast<uintptr_t>(pointer); }

} // namespace

AllocationRef allocate(Device &device, size_t size, Allocation::Kind kind) {
  auto allocation = std::make_shared<Allocation>(device, kind, size);
  allocation->createStorage();
  remember(allocation);
  return allocation;
}

AllocationRef allocatePinned(Device &device, size_t size) {
  auto allocation = std::make_shared<Allocation>(device, Allocation::Kind::Internal, size);
  allocation->createPinned();
  return allocation;
}

AllocationRef allocateShared(Device &device, size_t size, Allocation::Kind kind) {
  auto allocation = std::make_shared<Allocation>(device, kind, size);
  allocation->model->createShared(*allocation);
  device.requireWorking();
  remember(allocation);
  return allocation;
}

AllocationRef registerHostMemory(Device &device, void *host, size_t size) {
  auto allocation = std::make_shared<Allocation>(device, Allocation::Kind::Registered, size);
  allocation->host = static_cast<char *>(host);
  if (device.hardware.reachesHostMemory)
    allocation->address = allocation->host;
  else
    allocation->createMirror(/*ownsPages=*/false);
  device.requireWorking();
  require(!overlapsAllocation(host, size), cudaErrorHostMemoryAlreadyRegistered);
  remember(allocation);
  return allocation;
}

void remember(const AllocationRef &allocation) {
  for (char *start : {allocation->host, allocation->address})
    if (start)
      immortal<Index>()[number(start)] = allocation;
  if (allocation->mirror)
    allocation->model->mirrored.insert(allocation.get());
  else if (allocation->host)
    allocation->model->onHost.insert(allocation.get());
  allocation->model->version++;
}

void forget(Allocation &allocation) {
  if (auto notify = std::exchange(allocation.whenFreed, nullptr))
    notify();
  allocation.model->version++;
  allocation.model->mirrored.erase(&allocation);
  allocation.model->onHost.erase(&allocation);
  for (char *start : {allocation.host, allocation.address})
    immortal<Index>().erase(number(start));
}

AllocationRef findAllocation(const void *pointer) {
  auto &index = immortal<Index>();
  auto after = index.upper_bound(number(pointer));
  if (after == index.begin())
    return nullptr;
  auto &[start, allocation] = *std::prev(after);
  return number(pointer) - start < allocation->size ? allocation : nullptr;
}

AllocationRef findNearestAllocation(const void *pointer) {
  if (AllocationRef inside = findAllocation(pointer))
    return inside;
  AllocationRef nearest;
  uintptr_t least = madeUpReach;
  // Only a pointer that kernels know by another address needs an allocation when it is outside.
  auto consider = [&](const Index::value_type &entry, uintptr_t distance) {
    const auto &[start, allocation] = entry;
    bool isMadeUp = start >= firstMadeUpAddress;
    bool isTranslated = isMadeUp || (allocation->mirror && start != number(allocation->address));
    size_t reach = isMadeUp       ? madeUpReach
                   : isTranslated ? std::max(allocation->size, pageSize())
                                  : 0;
    if (distance <= reach && distance < least)
      nearest = allocation, least = distance;
  };
  auto &index = immortal<Index>();
  auto after = index.upper_bound(number(pointer));
  if (after != index.end())
    consider(*after, after->first - number(pointer));
  if (after != index.begin()) {
    auto &before = *std::prev(after);
    consider(before, number(pointer) - before.first - before.second->size);
  }
  return nearest;
}

bool overlapsAllocation(const void *pointer, size_t size) {
  auto next = immortal<Index>().lower_bound(number(pointer));
  return findAllocation(pointer) ||
         (next != immortal<Index>().end() && next->first - number(pointer) < size);
}

std::vector<Allocation *> allocationsOf(const Device &device) {
  std::vector<Allocation *> found;
  for (auto &[start, allocation] : immortal<Index>())
    if (allocation->device.get() == &device && start == number(allocation->start()))
      found.push_back(allocation.get());
  return found;
}

char *deviceAddress(Allocation &allocation) {
  if (!allocation.address) {
    allocation.createStorage();
    remember(findAllocation(allocation.host));
  }
  return allocation.address;
}

} // namespace cuport::shim
