// A port has no tuner: its kernels run as they are written.
#include "../src/tuning/specializer.h"

namespace cuport::shim {

void launchQuickest(Stream &stream, const Launch &launch, BuiltKernel &general) {
  enqueueLaunch(stream, launch, general, nullptr);
}

void rememberTimes(Device &) {}

} // namespace cuport::shim
