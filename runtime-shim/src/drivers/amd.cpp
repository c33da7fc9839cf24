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
#define CUPORT_BALLOTS
#define CUPORT_LINEAR_SUB_GROUPS
)";

struct AmdDriver : Driver {
  explicit AmdDriver(const Hardware &hardware) : Driver(hardware) {
    threadsPerBlock = hardware.info<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD);
    threadsPerAxis = UINT32_MAX;
    estimates.threadsPerUnit = 2048;
    suppliesShuffles = addsFloats = wrapsInnerPointers = true;
  }

  void start() const override {
    if (!orderAmdKernels())
      fail(cudaErrorInitializationError,
           "OpenCL was in use before the first CUDA call, so AMD's driver may run a stream's "
           "kernels out of order. Set GPU_NUM_MEM_DEPENDENCY=0");
  }

  Additions additionsFor(Traits) const override { return {prelude, "", "", ""}; }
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
