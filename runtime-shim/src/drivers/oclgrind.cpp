// Oclgrind, the simulator behind `cuport run --sanitize`.
#include "hardware.h"

namespace cuport::shim {

std::shared_ptr<const Driver> oclgrindDriver(const Hardware &hardware) {
  if (hardware.platformName != "Oclgrind")
    return nullptr;
  auto driver = std::make_shared<Driver>(hardware);
  driver->dividesExactly = true; // It divides on the host.
  driver->wantsCache = false;    // Its reports need the source.
  driver->diesWithMainThread = true;
  return driver;
}

} // namespace cuport::shim
