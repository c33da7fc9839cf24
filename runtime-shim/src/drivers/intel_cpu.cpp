// Intel's runtime for CPUs.
#include "../os/process.h"
#include "hardware.h"

#include <algorithm>

namespace cuport::shim {
namespace {

/// The compiler turns a kernel's first test of an index into a loop's bounds, and on tests such as
/// `i + a < b` it crashes or runs the wrong work-items. It leaves alone a kernel that opens with a
/// side effect.
const char *const sideEffect = " __builtin_prefetch((char *)0);";

/// If an `int` is a plain truncation of an id, LLVM computes with it in 64 bits. The vectoriser
/// then takes `id / 4` to rise by one from each work-item to the next, and `id * 512 + j` to need a
/// gather. A zero hides the truncation: every launch is 3-D.
const char *const narrowIndices =
    R"(#define CUPORT_NARROW(id) ((size_t)(uint)((int)id - (int)get_work_dim() + 3))
#define get_global_id(axis) (get_global_id(axis) >> 32 << 32 | CUPORT_NARROW(get_global_id(axis)))
)";
const char *const localIndices = "#define get_local_id(axis) CUPORT_NARROW(get_local_id(axis))\n";

/// For a kernel that uses these only in `group * size + local`, which then vectorises whatever the
/// work-group.
const char *const globalIndices = R"(#define get_group_id(axis) ((size_t)0)
#define get_local_id(axis) ((size_t)(uint)get_global_id(axis))
)";

/// On some processors these give 2^32 - 1 for a NaN.
const char *const zeroForNan =
    R"(#define convert_uint_sat(...) ({ __auto_type cuport_x = (__VA_ARGS__); cuport_x == cuport_x ? convert_uint_sat(cuport_x) : 0; })
#define convert_uint_sat_rtz convert_uint_sat
)";

const char *const skipsPass =
    "-opt-bisect-verbose=false -opt-disable=sycl-kernel-loop-strided-code-motion";

/// The largest divisor of `count` that is at most `limit`, or 1.
unsigned largestDivisor(unsigned count, size_t limit) {
  for (size_t divisor = limit; divisor > 1; divisor--)
    if (count % divisor == 0)
      return divisor;
  return 1;
}

class IntelCpuDriver : public Driver {
public:
  explicit IntelCpuDriver(const Hardware &hardware)
      : Driver(hardware), cores(hardware.computeUnits), version(hardware.driverVersion) {}

  /// One pass can give every vector the indices of the first. Older versions may lack these
  /// options.
  void start() const override {
    const std::string options = setting("CL_CONFIG_LLVM_OPTIONS");
    if (version >= "2026.22" && options.find(skipsPass) == std::string::npos)
      changeSetting("CL_CONFIG_LLVM_OPTIONS", (skipsPass + (" " + options)).c_str());
  }

  /// A function that is not inlined gets a vector form of its own, which can lose stores.
  Additions additionsFor(Traits kernel) const override {
    Additions added = inliningAll();
    added.prelude += kernel.has(Trait::SeesBlocks) ? localIndices : globalIndices;
    added.prelude += std::string(narrowIndices) + zeroForNan;
    // Around barriers, it may load through such a pointer before the test that guards the load.
    added.prelude += kernel.has(Trait::Barriers) ? "#define restrict\n" : "";
    added.opening = sideEffect;
    return added;
  }

  /// Whole neighbouring blocks, which fill vectors along either axis.
  dim3 workGroupFor(Traits kernel, dim3 grid, dim3 block, size_t maxThreads) const override {
    if (kernel.has(Trait::SeesBlocks))
      return block;
    constexpr size_t height = 32, groupsPerCore = 16;
    size_t most = std::min(maxThreads / volume(block), volume(grid) / (groupsPerCore * cores));
    unsigned down = largestDivisor(grid.y, std::min(most, height / block.y));
    unsigned across = largestDivisor(grid.x, most / down);
    return {block.x * across, block.y * down, block.z};
  }

private:
  const unsigned cores;
  const std::string version;
};

} // namespace

std::shared_ptr<const Driver> intelCpuDriver(const Hardware &hardware) {
  if (hardware.platformName != "Intel(R) OpenCL" || !hardware.isCpu())
    return nullptr;
  return std::make_shared<IntelCpuDriver>(hardware);
}

} // namespace cuport::shim
