// AMD's own driver for its GPUs, on ROCm or Windows.
#include "../os/process.h"
#include "hardware.h"

#include <CL/cl_ext.h>

namespace cuport::shim {
namespace {

/// A kernel is compiled for 256 work-items unless it says otherwise. The driver has
/// cl_khr_subgroups but no shuffle or ballot, and its waves run across the rows of a work-group.
const char *const prelude =
    R"(#define __kernel __kernel __attribute__((amdgpu_flat_work_group_size(1, 1024)))
#define sub_group_shuffle(value, lane) (uint)__builtin_amdgcn_ds_bpermute((lane) * 4, value)
#define sub_group_ballot(vote) (uint4)(as_uint2(__builtin_amdgcn_uicmp(vote, 0, 33)), 0, 0)
#define CUPORT_LINEAR_SUB_GROUPS
)";

/// Its library's conversions turn a NaN into the least `int`, so these take their place.
const char *const intsOfFloats = R"(int cuport_saturated(float) __asm__("llvm.fptosi.sat.i32.f32");
#define CUPORT_TO_INT(mode, length, round) \
  int cuport_int##mode(float) __asm__("_Z" #length "convert_int_sat" #mode "f"); \
  int cuport_int##mode(float x) { return cuport_saturated(round(x)); }
CUPORT_TO_INT(, 15, ) CUPORT_TO_INT(_rtz, 19, ) CUPORT_TO_INT(_rte, 19, rint)
CUPORT_TO_INT(_rtp, 19, ceil) CUPORT_TO_INT(_rtn, 19, floor)
)";

struct AmdDriver : Driver {
  explicit AmdDriver(const Hardware &hardware) : Driver(hardware) {
    threadsPerBlock = hardware.info<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD);
    threadsPerAxis = UINT32_MAX;
#ifndef CUPORT_SMALL_SHIM
    estimates.threadsPerUnit = 2048;
    addsSlowlyOnHost = true;
#endif // CUPORT_SMALL_SHIM
    suppliesShuffles = addsFloats = wrapsInnerPointers = true;
  }

  void start() const override {
    if (!orderAmdKernels())
      fail(cudaErrorInitializationError,
           "OpenCL was in use before the first CUDA call, so AMD's driver may run a stream's "
           "kernels out of order. Set GPU_NUM_MEM_DEPENDENCY=0");
  }

  Additions additionsFor(Traits) const override {
    return {std::string(prelude) + intsOfFloats, "", "", ""};
  }
#ifndef CUPORT_SMALL_SHIM

  /// Each thread may then have more registers.
  std::string preludeForBound(size_t threads) const override {
    return "#undef __kernel\n"
           "#define __kernel __kernel __attribute__((amdgpu_flat_work_group_size(1, " +
           std::to_string(threads) + ")))\n";
  }
#endif // CUPORT_SMALL_SHIM
};

} // namespace

/// It would run a queue's kernels at the same time unless their arguments show that one writes what
/// another uses, which a cast or `p - 1` can hide. It reads the setting when it loads.
bool orderAmdKernels() {
  static const bool isInTime =
      setting("GPU_NUM_MEM_DEPENDENCY") == "0" ||
      !(isLoaded("libamdocl64.so") || isLoaded("libamdocl64.so.2") || isLoaded("amdocl64.dll"));
  changeSetting("GPU_NUM_MEM_DEPENDENCY", "0");
  return isInTime;
}

std::shared_ptr<const Driver> amdDriver(const Hardware &hardware) {
  if (hardware.platformName != "AMD Accelerated Parallel Processing" || hardware.isCpu())
    return nullptr;
  return std::make_shared<AmdDriver>(hardware);
}

} // namespace cuport::shim
