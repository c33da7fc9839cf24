// A device's limits and flags, and its peers. What is only a hint is remembered and has no effect.
#include "../../queues/state.h"
#include "../core/machine.h"

#include <cuport/api/devices.h>

using namespace cuport::shim;

namespace {

struct Hints {
  unsigned flags = 0;
  cudaFuncCache cache = cudaFuncCachePreferNone;
  cudaSharedMemConfig banks = cudaSharedMemBankSizeFourByte;
  std::map<cudaLimit, size_t> limits = {{cudaLimitStackSize, 1024},
                                        {cudaLimitDevRuntimeSyncDepth, 2},
                                        {cudaLimitDevRuntimePendingLaunchCount, 2048},
                                        {cudaLimitMaxL2FetchGranularity, 64},
                                        {cudaLimitPersistingL2CacheSize, 0}};

  size_t &limit(cudaLimit which) {
    require(limits.count(which), cudaErrorUnsupportedLimit);
    return limits[which];
  }
};

Hints &hints() { return currentDevice()->part<Hints>(); }

void setFlags(Device &device, unsigned flags) {
  unsigned schedule = flags & cudaDeviceScheduleMask;
  require(!(schedule & (schedule - 1)) &&
          !(flags & ~(cudaDeviceScheduleMask | cudaDeviceMapHost | cudaDeviceLmemResizeToMax |
                      cudaDeviceSyncMemops)));
  device.part<Hints>().flags = flags;
}

void requireTwoDevices(int one, int other) {
  require(&hardwareOf(one) != &hardwareOf(other), cudaErrorInvalidDevice);
}

} // namespace

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return api(__func__, [&] {
    std::shared_ptr<Device> device = currentDevice();
    StateSizes sizes = stateSizes(*device);
    if (limit == cudaLimitPrintfFifoSize)
      resizeState(*device, {value, sizes.heap});
    else if (limit == cudaLimitMallocHeapSize)
      resizeState(*device, {sizes.log, value});
    else
      hints().limit(limit) = value;
  });
}

cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit) {
  return api(__func__, [&] {
    StateSizes sizes = stateSizes(*currentDevice());
    out(value) = limit == cudaLimitPrintfFifoSize   ? sizes.log
                 : limit == cudaLimitMallocHeapSize ? sizes.heap
                                                    : hints().limit(limit);
  });
}

cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}

cudaError_t cudaThreadGetLimit(size_t *value, cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}

cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags) {
  return api(__func__, [&] {
    std::shared_ptr<Device> opened = deviceAt(device);
    if (flags)
      setFlags(*opened, deviceFlags);
  });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return api(__func__, [&] { setFlags(*currentDevice(), flags); });
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
  return api(__func__, [&] { out(flags) = hints().flags | cudaDeviceMapHost; });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  return api(__func__, [&] { hints().cache = preference; });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *preference) {
  return api(__func__, [&] { out(preference) = hints().cache; });
}

cudaError_t cudaThreadSetCacheConfig(cudaFuncCache preference) {
  return cudaDeviceSetCacheConfig(preference);
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig preference) {
  return api(__func__, [&] { hints().banks = preference; });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *preference) {
  return api(__func__, [&] { out(preference) = hints().banks; });
}

cudaError_t cudaCtxResetPersistingL2Cache() {
  return api(__func__, [] { currentDevice(); });
}

// Each device has a context of its own, so none can address another's memory.

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
  return api(__func__, [&] {
    hardwareOf(device);
    hardwareOf(peer);
    out(can) = 0;
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  return api(__func__, [&] {
    requireTwoDevices(currentDeviceNumber(), peer);
    fail(flags ? cudaErrorInvalidValue : cudaErrorPeerAccessUnsupported);
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return api(__func__, [&] {
    hardwareOf(peer);
    fail(cudaErrorPeerAccessNotEnabled);
  });
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, cudaDeviceP2PAttr /*attribute*/, int from,
                                      int to) {
  return api(__func__, [&] {
    requireTwoDevices(from, to);
    out(value) = 0;
  });
}

cudaError_t cudaProfilerStart() { return cudaSuccess; }
cudaError_t cudaProfilerStop() { return cudaSuccess; }
