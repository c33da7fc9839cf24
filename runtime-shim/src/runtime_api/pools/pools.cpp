// Stream-ordered allocation. A pool keeps count of its memory, and holds none in reserve.
#include "../core/user_memory.h"

#include <cuport/api/pools.h>

#include <algorithm>

using namespace cuport::shim;

namespace {

struct Pool {
  int device = 0;
  size_t limit = 0;
  uint64_t used = 0, mostUsed = 0, releaseThreshold = 0;
  std::map<cudaMemPoolAttr, int> reuse = {{cudaMemPoolReuseFollowEventDependencies, 1},
                                          {cudaMemPoolReuseAllowOpportunistic, 1},
                                          {cudaMemPoolReuseAllowInternalDependencies, 1}};
};

using PoolHandles = Handles<cudaMemPool_t, Pool>;

struct DevicePools {
  cudaMemPool_t standard = nullptr, current = nullptr;
};

std::shared_ptr<Pool> poolOf(cudaMemPool_t handle) {
  return immortal<PoolHandles>().get(handle, cudaErrorInvalidValue);
}

cudaMemPool_t addPool(int device, size_t limit) {
  auto pool = std::make_shared<Pool>();
  pool->device = device;
  pool->limit = limit;
  return immortal<PoolHandles>().add(pool);
}

DevicePools &poolsOf(int device) {
  auto &pools = deviceAt(device)->part<DevicePools>();
  if (!pools.standard)
    pools.current = pools.standard = addPool(device, 0);
  return pools;
}

void *allocateFrom(const std::shared_ptr<Pool> &pool, size_t size, Stream &stream) {
  if (size == 0)
    return nullptr;
  if (stream.capture)
    return stream.capture->allocate(stream, size);
  require(!pool->limit || size <= pool->limit - pool->used, cudaErrorMemoryAllocation);
  std::shared_ptr<Device> device = deviceAt(pool->device);
  dropFinished(*device);
  AllocationRef allocation = allocate(*device, size, Allocation::Kind::Device);
  pool->mostUsed = std::max(pool->mostUsed, pool->used += size);
  allocation->whenFreed = [pool, size] { pool->used -= size; };
  announce(*allocation);
  return allocation->address;
}

} // namespace

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t handle) {
  return api(__func__, [&] {
    out(pointer) = nullptr;
    std::shared_ptr<Stream> stream = streamOf(handle);
    *pointer = allocateFrom(poolOf(poolsOf(stream->device->number).current), size, *stream);
  });
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t size, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  return api(__func__, [&] {
    out(pointer) = nullptr;
    *pointer = allocateFrom(poolOf(pool), size, *streamOf(stream));
  });
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t handle) {
  return api(__func__, [&] {
    std::shared_ptr<Stream> stream = streamOf(handle);
    if (!pointer)
      return;
    if (stream->capture)
      return stream->capture->release(*stream, pointer);
    announceRelease(pointer);
    AllocationRef allocation = findAllocation(pointer);
    require(allocation && allocation->kind == Allocation::Kind::Device &&
            allocation->address == pointer);
    stream->begin();
    keepUntil(*stream->device, stream->mark(), allocation);
    forget(*allocation);
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
  return api(__func__, [&] { out(pool) = poolsOf(device).standard; });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device) {
  return api(__func__, [&] { out(pool) = poolsOf(device).current; });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  return api(__func__, [&] {
    require(poolOf(pool)->device == device);
    poolsOf(device).current = pool;
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const cudaMemPoolProps *properties) {
  return api(__func__, [&] {
    require(pool && properties && properties->allocType == cudaMemAllocationTypePinned);
    if (properties->location.type != cudaMemLocationTypeDevice || properties->handleTypes)
      fail(cudaErrorNotSupported,
           "a pool must be on a device, and cannot be shared between processes");
    hardwareOf(properties->location.id);
    *pool = addPool(properties->location.id, properties->maxSize);
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return api(__func__, [&] {
    DevicePools &pools = poolsOf(poolOf(pool)->device);
    require(pool != pools.standard);
    if (pools.current == pool)
      pools.current = pools.standard;
    immortal<PoolHandles>().erase(pool);
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t handle, cudaMemPoolAttr attribute, void *value) {
  return api(__func__, [&] {
    std::shared_ptr<Pool> pool = poolOf(handle);
    if (pool->reuse.count(attribute)) {
      pool->reuse[attribute] = out(static_cast<int *>(value));
    } else if (attribute == cudaMemPoolAttrReleaseThreshold) {
      pool->releaseThreshold = out(static_cast<uint64_t *>(value));
    } else {
      require(attribute == cudaMemPoolAttrUsedMemHigh ||
              attribute == cudaMemPoolAttrReservedMemHigh);
      require(out(static_cast<uint64_t *>(value)) == 0);
      pool->mostUsed = pool->used;
    }
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t handle, cudaMemPoolAttr attribute, void *value) {
  return api(__func__, [&] {
    std::shared_ptr<Pool> pool = poolOf(handle);
    auto *bytes = static_cast<uint64_t *>(value);
    if (pool->reuse.count(attribute))
      out(static_cast<int *>(value)) = pool->reuse[attribute];
    else if (attribute == cudaMemPoolAttrReleaseThreshold)
      out(bytes) = pool->releaseThreshold;
    else if (attribute == cudaMemPoolAttrUsedMemHigh || attribute == cudaMemPoolAttrReservedMemHigh)
      out(bytes) = pool->mostUsed;
    else if (attribute == cudaMemPoolAttrUsedMemCurrent ||
             attribute == cudaMemPoolAttrReservedMemCurrent)
      out(bytes) = pool->used;
    else
      fail(cudaErrorInvalidValue);
  });
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t handle, const cudaMemAccessDesc *access,
                                 size_t count) {
  return api(__func__, [&] {
    int device = poolOf(handle)->device;
    require(access || !count);
    for (size_t i = 0; i < count; i++) {
      bool isOwner =
          access[i].location.type == cudaMemLocationTypeDevice && access[i].location.id == device;
      require(access[i].flags ==
                  (isOwner ? cudaMemAccessFlagsProtReadWrite : cudaMemAccessFlagsProtNone),
              cudaErrorInvalidDevice);
    }
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*keptBytes*/) {
  return api(__func__, [&] { dropFinished(*deviceAt(poolOf(pool)->device)); });
}
