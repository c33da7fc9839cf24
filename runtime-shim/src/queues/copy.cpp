// Copies of up to three dimensions, between any two kinds of memory.
#include "queues.h"
#include "staged_copy.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace cuport::shim {
namespace {

using Triple = std::array<size_t, 3>;

/// One end of a copy. It is in a buffer, or else at `place` in the host's memory.
struct End {
  Place place;
  AllocationRef allocation = nullptr;
  cl_mem buffer = nullptr;
  size_t offset = 0;

  /// Makes it the host's side of its allocation, or the device's.
  void useHost() {
    buffer = nullptr;
    place.start = allocation->host + offset;
  }
  void useDevice() {
    deviceAddress(*allocation);
    buffer = allocation->buffer();
  }
  Mirror *mirror() const { return allocation ? allocation->mirror.get() : nullptr; }

  Triple origin() const {
    size_t inSlice = offset % place.slicePitch;
    return {inSlice % place.pitch, inSlice / place.pitch, offset / place.slicePitch};
  }
};

Place dense(const void *start, Extent extent) {
  return {start, extent.width, extent.width * extent.height};
}

/// Fills in the pitches that a lower dimension leaves out, and makes a gapless copy linear.
Copy normalize(Copy copy) {
  Extent &extent = copy.extent;
  bool isGapless = true;
  for (Place *place : {&copy.to, &copy.from}) {
    if (extent.height == 1 && extent.depth == 1)
      place->pitch = extent.width;
    if (extent.depth == 1)
      place->slicePitch = place->pitch * extent.height;
    isGapless &= place->span(extent) == extent.volume();
  }
  if (isGapless) {
    extent = {extent.volume()};
    copy.to = dense(copy.to.start, extent);
    copy.from = dense(copy.from.start, extent);
  }
  return copy;
}

/// Memory that both sides see is on the device if queued work may have it there, or if the call
/// must not wait.
End locate(Place place, Blocking blocking) {
  End end{place, findAllocation(place.start)};
  Allocation *allocation = end.allocation.get();
  if (!allocation)
    return end;
  end.offset = allocation->offsetOf(place.start);
  bool mayQueue = allocation->isManaged() || (end.mirror() && allocation->address);
  if (!allocation->host || (end.mirror() && end.mirror()->isOnDevice()) ||
      (blocking == Blocking::No && mayQueue))
    end.useDevice();
  else
    end.useHost();
  return end;
}

bool isLinear(Extent extent) { return extent.height == 1 && extent.depth == 1; }

void copyOnHost(Place to, Place from, Extent extent) {
  for (size_t z = 0; z < extent.depth; z++)
    for (size_t y = 0; y < extent.height; y++)
      std::memmove(to.row(y, z), from.row(y, z), extent.width);
}

/// NVIDIA's driver refuses some rectangles that lie within both buffers. Those go row by row.
void enqueueRectangleCopy(cl_command_queue queue, const End &to, const End &from, Extent extent) {
  const Triple region = {extent.width, extent.height, extent.depth};
  const Place &target = to.place, &source = from.place;
  cl_int status = CL_TRY(clEnqueueCopyBufferRect, queue, from.buffer, to.buffer,
                         from.origin().data(), to.origin().data(), region.data(), source.pitch,
                         source.slicePitch, target.pitch, target.slicePitch, 0, nullptr, nullptr);
  if (status != CL_INVALID_VALUE)
    return check("clEnqueueCopyBufferRect", status);
  for (size_t z = 0; z < extent.depth; z++)
    for (size_t y = 0; y < extent.height; y++)
      CL(clEnqueueCopyBuffer, queue, from.buffer, to.buffer,
         from.offset + y * source.pitch + z * source.slicePitch,
         to.offset + y * target.pitch + z * target.slicePitch, extent.width, 0, nullptr, nullptr);
}

/// At least one end is in a buffer.
void enqueueCopy(cl_command_queue queue, const End &to, const End &from, Extent extent) {
  const Triple zero = {}, region = {extent.width, extent.height, extent.depth};
  const Place &target = to.place, &source = from.place;
  if (isLinear(extent) && !from.buffer)
    CL(clEnqueueWriteBuffer, queue, to.buffer, CL_FALSE, to.offset, extent.width, source.start, 0,
       nullptr, nullptr);
  else if (isLinear(extent) && !to.buffer)
    CL(clEnqueueReadBuffer, queue, from.buffer, CL_FALSE, from.offset, extent.width, target.start,
       0, nullptr, nullptr);
  else if (isLinear(extent))
    CL(clEnqueueCopyBuffer, queue, from.buffer, to.buffer, from.offset, to.offset, extent.width, 0,
       nullptr, nullptr);
  else if (!from.buffer)
    CL(clEnqueueWriteBufferRect, queue, to.buffer, CL_FALSE, to.origin().data(), zero.data(),
       region.data(), target.pitch, target.slicePitch, source.pitch, source.slicePitch,
       source.start, 0, nullptr, nullptr);
  else if (!to.buffer)
    CL(clEnqueueReadBufferRect, queue, from.buffer, CL_FALSE, from.origin().data(), zero.data(),
       region.data(), source.pitch, source.slicePitch, target.pitch, target.slicePitch,
       target.start, 0, nullptr, nullptr);
  else
    enqueueRectangleCopy(queue, to, from, extent);
}

void copyAndWait(Stream &stream, const End &to, const End &from, Extent extent) {
  stream.withHostMemory([&] {
    enqueueCopy(stream.begin(), to, from, extent);
    stream.finish();
  });
}

/// The caller may reuse its memory at once, though the stream gets to the write later.
void writeFromSnapshot(Stream &stream, const End &to, const End &from, Extent extent) {
  auto bytes = std::make_shared<std::vector<char>>(extent.volume());
  End snapshot{dense(bytes->data(), extent)};
  copyOnHost(snapshot.place, from.place, extent);
  stream.withHostMemory([&] {
    enqueueCopy(stream.begin(), to, snapshot, extent);
    keepUntil(*stream.device, stream.mark(), bytes);
  });
}

/// OpenCL refuses a copy within one buffer if the ends overlap or their pitches differ.
void copyThroughBuffer(Stream &stream, const End &to, const End &from, Extent extent) {
  Owned<cl_mem> buffer = createPlainBuffer(*stream.device, extent.volume(), 0);
  End between{dense(nullptr, extent), nullptr, buffer.get()};
  enqueueCopy(stream.begin(), between, from, extent);
  enqueueCopy(stream.begin(), to, between, extent);
}

void copyOnDevice(Stream &stream, const End &to, const End &from, Extent extent) {
  size_t distance = std::max(to.offset, from.offset) - std::min(to.offset, from.offset);
  if (to.buffer == from.buffer && (!isLinear(extent) || distance < extent.width))
    copyThroughBuffer(stream, to, from, extent);
  else
    enqueueCopy(stream.begin(), to, from, extent);
  stream.flush();
}

/// Each device has a context of its own, so another's memory is reached through the host.
void copyThroughHost(End to, End from, Extent extent) {
  for (End *end : {&to, &from})
    if (end->buffer && end->allocation->host) {
      synchronize(*end->allocation->device);
      end->useHost();
    }
  if (!to.buffer && !from.buffer) {
    Unlocked copying;
    return copyOnHost(to.place, from.place, extent);
  }
  auto copyOn = [&](const End &owner, const End &target, const End &source) {
    Device &device = *owner.allocation->device;
    device.requireWorking();
    copyAndWait(*std::shared_ptr(queuesOf(device).legacy), target, source, extent);
  };
  if (!to.buffer || !from.buffer)
    return copyOn(to.buffer ? to : from, to, from);
  std::vector<char> bytes(extent.volume());
  End between{dense(bytes.data(), extent)};
  copyOn(from, between, from);
  copyOn(to, to, between);
}

void validateEnd(Place place, Extent extent, bool mustBeKnown) {
  require(place.start != nullptr);
  require(isLinear(extent) || place.pitch >= extent.width, cudaErrorInvalidPitchValue);
  require(extent.depth == 1 || place.slicePitch >= place.pitch * extent.height);
  size_t span = place.span(extent);
  AllocationRef allocation = findAllocation(place.start);
  if (!allocation)
    return require(!mustBeKnown && !isMadeUpAddress(place.start));
  require(span <= allocation->size - allocation->offsetOf(place.start));
}

} // namespace

