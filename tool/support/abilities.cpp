#include "tool/support/abilities.h"

#include "runtime-shim/src/drivers/hardware.h"

#include "llvm/ADT/StringExtras.h"

namespace cuport::tool {
namespace {

using shim::Hardware;

std::string pointersOf(const Hardware &device) {
  if (device.pointers == shim::Pointers::Offsets)
    return "buffers and offsets";
  if (device.pointers == shim::Pointers::Addresses)
    return "buffer addresses";
  return device.driver->usesUnifiedMemory ? "unified shared memory" : "shared virtual memory";
}

std::string warpsOf(const Hardware &device) {
  if (device.warpTier != shim::WarpTier::SubGroups)
    return device.warpTier == shim::WarpTier::Ptx ? "inline PTX" : "local memory";
  return device.subGroupSize || device.driver->suppliesShuffles
             ? "sub-groups"
             : "sub-groups where those are wide enough";
}

std::string floatAtomicsOf(const Hardware &device) {
  if (device.warpTier == shim::WarpTier::Ptx)
    return "inline PTX";
  if (device.atomicFloatBits)
    return "cl_ext_float_atomics";
  return device.driver->addsFloats ? "the compiler's built-ins" : "compare-and-swap";
}

/// "  `heading`: a, b.\n", of those that are missing.
std::string listMissing(const char *heading,
                        llvm::ArrayRef<std::pair<bool, std::string>> features) {
  std::vector<std::string> missing;
  for (const auto &[isThere, name] : features)
    if (!isThere)
      missing.push_back(name);
  return missing.empty() ? ""
                         : "  " + std::string(heading) + ": " + llvm::join(missing, ", ") + ".\n";
}

} // namespace

std::string describeAbilities(const Hardware &device) {
  const shim::Driver &driver = *device.driver;
  const std::string lacks =
      listMissing("Launches fail that need",
                  {{device.has("cl_khr_fp64"), "doubles"},
                   {device.has("cl_khr_int64_base_atomics"), "64-bit atomics"},
                   {driver.hasClock, "a clock"},
                   {device.pointers != shim::Pointers::Offsets, "pointers in memory, textures"},
                   {device.maxThreads >= 1024,
                    "blocks of over " + std::to_string(device.maxThreads) + " threads"},
                   {driver.largestStaticShared >= 48 << 10,
                    "over " + std::to_string(driver.largestStaticShared >> 10) +
                        " KiB of shared memory"}}) +
      listMissing("Results may differ for lack of",
                  {{device.keepsDenormals, "denormal floats"},
                   {device.takesRoundingOption || driver.dividesExactly,
                    "correctly rounded division and square roots"}}) +
      (driver.inexactCases.empty() ? "" : "  They may differ for " + driver.inexactCases + ".\n");
  return "  Its pointers use " + pointersOf(device) + ", and its warps of 32 use " +
         warpsOf(device) + ".\n  Its float atomics use " + floatAtomicsOf(device) + ".\n" +
         (lacks.empty() ? "  It lacks nothing that cuport asks for.\n" : lacks);
}

} // namespace cuport::tool
