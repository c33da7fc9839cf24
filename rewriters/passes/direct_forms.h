// Second forms of resumable kernels, for GPUs.
#pragma once

#include "rewriters/passes/uniformity.h"

namespace cuport::passes {

class DirectForms {
public:
  explicit DirectForms(ir::Module &module) : module(module) {}

  /// Copies a kernel that is about to be made resumable.
  void keep(ir::Function &kernel, const Uniformity &uniformity);
  /// Adds to the module those copies that a GPU can run with flags alone. What they show also
  /// serves `alignBarriers`.
  void addProven();

private:
  ir::Module &module;
  std::vector<ir::Function *> functions;
};

} // namespace cuport::passes
