// The machine's OpenCL devices, and which of them a program sees.
#pragma once

#include "driver.h"

namespace cuport::shim {

/// What a device pointer is.
enum class Pointers {
  /// The address of a buffer, as a kernel reports it.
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
  std::string name, platformName, driverVersion, extensions;
  std::shared_ptr<const Driver> driver;

  size_t memorySize, largestAllocation, localMemorySize, parameterSize;
  size_t maxThreads, maxBlockSize[3];
  unsigned computeUnits;
  bool hasSvm = false, hasFineGrainSvm = false, takesRoundingOption = false;
  /// Kernels can use any of the host's pointers.
  bool reachesHostMemory = false;

  Pointers pointers;
  WarpTier warpTier;

  bool isCpu() const { return type & CL_DEVICE_TYPE_CPU; }
  bool has(const std::string &extension) const;
  /// A program's own options, with those that this device needs.
  std::string buildOptions(std::string options) const;
  template <class T> T info(cl_device_info what) const {
    return CL_INFO(T, clGetDeviceInfo, id, what);
  }
};

inline size_t volume(dim3 size) { return size_t(size.x) * size.y * size.z; }

/// Every device of every platform. Fails, saying what to install, if there is none.
std::vector<Hardware> findHardware();

/// The indices of those that a program sees, in the order of CUDA's device numbers.
std::vector<size_t> chooseHardware(const std::vector<Hardware> &all);

} // namespace cuport::shim