size_t Place::span(Extent extent) const {
  size_t rows = (extent.height - 1) * pitch, slices = (extent.depth - 1) * slicePitch;
  require(productFits(extent.height - 1, pitch) && productFits(extent.depth - 1, slicePitch) &&
          slices <= SIZE_MAX - rows && extent.width <= SIZE_MAX - rows - slices);
  return rows + slices + extent.width;
}

void validate(const Copy &copy) {
  cudaMemcpyKind kind = copy.kind;
  require(kind >= cudaMemcpyHostToHost && kind <= cudaMemcpyDefault,
          cudaErrorInvalidMemcpyDirection);
  if (copy.extent.isEmpty())
    return;
  bool within = kind == cudaMemcpyDeviceToDevice;
  validateEnd(copy.to, copy.extent, within || kind == cudaMemcpyHostToDevice);
  validateEnd(copy.from, copy.extent, within || kind == cudaMemcpyDeviceToHost);
}

void submit(Stream &stream, const Copy &given, Blocking blocking) {
  validate(given);
  if (blocking == Blocking::Yes)
    stream.refuseCapture();
  if (stream.capture)
    return stream.capture->add(stream, given);
  if (given.extent.isEmpty())
    return;
  stream.keepPace();

  const Copy copy = normalize(given);
  const Extent extent = copy.extent;
  End to = locate(copy.to, blocking), from = locate(copy.from, blocking);
  auto isForeign = [&](const End &end) {
    return end.buffer && end.allocation->device != stream.device;
  };
  if ((!to.buffer && !from.buffer) || isForeign(to) || isForeign(from)) {
    stream.begin();
    stream.synchronize();
    return copyThroughHost(to, from, extent);
  }

  for (End *end : {&to, &from}) {
    // Given the host's side of such a mirror, the driver would take it for the device's.
    if (end->mirror() && end->allocation->host == end->allocation->address &&
        end->allocation->device == stream.device)
      end->useDevice();
    if (end->buffer && end->mirror() && end->mirror()->isBusyOnHost)
      awaitCopiesToHost(*stream.device);
  }
  for (End *end : {&to, &from})
    if (end->buffer && end->mirror())
      end->mirror()->copyToDevice(/*deviceMayWrite=*/end == &to);
  if (copyQuickly(stream, copy, blocking))
    return;
  if (to.buffer && from.buffer) {
    copyOnDevice(stream, to, from, extent);
    if (blocking == Blocking::Yes && (to.allocation->host || from.allocation->host))
      stream.synchronize();
    return;
  }

  const End &onHost = to.buffer ? from : to;
  constexpr size_t largestSnapshot = 64 << 10;
  if (blocking == Blocking::No && onHost.allocation) {
    if (!to.buffer && to.mirror())
      to.mirror()->isBusyOnHost = true;
    enqueueCopy(stream.begin(), to, from, extent);
    return stream.flush();
  }
  if (blocking == Blocking::No && !onHost.allocation && to.buffer && !copy.isInGraph &&
      extent.volume() <= largestSnapshot)
    return writeFromSnapshot(stream, to, from, extent);

  copyAndWait(stream, to, from, extent);
  settle(*stream.device);
}

} // namespace cuport::shim
