// Freed memory that is kept for the next allocation of its size, which a driver would be
// slow to make.
#pragma once

#include "model.h"

#include <algorithm>
#include <deque>

namespace cuport::shim {

/// Keeps the most recently freed pieces, by default up to a small share of the device's memory.
template <class Piece> class FreeList {
public:
  explicit FreeList(const MemoryModel &model)
      : FreeList(model, model.device.hardware.memorySize / 64) {}
  FreeList(const MemoryModel &model, size_t capacity) : model(model), capacity(capacity) {}

  /// A kept piece of that size, or else what `create` gives.
  template <class Create> Piece take(size_t size, Create create) {
    auto found = std::find_if(kept.begin(), kept.end(),
                              [&](const Entry &entry) { return entry.size == size; });
    if (found != kept.end()) {
      Piece piece = std::move(found->piece);
      kept.erase(found);
      bytes -= size;
      return piece;
    }
    shrink(model.freeBytes() - std::min(model.freeBytes(), size));
    try {
      return create();
    } catch (const Error &) {
      if (kept.empty())
        throw;
      shrink(0);
      return create();
    }
  }

  void keep(size_t size, Piece piece) {
    if (model.device.isClosed() || size > capacity)
      return;
    kept.push_front({std::move(piece), size});
    bytes += size;
    shrink(capacity);
  }

private:
  struct Entry {
    Piece piece;
    size_t size;
  };

  void shrink(size_t mostBytes) {
    constexpr size_t mostPieces = 64;
    for (; bytes > mostBytes || kept.size() > mostPieces; kept.pop_back())
      bytes -= kept.back().size;
  }

  const MemoryModel &model;
  const size_t capacity;
  /// The newest first.
  std::deque<Entry> kept;
  size_t bytes = 0;
};

} // namespace cuport::shim
