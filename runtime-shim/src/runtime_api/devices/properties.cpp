// A device's properties and attributes, from what OpenCL tells of it.
#include "../../queues/launch.h"
#include "../core/launches.h"

#include <cuda_runtime_api.h>

#include <CL/cl_ext.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

using namespace cuport::shim;

namespace {

/// Where OpenCL has no answer, a field that programs divide by or size things with gets a typical
/// GPU's value, and any other field is zero.
void describeLimits(cudaDeviceProp &p, const Hardware &hardware) {
  p.clockRate = 1000 * hardware.info<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY);
  p.warpSize = 32;
  p.maxThreadsPerBlock = hardware.maxThreads;
  std::copy_n(hardware.maxBlockSize, 3, p.maxThreadsDim);
  p.maxGridSize[0] = maxGridSize.x;
  p.maxGridSize[1] = maxGridSize.y;
  p.maxGridSize[2] = maxGridSize.z;
  p.maxThreadsPerMultiProcessor = hardware.driver->estimates.threadsPerUnit;
  p.maxBlocksPerMultiProcessor = hardware.driver->estimates.blocksPerUnit;
  p.regsPerBlock = p.regsPerMultiprocessor = 65536;
  p.singleToDoublePrecisionPerfRatio = 2;
}

void describeMemory(cudaDeviceProp &p, const Hardware &hardware) {
  p.totalGlobalMem = hardware.memorySize;
  p.totalConstMem =
      std::min<cl_ulong>(hardware.info<cl_ulong>(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), 64 << 10);
  p.memPitch = INT_MAX;
  p.sharedMemPerBlockOptin = mostSharedMemory(hardware);
  p.sharedMemPerBlock = std::min<size_t>(p.sharedMemPerBlockOptin, 48 << 10);
  p.sharedMemPerMultiprocessor = hardware.driver->estimates.sharedMemoryPerUnit;
  p.l2CacheSize = std::clamp<cl_ulong>(hardware.info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE),
                                       64 << 10, INT_MAX);
  p.memoryClockRate = hardware.driver->estimates.memoryClock;
  p.memoryBusWidth = hardware.driver->estimates.busWidth;
  p.ECCEnabled = hardware.info<cl_bool>(CL_DEVICE_ERROR_CORRECTION_SUPPORT);
  p.integrated = hardware.info<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY);

  p.canMapHostMemory = p.unifiedAddressing = p.managedMemory = p.hostRegisterSupported = 1;
  p.memoryPoolsSupported = p.hostRegisterReadOnlySupported = 1;
  p.concurrentManagedAccess = hardware.hasFineGrainSvm;
  p.pageableMemoryAccess = p.canUseHostPointerForRegisteredMem = hardware.reachesHostMemory;
  p.hostNativeAtomicSupported = p.directManagedMemAccessFromHost = hardware.reachesHostMemory;
}

/// Textures are ordinary memory, so these are not the device's limits but those of recent GPUs.
void describeTextures(cudaDeviceProp &p) {
  auto set = [](int *field, std::initializer_list<int> values) {
    std::copy(values.begin(), values.end(), field);
  };
  p.textureAlignment = p.surfaceAlignment = 256;
  p.texturePitchAlignment = 32;
  p.maxTexture1D = 131072;
  p.maxTexture1DLinear = 1 << 28;
  p.maxTextureCubemap = p.maxSurfaceCubemap = p.maxSurface1D = 32768;
  set(p.maxTexture1DLayered, {32768, 2048});
  set(p.maxTexture2D, {131072, 65536});
  set(p.maxTexture2DLinear, {131072, 65000, 2097120});
  set(p.maxTexture2DGather, {32768, 32768});
  set(p.maxTexture2DLayered, {32768, 32768, 2048});
  set(p.maxTexture3D, {16384, 16384, 16384});
  set(p.maxTextureCubemapLayered, {32768, 2046});
  set(p.maxTexture3DAlt, {8192, 8192, 32768});
  set(p.maxSurface1DLayered, {32768, 2048});
  set(p.maxSurface2DLayered, {32768, 32768, 2048});
  set(p.maxSurfaceCubemapLayered, {32768, 2046});
  set(p.maxSurface2D, {131072, 65536});
  set(p.maxSurface3D, {16384, 16384, 16384});
}

