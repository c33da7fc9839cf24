// Fills of up to three dimensions.
#include "memory.h"
#include "service.h"

#include <array>

namespace cuport::shim {
namespace {

void fillOnHost(const Fill &fill, char *start) {
  Place place(start, fill.to.pitch, fill.to.slicePitch);
  for (size_t z = 0; z < fill.extent.depth; z++)
    for (size_t y = 0; y < fill.extent.height; y++) {
      char *row = place.row(y, z);
      for (size_t x = 0; x < fill.extent.width; x++)
        row[x] = char(fill.pattern >> 8 * (x % 4));
    }
}

/// Drivers store one pattern at a time, so this takes the longest that fits.
void enqueueFillBuffer(Stream &stream, cl_mem buffer, size_t offset, size_t size,
                       uint32_t pattern) {
  std::array<uint32_t, 32> repeated;
  repeated.fill(pattern);
  size_t period = sizeof repeated;
  while ((offset | size) % period)
    period /= 2;
  CL(clEnqueueFillBuffer, stream.begin(), buffer, repeated.data(), period, offset, size, 0, nullptr,
     nullptr);
}

void fillOnDevice(Stream &stream, const Fill &fill, Allocation &allocation) {
  sendToDevice(allocation, stream);
  size_t offset = allocation.offsetOf(fill.to.start);
  Extent extent = fill.extent;
  if (fill.to.span(extent) == extent.volume())
    extent = {extent.volume()};

  // NVIDIA's own fill is several times slower than a kernel.
  if (extent.width == extent.volume() && !stream.device->hardware.architecture)
    enqueueFillBuffer(stream, allocation.buffer(), offset, extent.width, fill.pattern);
  else
    for (size_t z = 0; z < extent.depth; z++)
      enqueueFillKernel(stream, allocation.buffer(), offset + z * fill.to.slicePitch, fill.to.pitch,
                        extent.width, extent.height, fill.pattern);
  stream.flush();
}

} // namespace

void writeNow(Allocation &allocation, const void *bytes, size_t size, size_t clearFrom,
              size_t clearSize) {
  Stream &service = *allocation.device->serviceStream;
  if (size)
    CL(clEnqueueWriteBuffer, service.begin(), allocation.buffer(), CL_TRUE, 0, size, bytes, 0,
       nullptr, nullptr);
  if (clearSize)
    fillOnDevice(service, Fill{allocation.address + clearFrom, {clearSize}}, allocation);
  allocation.device->checkWait("clFinish", CL_TRY(clFinish, service.rawQueue()));
}

void validate(const Fill &fill) {
  if (fill.extent.isEmpty())
    return;
  AllocationRef allocation = findAllocation(fill.to.start);
  require(allocation && (fill.extent.height == 1 || fill.to.pitch >= fill.extent.width));
  require(fill.to.span(fill.extent) <= allocation->size - allocation->offsetOf(fill.to.start));
}

void submit(Stream &stream, const Fill &fill) {
  validate(fill);
  if (stream.capture)
    return stream.capture->add(stream, fill);
  if (fill.extent.isEmpty())
    return;

  AllocationRef allocation = findAllocation(fill.to.start);
  if (!allocation->host && allocation->device == stream.device) {
    fillOnDevice(stream, fill, *allocation);
    return stream.keepPace();
  }

  // As in CUDA, a fill of memory that the host can touch is done when the call returns.
  stream.begin();
  stream.synchronize();
  Device &owner = *allocation->device;
  owner.requireWorking();
  if (allocation->host) {
    bringHome(owner);
    return fillOnHost(fill, allocation->host + allocation->offsetOf(fill.to.start));
  }
  std::shared_ptr<Stream> ownersStream = owner.legacyStream;
  fillOnDevice(*ownersStream, fill, *allocation);
  ownersStream->finish();
}

} // namespace cuport::shim
