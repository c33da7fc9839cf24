#include "snapshot.h"

#include "allocation.h"
#include "service.h"

#include <algorithm>

namespace cuport::shim {
namespace {

/// Reading this much takes about as long as asking the driver for it.
constexpr size_t runBytes = 256 << 10;

} // namespace

std::unique_ptr<Snapshot> Snapshot::of(Allocation &allocation) {
  const MemoryModel &model = *allocation.model;
  const size_t room = std::min(allocation.device->hardware.memorySize / 32, model.freeBytes() / 2);
  if (allocation.size < 4 * runBytes || model.snapshotBytes + allocation.size > room)
    return nullptr;
  try {
    auto snapshot = std::make_unique<Snapshot>(allocation);
    snapshot->take({0, allocation.size});
    return snapshot;
  } catch (const Error &) {
    allocation.device->requireWorking();
    return nullptr;
  }
}

Snapshot::Snapshot(Allocation &allocation)
    : allocation(allocation), bytes(createPlainBuffer(*allocation.device, allocation.size, 0)),
      flags(
          createPlainBuffer(*allocation.device, roundUp(allocation.size, runBytes) / runBytes, 0)) {
  allocation.model->snapshotBytes += allocation.size;
}

Snapshot::~Snapshot() { allocation.model->snapshotBytes -= allocation.size; }

void Snapshot::take(ByteRange range) {
  cl_command_queue queue = allocation.device->serviceQueue();
  CL(clEnqueueCopyBuffer, queue, allocation.buffer(), bytes.get(), range.begin, range.begin,
     range.end - range.begin, 0, nullptr, nullptr);
  CL(clFinish, queue);
}

std::vector<ByteRange> Snapshot::takeChanges() {
  const std::string changed = compareNow(*allocation.device, allocation.buffer(), bytes.get(),
                                         allocation.size, runBytes, flags.get());
  std::vector<ByteRange> ranges;
  for (size_t first, end = 0; (first = changed.find('\1', end)) != std::string::npos;) {
    end = std::min(changed.find('\0', first), changed.size());
    ranges.push_back({first * runBytes, std::min(end * runBytes, allocation.size)});
  }
  return ranges;
}

} // namespace cuport::shim
