// Finds where the work-items of a group may part ways around a barrier or a warp operation.
//
// It describes the program that `converge` will write. There, all work-items run every statement
// that *synchronises* (holds such an operation), and a flag masks those that CUDA would not have
// in it. A value is *uniform* if it is the same in all work-items, masked ones included. A
// pointer to private memory is uniform only if what it points to is.
#pragma once

#include "rewriters/passes/loans.h"
#include "rewriters/passes/warp_values.h"

namespace cuport::passes {

/// Who must reach an operation together.
enum class Reach : uint8_t { None, Warp, Block };

inline bool isMeeting(const ir::Expr &expr) { return expr.builtin && expr.builtin->isConvergent(); }
/// Whether an expression in `block` passes `test`.
bool holds(const ir::Block &block, ir::ExprTest test);

/// An `if` that does nothing but return, or fail.
bool onlyReturns(const ir::Stmt &stmt);
/// A loop that may wait for another thread of the block.
bool spins(const ir::Stmt &loop);
/// A loop that ends by itself, whatever its function was given.
bool isSelfContained(const ir::Stmt &loop);
/// A compiler may test first whether `loop` runs at all, and jump past it.
bool mayBeSkipped(const ir::Stmt &loop);

class Uniformity {
public:
  /// Every operation that synchronises must stand alone in its statement. With `warps`, all that
  /// it says is of the lanes of one warp that are there, in place of the work-group.
  explicit Uniformity(const ir::Module &module, const WarpValues *warps = nullptr);

  Reach reachOf(const ir::Function *function) const { return functionReach.lookup(function); }
  Reach reachOf(const ir::Stmt *stmt) const { return stmtReach.lookup(stmt); }

  /// Work-items may part ways in it around something that synchronises.
  bool needsFlags(const ir::Function &function) const;
  /// Some work-items may be masked when they reach it.
  bool isMasked(const ir::Stmt *stmt) const { return masked.contains(stmt); }
  bool isMasked(const ir::Function *function) const { return maskedFunctions.contains(function); }
  /// A branch, loop or switch that synchronises, and that work-items take differently.
  bool isDivergent(const ir::Stmt *stmt) const { return divergent.contains(stmt); }
  /// The last statement of a kernel, with no `else`.
  bool endsKernel(const ir::Stmt *stmt) const { return lastOfKernels.contains(stmt); }
  /// A jump that only some take, while the others synchronise or are in a statement that does.
  bool isPartial(const ir::Stmt *jump) const { return partial.contains(jump); }
  /// A loop whose round some work-items cut short with `continue`.
  bool skipsRounds(const ir::Stmt *loop) const { return skipping.contains(loop); }
  /// Holds a partial jump that leaves it.
  bool losesWorkItems(const ir::Stmt *stmt) const { return losing.contains(stmt); }
  /// Masked work-items may run it too, since it only computes local variables.
  bool isHarmless(const ir::Stmt *stmt) const { return !harmful.contains(stmt); }
  /// Whether it reaches a loop that synchronises and is not self-contained.
  bool loopsOpenly(const ir::Block &block) const;
  bool isUniform(const ir::Expr *expr, bool isMasked) const;
  /// Whether a masked work-item may run this step of a loop.
  bool keepsUniform(const ir::Expr *step) const;

  /// Masked work-items can evaluate it: it has no effect, and cannot fault.
  static bool isSafe(const ir::Expr *expr);

private:
  const WarpValues *warps;
  Loans loans;
  llvm::DenseMap<const ir::Function *, Reach> functionReach;
  llvm::DenseMap<const ir::Stmt *, Reach> stmtReach;
  /// Functions that give the same result for the same arguments in every work-item, and leave
  /// the same in what they borrow.
  llvm::DenseSet<const ir::Function *> deterministic, maskedFunctions;
  llvm::DenseSet<const ir::Variable *> varying;
  llvm::DenseSet<const ir::Function *> openlyLooping;
  llvm::DenseSet<const ir::Stmt *> lastOfKernels;
  llvm::DenseSet<const ir::Stmt *> masked, divergent, partial, skipping, losing, harmful;

  /// The statements around the one being visited, and how many of them are divergent.
  std::vector<const ir::Stmt *> path;
  unsigned depth = 0;
  llvm::DenseMap<const ir::Variable *, unsigned> declaredDepth;
  bool synchronizesLater = false, isInKernel = false, isInDirectForm = false;

  size_t findings() const;
  bool varies(const ir::Expr *expr) const;
  bool givesAllOneValue(const ir::Expr &meeting) const;
  Reach summarize(const ir::Block &block);
  void summarize(const ir::Function &function);
  bool visit(const ir::Block &block, bool isMasked);
  void visit(const ir::Stmt &stmt, bool isMasked);
  bool prefersFlag(const ir::Stmt &branch, bool isMasked) const;
  void visitBranches(const ir::Stmt &stmt, bool isMasked);
  void visitLoop(const ir::Stmt &loop, bool isMasked);
  void visitCall(const ir::Stmt &stmt, bool isMasked);
  void visitSimple(const ir::Stmt &stmt, bool isMasked);
  void visitWrites(ir::Expr *expr, bool isMasked);
  void taint(const ir::Stmt &stmt);
  void taintWrites(ir::Expr *expr);
  llvm::SmallVector<ir::Variable *> targetsOf(const ir::Expr &expr) const;
  void notePartialJump(const ir::Stmt &jump);
};

} // namespace cuport::passes
