// The machine's OpenCL devices, and which of them a program sees.
#pragma once

#include "driver.h"

namespace cuport::shim {

#ifndef CUPORT_SMALL_SHIM
/// What a device pointer is.
enum class Pointers {
  /// The address of a buffer, as a kernel reports it.
  Addresses,
  /// Shared virtual memory.
  Svm,
  /// A made-up address, which a launch turns into a buffer and an offset.
  Offsets,
};
#endif // CUPORT_SMALL_SHIM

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
  bool keepsDenormals = true, computesHalves = false;
#ifndef CUPORT_SMALL_SHIM
  /// Kernels can use any of the host's pointers.
  bool reachesHostMemory = false;
  /// It runs the direct forms of resumable kernels.
  bool runsDirectForms = false;

  Pointers pointers;
#endif // CUPORT_SMALL_SHIM
  WarpTier warpTier;
  /// The size that kernels ask for on the sub-group tier; 0 if the driver chooses.
  size_t subGroupSize = 0;
  /// The bits of the widest floats that cl_ext_float_atomics is used to add; 0 if none.
  unsigned atomicFloatBits = 0;

  bool isCpu() const { return type & CL_DEVICE_TYPE_CPU; }
  bool has(const std::string &extension) const;
  /// A program's own options, with those that this device needs.
  std::string buildOptions(std::string options) const;
  template <class T> T info(cl_device_info what) const {
    return CL_INFO(T, clGetDeviceInfo, id, what);
  }
};

inline size_t volume(dim3 size) { return size_t(size.x) * size.y * size.z; }

/// Whether a program with these build options was translated with -ftz=true.
inline bool flushesDenormals(const std::string &options) {
  return options.find("-cl-denorms-are-zero") != std::string::npos ||
         options.find("-DCUPORT_FLUSH_FLOATS") != std::string::npos;
}

/// Every device of every platform. Fails, saying what to install, if there is none.
std::vector<Hardware> findHardware();

/// The indices of those that a program sees, in the order of CUDA's device numbers.
std::vector<size_t> chooseHardware(const std::vector<Hardware> &all);

} // namespace cuport::shim
