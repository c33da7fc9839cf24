// Oclgrind, the simulator behind `cuport run --sanitize`.
#include "hardware.h"

namespace cuport::shim {
namespace {

struct OclgrindDriver : Driver {
  using Driver::Driver;

  /// It cannot run the mark that LLVM leaves where it inlines a `restrict` parameter.
  Additions additionsFor(Traits) const override {
    Additions added;
    added.prelude = "#define restrict\n#define CUPORT_DETECTS_RACES\n";
    return added;
  }
};

} // namespace

std::shared_ptr<const Driver> oclgrindDriver(const Hardware &hardware) {
  if (hardware.platformName != "Oclgrind")
    return nullptr;
  auto driver = std::make_shared<OclgrindDriver>(hardware);
  driver->dividesExactly = true; // It divides on the host.
  driver->wantsCache = false;    // Its reports need the source.
  driver->diesWithMainThread = true;
  return driver;
}

} // namespace cuport::shim
