// The general case: a driver of which only the specification is known.
#include "hardware.h"

#include <algorithm>

namespace cuport::shim {

Additions inliningAll() {
  return {"#define noinline always_inline\n"
          "#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)\n",
          "", "\n#pragma clang attribute pop\n", ""};
}

std::shared_ptr<const Driver> Driver::of(const Hardware &hardware) {
  for (auto recognize :
       {nvidiaDriver, amdDriver, intelGpuDriver, rusticlDriver, poclDriver, intelCpuDriver})
    if (std::shared_ptr<const Driver> driver = recognize(hardware))
      return driver;
#ifndef CUPORT_SMALL_SHIM
  if (std::shared_ptr<const Driver> driver = oclgrindDriver(hardware))
    return driver;
#endif // CUPORT_SMALL_SHIM
  return std::make_shared<Driver>(hardware);
}

Driver::Driver(const Hardware &hardware) {
  threadsPerBlock = hardware.maxThreads;
  wrapsInnerPointers = hardware.isCpu();
#ifndef CUPORT_SMALL_SHIM
  multiprocessors = hardware.computeUnits;
  estimates.sharedMemoryPerUnit = largestStaticShared = hardware.localMemorySize;
  // Two channels of DDR4, or a common graphics card.
  estimates.memoryClock = hardware.isCpu() ? 1'600'000 : 7'000'000;
  estimates.busWidth = hardware.isCpu() ? 128 : 256;
  if (hardware.type == CL_DEVICE_TYPE_CPU)
    hotNanoseconds = 1'000'000'000;
#endif // CUPORT_SMALL_SHIM
}

#ifndef CUPORT_SMALL_SHIM
std::string Driver::refusalOf(const Hardware &hardware, Traits kernel) const {
  if (kernel.has(Trait::Doubles) && !hardware.has("cl_khr_fp64"))
    return "it computes in double precision, which " + hardware.name + " lacks";
  if (kernel.has(Trait::LongAtomics) && !hardware.has("cl_khr_int64_base_atomics"))
    return "it uses 64-bit atomics, which " + hardware.name + " lacks";
  if (kernel.has(Trait::Clock) && !hasClock)
    return "it reads a clock, which " + hardware.name + " lacks";
  return {};
}
#endif // CUPORT_SMALL_SHIM

size_t Driver::maxThreadsOf(const Hardware &hardware, cl_kernel kernel) const {
  return std::min(hardware.maxThreads, CL_INFO(size_t, clGetKernelWorkGroupInfo, kernel,
                                               hardware.id, CL_KERNEL_WORK_GROUP_SIZE));
}

} // namespace cuport::shim
