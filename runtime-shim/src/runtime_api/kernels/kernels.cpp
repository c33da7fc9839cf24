// Launches by address, a kernel's attributes, and occupancy.
#include "../../programs/builds.h"
#include "../../queues/launch.h"
#include "../core/launches.h"

#include <cuport/api/kernels.h>

#include <algorithm>

using namespace cuport::shim;

namespace {

constexpr size_t warpSize = 32;

/// The form that most launches would run, which saves a build of the other.
std::shared_ptr<BuiltKernel> loadUsualForm(Kernel &kernel, Device &device) {
  return load(formFor(kernel, device, warpSize), device);
}

/// OpenCL does not tell how many registers a kernel has, so this may be more than really fit. A
/// kernel whose blocks wait for each other gets the one block that is certain.
int activeBlocks(const void *stub, int blockSize, size_t sharedBytes) {
  std::shared_ptr<Device> device = currentDevice();
  const auto &unit = device->driver.estimates;
  Kernel &kernel = kernelOf(stub);
  std::shared_ptr<BuiltKernel> built = loadUsualForm(kernel, *device);
  require(blockSize > 0);
  if (size_t(blockSize) > built->maxThreads || sharedBytes > dynamicSharedRoom(*built, *device))
    return 0;
  if (kernel.has(Trait::GridBarrier))
    return 1;
  size_t shared = std::max<size_t>(built->localBytes + sharedBytes, 1);
  return std::min({unit.blocksPerUnit, unit.sharedMemoryPerUnit / shared,
                   unit.threadsPerUnit / roundUp(blockSize, warpSize)});
}

void applyAttribute(const cudaLaunchAttribute &attribute, Launch &launch) {
  switch (attribute.id) {
  case cudaLaunchAttributeCooperative:
    launch.isCooperative = attribute.val.cooperative != 0;
    return;
  case cudaLaunchAttributeClusterDimension:
    if (uint3 size = attribute.val.clusterDim; size.x != 1 || size.y != 1 || size.z != 1)
      fail(cudaErrorNotSupported, "a launch asks for clusters of blocks, and OpenCL has none");
    return;
  // Hints. A kernel that may overlap the one before it may also wait for it.
  case cudaLaunchAttributeIgnore:
  case cudaLaunchAttributeAccessPolicyWindow:
  case cudaLaunchAttributeProgrammaticStreamSerialization:
  case cudaLaunchAttributePriority:
  case cudaLaunchAttributePreferredSharedMemoryCarveout:
    return;
  default:
    fail(cudaErrorInvalidValue);
  }
}

} // namespace

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream) {
  return api(__func__,
             [&] { launchOn(stream, kernel, {nullptr, grid, block, sharedBytes, arguments}); });
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t sharedBytes, cudaStream_t stream) {
  return api(__func__, [&] {
    Launch launch = {nullptr, grid, block, sharedBytes, arguments};
    launch.isCooperative = true;
    launchOn(stream, kernel, launch);
  });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *configuration, const void *kernel,
                                void **arguments) {
  return api(__func__, [&] {
    const cudaLaunchConfig_t &given = out(configuration);
    Launch launch = {nullptr, given.gridDim, given.blockDim, given.dynamicSmemBytes, arguments};
    require(given.attrs || !given.numAttrs);
    for (unsigned i = 0; i < given.numAttrs; i++)
      applyAttribute(given.attrs[i], launch);
    launchOn(given.stream, kernel, launch);
  });
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *kernel) {
  return api(__func__, [&] {
    kernelOf(kernel);
    out(function) = static_cast<cudaFunction_t>(const_cast<void *>(kernel));
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel) {
  return api(__func__, [&] {
    std::shared_ptr<Device> device = currentDevice();
    Kernel &found = kernelOf(kernel);
    std::shared_ptr<BuiltKernel> built = loadUsualForm(found, *device);
    cudaFuncAttributes &answer = out(attributes) = {};
    answer.sharedSizeBytes = found.record.sharedBytes;
    answer.localSizeBytes = CL_INFO(cl_ulong, clGetKernelWorkGroupInfo, built->handle.get(),
                                    device->hardware.id, CL_KERNEL_PRIVATE_MEM_SIZE);
    answer.maxThreadsPerBlock = built->maxThreads;
    answer.numRegs = 32;
    answer.ptxVersion = found.module.architecture / 10;
    answer.binaryVersion = computeCapabilityOf(device->hardware);
    answer.maxDynamicSharedSizeBytes = dynamicSharedLimit(found, *device);
    answer.preferredShmemCarveout = cudaSharedmemCarveoutDefault;
  });
}

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value) {
  return api(__func__, [&] {
    Kernel &found = kernelOf(kernel);
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout)
      return require(value >= cudaSharedmemCarveoutDefault &&
                     value <= cudaSharedmemCarveoutMaxShared);
    require(attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && value >= 0);
    std::shared_ptr<Device> device = currentDevice();
    size_t most = mostSharedMemory(device->hardware);
    most -= std::min(found.record.sharedBytes, most);
    if (size_t(value) > most)
      fail(cudaErrorInvalidValue, found.record.name + " asks for " + std::to_string(value) +
                                      " bytes of dynamic shared memory, and the device has " +
                                      std::to_string(most));
    found.onDevices[device->number].dynamicSharedLimit = value;
  });
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache /*preference*/) {
  return api(__func__, [&] { kernelOf(kernel); });
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, cudaSharedMemConfig /*preference*/) {
  return api(__func__, [&] { kernelOf(kernel); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int blockSize, size_t sharedBytes) {
  return api(__func__, [&] { out(blocks) = activeBlocks(kernel, blockSize, sharedBytes); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int blockSize,
                                                                   size_t sharedBytes,
                                                                   unsigned /*flags*/) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, blockSize, sharedBytes);
}

cudaError_t cuport::__bestBlockSize(int *gridSize, int *blockSize, const void *kernel,
                                    size_t (*sharedBytes)(void *, int), void *data, int limit) {
  return api("cudaOccupancyMaxPotentialBlockSize", [&] {
    std::shared_ptr<Device> device = currentDevice();
    int largest = loadUsualForm(kernelOf(kernel), *device)->maxThreads, mostThreads = 0;
    if (limit > 0)
      largest = std::min(largest, limit);
    out(gridSize) = out(blockSize) = 0;
    for (int size = largest; size > 0; size = roundUp(size, warpSize) - warpSize) {
      size_t bytes;
      {
        Unlocked asking;
        bytes = sharedBytes(data, size);
      }
      int blocks = activeBlocks(kernel, size, bytes);
      if (blocks * size <= mostThreads)
        continue;
      mostThreads = blocks * size;
      *blockSize = size;
      *gridSize = blocks * multiprocessorCount(device->hardware);
    }
  });
}
