// OpenCL 1.2 has no device addresses, so each buffer gets a made-up one that no host memory has.
#include "session.h"

#include <algorithm>
#include <map>

namespace cuport::shim {
namespace {

/// Addresses lie so far apart that a pointer just outside a buffer still tells which it is for.
constexpr uint64_t firstAddress = 1ULL << 62, addressStep = 1ULL << 40, addressCount = 1 << 22;

struct Storage {
  Owned<cl_mem> buffer;
  size_t size;
};
using Storages = std::map<uint64_t, Storage>;

uint64_t numberOf(const void *pointer) {
  return (reinterpret_cast<uintptr_t>(pointer) - firstAddress + addressStep / 2) / addressStep;
}

/// Fails unless `size` bytes from `pointer` are all the host's, or all in one buffer.
Spot spanOf(const void *pointer, size_t size) {
  Spot spot = spotOf(pointer);
  require(spot.buffer ? size_t(spot.offset) <= spot.size && size <= spot.size - spot.offset
                      : pointer && numberOf(pointer) >= addressCount);
  return spot;
}

} // namespace

Spot spotOf(const void *pointer) {
  auto found = immortal<Storages>().find(numberOf(pointer));
  if (found == immortal<Storages>().end())
    return {};
  auto offset = reinterpret_cast<uintptr_t>(pointer) - firstAddress - found->first * addressStep;
  return {found->second.buffer.get(), cl_long(offset), found->second.size};
}

} // namespace cuport::shim

namespace cuport {

using namespace shim;

Status createBuffer(void **pointer, size_t size) {
  return inSession(__func__, [&](Session &session) {
    out(pointer) = nullptr;
    if (size == 0)
      return;
    cl_int status = CL_SUCCESS;
    // With CUDA's own rounding, a small overrun is as harmless as there.
    Owned<cl_mem> buffer(clCreateBuffer(session.context.get(),
                                        CL_MEM_READ_WRITE | session.hardware.driver->unlimitedSize,
                                        std::max(size, roundUp(size, 512)), nullptr, &status));
    require(traced("clCreateBuffer", status) == CL_SUCCESS, outOfMemory);
    static uint64_t number = 0;
    while (immortal<Storages>().count(++number %= addressCount)) {
    }
    immortal<Storages>()[number] = {std::move(buffer), size};
    *pointer = reinterpret_cast<void *>(firstAddress + number * addressStep);
  });
}

Status releaseBuffer(void *pointer) {
  return inSession(__func__, [&](Session &session) {
    require(!pointer || (spotOf(pointer).buffer && spotOf(pointer).offset == 0));
    CL(clFinish, session.queue.get());
    immortal<Storages>().erase(numberOf(pointer));
  });
}

Status copy(void *to, const void *from, size_t size, CopyKind kind) {
  return inSession(__func__, [&](Session &session) {
    require(unsigned(kind) <= anyToAny, cudaErrorInvalidMemcpyDirection);
    if (size == 0)
      return;
    Spot target = spanOf(to, size), source = spanOf(from, size);
    cl_command_queue queue = session.queue.get();
    if (target.buffer && source.buffer)
      CL(clEnqueueCopyBuffer, queue, source.buffer, target.buffer, source.offset, target.offset,
         size, 0, nullptr, nullptr);
    else if (target.buffer)
      CL(clEnqueueWriteBuffer, queue, target.buffer, CL_TRUE, target.offset, size, from, 0, nullptr,
         nullptr);
    else if (source.buffer)
      CL(clEnqueueReadBuffer, queue, source.buffer, CL_TRUE, source.offset, size, to, 0, nullptr,
         nullptr);
    else
      memmove(to, from, size);
  });
}

Status writeBuffer(void *to, const void *from, size_t size) {
  return copy(to, from, size, hostToDevice);
}
Status readBuffer(void *to, const void *from, size_t size) {
  return copy(to, from, size, deviceToHost);
}
Status copyBuffer(void *to, const void *from, size_t size) {
  return copy(to, from, size, deviceToDevice);
}

Status fillBuffer(void *pointer, int byte, size_t size) {
  return inSession(__func__, [&](Session &session) {
    if (size == 0)
      return;
    Spot spot = spanOf(pointer, size);
    require(spot.buffer != nullptr);
    // Drivers store one pattern at a time, so this takes the longest that fits.
    std::string pattern(128, char(byte));
    while ((spot.offset | size) % pattern.size())
      pattern.resize(pattern.size() / 2);
    CL(clEnqueueFillBuffer, session.queue.get(), spot.buffer, pattern.data(), pattern.size(),
       spot.offset, size, 0, nullptr, nullptr);
  });
}

} // namespace cuport
