// PoCL's CPU device.
#include "../os/process.h"
#include "hardware.h"
#ifndef CUPORT_SMALL_SHIM
#include "../os/crashes.h"
#endif // CUPORT_SMALL_SHIM

#include <cstdlib>

namespace cuport::shim {
namespace {

/// On a CPU a `__local` variable is an ordinary static one to LLVM, which moves it to the stack if
/// every work-item writes it before reading it. An annotation holds its address, so it stays. The
/// translator gives each one an alignment.
const char *const keepLocalsShared = "#define aligned(bytes) aligned(bytes), annotate(\"kept\")\n";

/// It takes some blocks and private addresses for uniform that are not. Then it keeps one copy of
/// their values, and adds barriers to their loops. Its search for them stops at a branch that
/// work-items take differently.
const char *const openingFork = " { void cuport_fork(void) __asm__(\"llvm.sideeffect\")"
                                " __attribute__((convergent, noduplicate, nomerge));"
                                " if (get_local_id(0) & 1) cuport_fork(); else cuport_fork();"
                                " barrier(CLK_LOCAL_MEM_FENCE); }";

#ifndef CUPORT_SMALL_SHIM
/// PoCL makes a library of each kernel.
std::string_view kernelOfPoclSymbol(std::string_view symbol) {
  constexpr std::string_view prefix = "_pocl_kernel_";
  if (symbol.substr(0, prefix.size()) != prefix)
    return {};
  symbol.remove_prefix(prefix.size());
  return symbol.substr(0, symbol.rfind("_workgroup"));
}
#endif // CUPORT_SMALL_SHIM

class PoclDriver : public Driver {
public:
  explicit PoclDriver(const Hardware &hardware)
      : Driver(hardware), version(std::strtoul(hardware.driverVersion.c_str(), nullptr, 10)) {
    // It has a cache of its own, and compiles every kernel once more to produce a binary.
    wantsCache = false;
#ifndef CUPORT_SMALL_SHIM
    compilesAtLaunch = startsBuildsSlowly = true;
    // Its own frames need some of the stack too.
    privateMemoryPerBlock = driverStackSize / 8 * 7;
#endif // CUPORT_SMALL_SHIM
  }

  void start() const override {
#ifndef CUPORT_SMALL_SHIM
    explainCrashes(kernelOfPoclSymbol);
#endif // CUPORT_SMALL_SHIM
    if (version < 7)
      return;
    // It would repeat a load after a barrier instead of keeping its value.
    changeSetting("POCL_PREGION_VALUE_REMAT", "0");
    // It would add barriers to the loops of kernels that have none, and so have no fork.
    changeSetting("POCL_FORCE_PARALLEL_OUTER_LOOP", "0");
  }

  Additions additionsFor(Traits kernel) const override {
    return {keepLocalsShared, kernel.has(Trait::Barriers) ? openingFork : "", "",
            " -DCUPORT_POCL=" + std::to_string(version)};
  }

private:
  const unsigned version;
};

} // namespace

std::shared_ptr<const Driver> poclDriver(const Hardware &hardware) {
  if (hardware.platformName != "Portable Computing Language" || !hardware.isCpu())
    return nullptr;
  return std::make_shared<PoclDriver>(hardware);
}

} // namespace cuport::shim
