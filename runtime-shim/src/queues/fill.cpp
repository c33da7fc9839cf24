// Fills of up to three dimensions.
#include "../memory/service.h"
#include "host_work.h"
#include "queues.h"

#include <cstring>

namespace cuport::shim {
namespace {

void fillOnHost(const Fill &fill, char *start) {
  Place place(start, fill.to.pitch, fill.to.slicePitch);
  for (size_t z = 0; z < fill.extent.depth; z++)
    for (size_t y = 0; y < fill.extent.height; y++) {
      char *row = place.row(y, z);
      if (fill.pattern == repeatByte(fill.pattern))
        std::memset(row, uint8_t(fill.pattern), fill.extent.width);
      else
        for (size_t x = 0; x < fill.extent.width; x++)
          row[x] = char(fill.pattern >> 8 * (x % 4));
    }
}

void fillOnDevice(Stream &stream, const Fill &fill, Allocation &allocation) {
  Device &device = *stream.device;
  const Extent extent = fill.extent;
  const bool isGapless = fill.to.span(extent) == extent.volume();
  if (!isGapless)
    loadServiceKernels(device);
  if (allocation.mirror) {
    deviceAddress(allocation);
    allocation.mirror->copyToDevice(/*deviceMayWrite=*/true);
  }
  size_t offset = allocation.offsetOf(fill.to.start);
  cl_mem buffer = nullptr;
  // A launch that names no buffer is quicker.
  if (device.driver.fillsSlowly && allocation.model->pointers == Pointers::Addresses)
    offset += reinterpret_cast<uintptr_t>(allocation.address);
  else
    buffer = allocation.buffer();
  if (isGapless)
    enqueueFill(device, stream.begin(), buffer, offset, extent.volume(), fill.pattern);
  else
    for (size_t z = 0; z < extent.depth; z++)
      enqueueFillKernel(
          device, stream.begin(), buffer,
          {offset + z * fill.to.slicePitch, fill.to.pitch, extent.width, extent.height},
          fill.pattern);
  stream.flush();
}

} // namespace

Fill fillOfElements(Place to, unsigned value, unsigned size, size_t width, size_t height) {
  require((size == 1 || size == 2 || size == 4) && width <= SIZE_MAX / size &&
          reinterpret_cast<uintptr_t>(to.start) % size == 0 &&
          (height <= 1 || to.pitch % size == 0));
  uint32_t pattern = size == 1 ? repeatByte(value) : size == 2 ? uint16_t(value) * 0x10001u : value;
  return {to, {width * size, height}, pattern};
}

void validate(const Fill &fill) {
  if (fill.extent.isEmpty())
    return;
  AllocationRef allocation = findAllocation(fill.to.start);
  require(allocation && (fill.extent.height == 1 || fill.to.pitch >= fill.extent.width));
  require(fill.to.span(fill.extent) <= allocation->size - allocation->offsetOf(fill.to.start));
}

void submit(Stream &stream, const Fill &fill, Blocking blocking) {
  validate(fill);
  if (stream.capture)
    return stream.capture->add(stream, fill);
  if (fill.extent.isEmpty())
    return;

  AllocationRef allocation = findAllocation(fill.to.start);
  bool isOwn = allocation->device == stream.device, mustNotWait = isOwn && blocking == Blocking::No;
  if ((isOwn && !allocation->host) || (mustNotWait && allocation->isManaged())) {
    fillOnDevice(stream, fill, *allocation);
    return stream.keepPace();
  }
  char *onHost =
      allocation->host ? allocation->host + allocation->offsetOf(fill.to.start) : nullptr;
  if (mustNotWait)
    return enqueueHostWork(stream, [fill, onHost](cudaError_t status) {
      if (status == cudaSuccess)
        fillOnHost(fill, onHost);
    });

  stream.begin();
  stream.synchronize();
  Device &owner = *allocation->device;
  owner.requireWorking();
  if (onHost && !isOwn)
    settle(owner);
  if (onHost)
    return fillOnHost(fill, onHost);
  std::shared_ptr<Stream> ownersStream = queuesOf(owner).legacy;
  fillOnDevice(*ownersStream, fill, *allocation);
  ownersStream->finish();
}

} // namespace cuport::shim
