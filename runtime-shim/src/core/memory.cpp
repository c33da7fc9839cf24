// The index of live allocations, and moving shared ones between the host and the device.
#include "memory.h"

#include <algorithm>
#include <atomic>

namespace cuport::shim {
namespace {

using Sharing = Allocation::Sharing;

/// By first byte. A mirrored allocation is here under both of its addresses.
struct Index : std::map<uintptr_t, AllocationRef> {};

std::atomic<Observer *> theObserver{nullptr};

uintptr_t number(const void *pointer) { return reinterpret_cast<uintptr_t>(pointer); }

void moveHome(Allocation &allocation, cl_command_queue queue) {
  if (allocation.guard)
    allocation.guard(allocation, false);
  if (allocation.sharing == Sharing::Mapped)
    CL(clEnqueueSVMMap, queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, allocation.host,
       allocation.size, 0, nullptr, nullptr);
  else if (!allocation.isReadOnly)
    CL(clEnqueueReadBuffer, queue, allocation.buffer(), CL_TRUE, 0, allocation.size,
       allocation.host, 0, nullptr, nullptr);
  allocation.isOnDevice = false;
  allocation.arrival = nullptr;
}

} // namespace

AllocationRef allocate(Device &device, size_t size, Allocation::Kind kind) {
  device.dropFinished();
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

AllocationRef shareHostMemory(Device &device, void *host, size_t size, Allocation::Kind kind) {
  auto allocation = std::make_shared<Allocation>(device, kind, size);
  allocation->host = static_cast<char *>(host);
  allocation->sharing = Sharing::Mirrored;
  if (device.hardware.reachesHostMemory) {
    allocation->sharing = Sharing::Direct;
    allocation->address = allocation->host;
  }
  remember(allocation);
  return allocation;
}

void remember(const AllocationRef &allocation) {
  for (char *start : {allocation->host, allocation->address})
    if (start)
      immortal<Index>()[number(start)] = allocation;
  if (allocation->sharing == Sharing::Mapped || allocation->sharing == Sharing::Mirrored)
    allocation->device->migrating.insert(allocation.get());
  allocation->device->allocationVersion++;
}

void forget(Allocation &allocation) {
  if (auto notify = std::exchange(allocation.whenFreed, nullptr))
    notify();
  allocation.device->allocationVersion++;
  allocation.device->migrating.erase(&allocation);
  for (char *start : {allocation.host, allocation.address})
    immortal<Index>().erase(number(start));
}

void forgetAllocations(Device &device) {
  for (Allocation *allocation : allocationsOf(device))
    forget(*allocation);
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
  // Made-up addresses are twice this far apart, so at most one allocation is in reach.
  constexpr uintptr_t reach = uintptr_t(1) << 32;
  for (uintptr_t probe : {number(pointer) - 1, number(pointer) + reach - 1}) {
    auto after = immortal<Index>().upper_bound(probe);
    if (after == immortal<Index>().begin())
      continue;
    auto &[start, allocation] = *std::prev(after);
    bool isMadeUp = allocation->device->memoryModel == MemoryModel::Offsets &&
                    start == number(allocation->address);
    if (isMadeUp ? number(pointer) + reach - start < allocation->size + 2 * reach
                 : number(pointer) == start + allocation->size)
      return allocation;
  }
  return nullptr;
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

void sendToDevice(Allocation &allocation, Stream &stream) {
  if (allocation.sharing != Sharing::Mapped && allocation.sharing != Sharing::Mirrored)
    return;
  if (allocation.isOnDevice) {
    if (allocation.arrival && stream.device->reached(allocation.arrival))
      allocation.arrival = nullptr;
    if (allocation.arrival)
      stream.follow(allocation.arrival);
    return;
  }
  deviceAddress(allocation);
  cl_event event = nullptr;
  if (allocation.sharing == Sharing::Mapped)
    CL(clEnqueueSVMUnmap, stream.begin(), allocation.host, 0, nullptr, &event);
  else
    CL(clEnqueueWriteBuffer, stream.begin(), allocation.buffer(), CL_FALSE, 0, allocation.size,
       allocation.host, 0, nullptr, &event);
  allocation.arrival = own(event);
  allocation.isOnDevice = true;
  if (allocation.guard)
    allocation.guard(allocation, true);
  stream.flush();
}

bool anyIsOnDevice(const Device &device) {
  return std::any_of(device.migrating.begin(), device.migrating.end(),
                     [](Allocation *allocation) { return allocation->isOnDevice; });
}

void bringHome(Device &device) {
  if (!anyIsOnDevice(device))
    return;
  // Other threads may queue more work during a wait.
  while (device.mayBeBusy())
    device.finish();
  for (Allocation *allocation : device.migrating)
    if (allocation->isOnDevice)
      moveHome(*allocation, device.serviceStream->begin());
}

void announce(const Allocation &allocation) {
  if (Observer *watcher = observer()) {
    Unlocked observing;
    watcher->allocated(allocation.start(), allocation.size, allocation.host != nullptr);
  }
}

void announceRelease(void *pointer) {
  if (Observer *watcher = observer()) {
    Unlocked observing;
    watcher->releasing(pointer);
  }
}

void announceReleaseOfAll(const Device &device) {
  std::vector<void *> pointers;
  for (Allocation *allocation : allocationsOf(device))
    if (allocation->kind <= Allocation::Kind::Managed)
      pointers.push_back(allocation->start());
  for (void *pointer : pointers)
    announceRelease(pointer);
}

void *allocateForUser(Device &device, size_t size) {
  if (size == 0)
    return nullptr;
  AllocationRef allocation = allocate(device, size, Allocation::Kind::Device);
  announce(*allocation);
  return allocation->address;
}

void releaseForUser(const AllocationRef &allocation, void *pointer) {
  require(pointer == allocation->start());
  Device &device = *allocation->device;
  device.requireWorking();
  device.finish();
  device.settle();
  announceRelease(pointer);
  require(findAllocation(pointer) == allocation);
  forget(*allocation);
}

Observer *observer() { return theObserver; }

} // namespace cuport::shim

void cuport::observe(Observer *observer) { shim::theObserver = observer; }
