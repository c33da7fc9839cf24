// The machine's OpenCL devices, and which of them a program sees.
#pragma once

#include "opencl.h"

namespace cuport::shim {

/// What a device pointer is.
enum class MemoryModel {
  /// The address of a buffer, as a kernel reports it. NVIDIA's driver keeps these stable.
  Addresses,
  /// Shared virtual memory.
  Svm,
  /// A made-up address, which a launch turns into a buffer and an offset.
  Offsets,
};

enum class WarpTier { Ptx, SubGroups, Portable };

struct Hardware {
  cl_platform_id platform;
  cl_device_id id;
  cl_device_type type;
  std::string name, platformName, driver, extensions;

  size_t memorySize, largestAllocation, localMemorySize, parameterSize;
  size_t maxThreads, maxBlockSize[3];
  unsigned computeUnits;
  /// As in `sm_90`; 0 unless the driver is NVIDIA's.
  unsigned architecture = 0;
  /// PoCL's major version, if this is its CPU device.
  unsigned poclVersion = 0;
  bool hasSvm = false, hasFineGrainSvm = false, roundsDivision;
  /// Kernels can use any of the host's pointers.
  bool reachesHostMemory = false;

  MemoryModel memoryModel;
  WarpTier warpTier;

  unsigned computeCapability() const { return architecture ? architecture : 75; }
  /// What one compute unit holds at once. OpenCL does not tell, so these go by the architecture.
  size_t threadsPerUnit() const;
  size_t blocksPerUnit() const;
  size_t sharedMemoryPerUnit() const;

  bool has(const std::string &extension) const;
  template <class T> T info(cl_device_info what) const {
    return CL_INFO(T, clGetDeviceInfo, id, what);
  }
};

/// Every device of every platform. Fails, saying what to install, if there is none.
std::vector<Hardware> findHardware();

/// The indices of those that a program sees, in the order of CUDA's device numbers.
std::vector<size_t> chooseHardware(const std::vector<Hardware> &all);

} // namespace cuport::shim
