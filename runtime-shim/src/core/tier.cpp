// Tells a library's host code which instructions its kernels will have.
#include "memory.h"

#include <cuport/cuport.h>

using namespace cuport::shim;

bool cuport::runsPtx() {
  bool answer = false;
  api(__func__, [&] { answer = currentDevice()->hardware.warpTier == WarpTier::Ptx; });
  return answer;
}
