// Second forms of resumable kernels, for GPUs.
#pragma once

#include "rewriters/passes/uniformity.h"

namespace cuport::passes {

class DirectForms {
public:
  explicit DirectForms(ir::Module &module) : module(module) {}

  /// Copies a kernel that is about to be made resumable.
  void keep(ir::Function &kernel, const Uniformity &uniformity);
  /// Has `alignBarriers` look at the copies, and may add to the module those that a GPU can run
  /// with flags alone.
  void prove(bool addsForms);

private:
  ir::Module &module;
  std::vector<ir::Function *> functions;
};

} // namespace cuport::passes
