// The address spaces of pointers that lie in memory.
//
// All who can see a stored pointer must agree on its bits, so it has one space for the whole
// module: one for each field, and one for each type that is reached through an array or another
// pointer. Those that may be the same bytes share theirs.
#pragma once

#include "rewriters/ir/walk.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/StringMap.h"

namespace cuport::passes {

/// The space of a pointer that may come from either.
ir::Space join(ir::Space a, ir::Space b);

class StoredPointers {
public:
  explicit StoredPointers(const ir::Module &module);

  /// A reference is good until the next call.
  ir::Space &inField(const ir::Field &field) { return spaceOf(slotOf(field)); }
  ir::Space &ofType(const ir::Type &pointer) { return spaceOf(slotOf(pointer)); }
  /// Pointers whose bytes are also used as something else, such as an integer.
  ir::Space &reinterpreted() { return spaceOf(reinterpretedSlot); }
  bool makesPointersFromIntegers() const { return hasIntegerCasts; }
  /// The host may have written the pointers in an object of `type`. Returns whether that is new.
  bool shareWithHost(const ir::Type &type);

private:
  static constexpr unsigned reinterpretedSlot = 0;
  llvm::IntEqClasses classes{1};
  std::vector<ir::Space> spaces{ir::Space::Global};
  llvm::DenseMap<const ir::Field *, unsigned> fieldSlots;
  llvm::StringMap<unsigned> typeSlots;
  llvm::DenseSet<const ir::Record *> hostVisible, punned;
  bool hasIntegerCasts = false;

  ir::Space &spaceOf(unsigned slot) { return spaces[classes.findLeader(slot)]; }
  unsigned slotOf(const ir::Field &field);
  unsigned slotOf(const ir::Type &pointer);
  unsigned orNew(unsigned &slot);
  void unite(unsigned a, unsigned b);
  void forEachSlot(const ir::Type &type, llvm::DenseSet<const ir::Record *> &seen,
                   llvm::function_ref<void(unsigned)> visit);
  void note(const ir::Expr &expr);
};

} // namespace cuport::passes