cudaDeviceProp describe(const Hardware &hardware) {
  cudaDeviceProp p = {};
  hardware.name.copy(p.name, sizeof p.name - 1);
  describeLimits(p, hardware);
  describeMemory(p, hardware);
  describeTextures(p);
  p.deviceOverlap = p.asyncEngineCount = p.concurrentKernels = p.cooperativeLaunch = 1;
  if (hardware.has("cl_nv_device_attribute_query"))
    p.kernelExecTimeoutEnabled = hardware.info<cl_bool>(CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV);
  if (hardware.has("cl_khr_device_uuid"))
    p.uuid = hardware.info<cudaUUID_t>(CL_DEVICE_UUID_KHR);
  if (hardware.has("cl_khr_pci_bus_info")) {
    auto bus = hardware.info<cl_device_pci_bus_info_khr>(CL_DEVICE_PCI_BUS_INFO_KHR);
    p.pciDomainID = bus.pci_domain;
    p.pciBusID = bus.pci_bus;
    p.pciDeviceID = bus.pci_device;
  }
  return p;
}

const cudaDeviceProp &propertiesOf(int device) {
  auto &known = immortal<std::map<int, cudaDeviceProp>>();
  if (!known.count(device))
    known.emplace(device, describe(hardwareOf(device)));
  // These depend on the modules that have been loaded.
  cudaDeviceProp &p = known[device];
  p.major = computeCapabilityOf(hardwareOf(device)) / 10;
  p.minor = computeCapabilityOf(hardwareOf(device)) % 10;
  p.multiProcessorCount = multiprocessorCount(hardwareOf(device));
  return p;
}

int attributeOf(const cudaDeviceProp &properties, cudaDeviceAttr attribute) {
  switch (attribute) {
#define CUPORT_ATTRIBUTE(name, number, field)                                                      \
  case cudaDevAttr##name:                                                                          \
    return int(properties.field);
#include <cuport/api/attributes.def>
#undef CUPORT_ATTRIBUTE
  }
  fail(cudaErrorInvalidValue);
}

int countMatches(const cudaDeviceProp &has, const cudaDeviceProp &wanted) {
  return (std::pair(has.major, has.minor) >= std::pair(wanted.major, wanted.minor)) +
         (has.totalGlobalMem >= wanted.totalGlobalMem) +
         (has.multiProcessorCount >= wanted.multiProcessorCount) +
         (std::string(has.name) ==
          std::string(wanted.name, strnlen(wanted.name, sizeof wanted.name)));
}

} // namespace

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
  return api(__func__, [&] { out(properties) = propertiesOf(device); });
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
  return api(__func__, [&] { out(value) = attributeOf(propertiesOf(device), attribute); });
}

cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *wanted) {
  return api(__func__, [&] {
    int best = 0;
    for (int other = 1, count = deviceCount(); other < count; other++)
      if (countMatches(propertiesOf(other), out(wanted)) >
          countMatches(propertiesOf(best), *wanted))
        best = other;
    out(device) = best;
  });
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int capacity, int device) {
  return api(__func__, [&] {
    const cudaDeviceProp &p = propertiesOf(device);
    require(text && capacity > 0);
    std::snprintf(text, capacity, "%04X:%02X:%02X.0", p.pciDomainID, p.pciBusID, p.pciDeviceID);
  });
}

cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *text) {
  return api(__func__, [&] {
    require(device && text);
    // The domain may be left out, and the function after the dot does not tell devices apart.
    std::vector<long> address;
    for (char *end = nullptr; address.empty() || *end == ':'; text = end + 1) {
      address.push_back(std::strtol(text, &end, 16));
      require(end != text);
    }
    if (address.size() == 2)
      address.insert(address.begin(), 0);
    require(address.size() == 3);
    for (int number = 0; number < deviceCount(); number++)
      if (const cudaDeviceProp &p = propertiesOf(number);
          address == std::vector<long>{p.pciDomainID, p.pciBusID, p.pciDeviceID}) {
        *device = number;
        return;
      }
    fail(cudaErrorInvalidDevice);
  });
}

cudaError_t cudaRuntimeGetVersion(int *version) {
  return api(__func__, [&] { out(version) = CUDART_VERSION; });
}

cudaError_t cudaDriverGetVersion(int *version) { return cudaRuntimeGetVersion(version); }
