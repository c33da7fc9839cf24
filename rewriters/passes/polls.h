// The reads through which a loop may be waiting for another thread's store.
#pragma once

#include "rewriters/ir/walk.h"

namespace cuport::passes {

/// Where the place `expr` is.
ir::Space spaceOf(const ir::Expr &expr);

/// The functions of the kernels that reach something which passes `test`.
llvm::DenseSet<const ir::Function *> functionsBeside(const ir::Module &module, ir::ExprTest test);

using Polls = llvm::DenseSet<const ir::Expr *>;

class PollFinder {
public:
  explicit PollFinder(const ir::Module &module);

  /// Whether it may read what another thread has just stored, or calls a function that may.
  bool polls(const ir::Function *function) const { return polling.contains(function); }
  /// Whether it reaches a fence, a sleep or the like, after which a plain load may poll.
  bool pauses(const ir::Function *function) const { return pausing.contains(function); }
  /// Leaves out those that belong to a loop which ends whatever other threads do: the retry of a
  /// compare-and-swap, a search, or the taking of work from a counter.
  Polls in(ir::Stmt &loop, const ir::Function &function) const;

private:
  using Functions = llvm::DenseSet<const ir::Function *>;
  Functions polling, fencing, pausing;
  /// Those that a kernel reaches which could release a lock or raise a flag; which has any
  /// atomic; and which has one that could take back a count.
  Functions besideSignals, besideAtomics, besideOtherAtomics;
  /// Operations whose result nothing uses.
  llvm::DenseSet<const ir::Expr *> discarded;

  bool isPoll(const ir::Expr &expr) const;
};

} // namespace cuport::passes
