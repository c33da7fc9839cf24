// The nodes of a graph share kernels, and would each tell the driver most arguments again. So a
// node that runs often gets an OpenCL kernel of its own, which keeps them.
#pragma once

#include "module.h"

namespace cuport::shim {

class Replays {
public:
  /// What to launch this time in place of `built`.
  std::shared_ptr<BuiltKernel> next(const Kernel &kernel,
                                    const std::shared_ptr<BuiltKernel> &built);

private:
  std::shared_ptr<BuiltKernel> original, own;
  unsigned count = 0;
};

} // namespace cuport::shim
