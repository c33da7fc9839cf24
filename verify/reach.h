// Works out which allocations a launch can reach, and as which types.
#pragma once

#include "verify/trace.h"
#include "verify/values.h"

#include "llvm/ADT/MapVector.h"

#include <deque>

namespace cuport::verify {

/// The part of an allocation of `size` bytes that `views[index]` describes: up to the next view.
/// The first also describes what comes before it.
std::pair<int64_t, int64_t> extentOf(llvm::ArrayRef<View> views, size_t index, uint64_t size);

class Reach {
public:
  struct Entry {
    uint64_t address;
    Snapshot snapshot;
  };

  Reach(const lower::Layouts &layouts, const AddressMap &memory)
      : layouts(layouts), memory(memory) {}

  /// Adds what the addresses in an argument lead to.
  void addArgument(const Layout::Field &parameter, llvm::ArrayRef<uint8_t> bytes);
  void addVariable(const Layout::Field &variable, uint64_t address);
  /// Adds the allocation that holds `address`, if one does, as an array of `element`.
  void addArray(const std::string &name, uint64_t address, const Layout &element);
  /// Adds an allocation that no parameter is known to lead to.
  void addUntyped(const Allocation &allocation) { entryFor(allocation, allocation.name); }
  /// Adds what the pointers in one chunk of `entries[index]` lead to.
  void follow(size_t index, llvm::ArrayRef<uint8_t> bytes, uint64_t offset);
  /// Adds, without a type, what the addresses lead to that were seen where no pointer is declared:
  /// in an integer, in a union, behind `void *`. Call it once no typed path is left to follow.
  /// Returns whether there were any.
  bool addHidden();

  /// In the order in which they were reached. Following pointers appends to it.
  std::deque<Entry> entries;
  std::vector<Unreadable> unreadable;

private:
  Entry &entryFor(const Allocation &allocation, const std::string &name);
  const View *viewOver(const Entry &entry, uint64_t offset) const;
  void addView(const Allocation &allocation, View view, bool mayWrite);
  /// Notes the words of `bytes` that point into allocations that are not reached yet.
  void findHidden(llvm::ArrayRef<uint8_t> bytes, llvm::function_ref<std::string(uint64_t)> nameAt);

  const lower::Layouts &layouts;
  const AddressMap &memory;
  std::map<uint64_t, size_t> entriesByAddress;
  llvm::MapVector<const Allocation *, std::string> hidden;
};

} // namespace cuport::verify
