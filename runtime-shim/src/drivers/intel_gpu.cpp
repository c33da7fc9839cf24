// Intel's driver for its GPUs.
#include "hardware.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <sstream>

namespace cuport::shim {
namespace {

/// Before mid-2024 its compiler loses the saturation and the rounding of a conversion whose result
/// a loop carries round. A `bitselect` that changes nothing stands between.
std::string keptConversions() {
  std::ostringstream lines;
  for (std::string type :
       {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"})
    for (const char *saturation : {"", "_sat"})
      for (const char *rounding : {"", "_rte", "_rtz", "_rtp", "_rtn"}) {
        std::string name = "convert_" + type + saturation + rounding;
        lines << "#ifndef " << name << "\n#define " << name << "(...) bitselect(" << name
              << "(__VA_ARGS__), (" << type << ")0, (" << type << ")0)\n#endif\n";
      }
  return lines.str();
}

struct IntelGpuDriver : Driver {
  explicit IntelGpuDriver(const Hardware &hardware) : Driver(hardware) {
#ifndef CUPORT_SMALL_SHIM
    // Its compute units are EUs, and a large work-group takes a whole sub-slice of them.
    cl_uint units = hardware.has("cl_intel_device_attribute_query")
                        ? hardware.info<cl_uint>(CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL)
                        : 16;
    multiprocessors = std::max(hardware.computeUnits / std::max(units, 1u), 1u);
    // On a card, its shared virtual memory takes as much of the host's again.
    usesUnifiedMemory = hardware.has("cl_intel_unified_shared_memory");
#endif // CUPORT_SMALL_SHIM
    constexpr cl_mem_flags allowUnrestrictedSize = 1 << 23;
    unlimitedSize = allowUnrestrictedSize;
    hasClock = false;
  }

  /// Kernels would otherwise reach memory by 32-bit offsets from their arguments.
  Additions additionsFor(Traits) const override {
    return {keptConversions(), "", "", " -cl-intel-greater-than-4GB-buffer-required"};
  }
};

} // namespace

std::shared_ptr<const Driver> intelGpuDriver(const Hardware &hardware) {
  if (hardware.platformName.rfind("Intel(R) OpenCL", 0) != 0 ||
      !(hardware.type & CL_DEVICE_TYPE_GPU))
    return nullptr;
  return std::make_shared<IntelGpuDriver>(hardware);
}

} // namespace cuport::shim
