// The unused ranges of the blocks from which small allocations are cut.
#pragma once

#include <cstddef>
#include <map>
#include <set>

namespace cuport::shim {

class Gaps {
public:
  /// Cuts from the smallest gap that is large enough. Null if there is none.
  char *take(size_t size) {
    auto found = bySize.lower_bound({size, nullptr});
    if (found == bySize.end())
      return nullptr;
    const auto [room, start] = *found;
    remove(start);
    if (room > size)
      insert(start + size, room - size);
    return start;
  }

  /// Joins it to its neighbours in the block from `first` to `end`. If the whole block is then
  /// unused, this forgets it, and is true.
  bool giveBack(char *start, size_t size, char *first, char *end) {
    if (start + size != end && byStart.count(start + size))
      size += remove(start + size);
    if (auto after = byStart.lower_bound(start); start != first && after != byStart.begin())
      if (const auto [before, room] = *std::prev(after); before + room == start) {
        start = before;
        size += remove(before);
      }
    if (start == first && start + size == end)
      return true;
    insert(start, size);
    return false;
  }

  void insert(char *start, size_t size) {
    byStart[start] = size;
    bySize.insert({size, start});
  }

private:
  size_t remove(char *start) {
    const size_t size = byStart.extract(start).mapped();
    bySize.erase({size, start});
    return size;
  }

  std::map<char *, size_t> byStart;
  std::set<std::pair<size_t, char *>> bySize;
};

} // namespace cuport::shim
