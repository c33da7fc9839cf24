// How SpMV divides a compressed matrix among blocks.
//
// Entries and the ends of rows form one sequence, which is cut into tiles of equal length, so that
// neither a long row nor many empty ones hold a block up (Merrill and Garland's merge path).
//
// These kernels take their pointers one by one, which spares each launch a search for those that
// a struct may hold, and lets them run on a device without shared virtual memory.
#pragma once

#include "device.cuh"

namespace cuport::sparse {

constexpr int tileThreads = 128;
/// Odd, so that threads that each read their own share of shared memory use different banks.
constexpr int share = 7;
constexpr int tileLength = tileThreads * share;

inline Index tileCount(const Sparse &a) { return divideUp(a.rows + a.entries, tileLength); }

/// The caller's buffer holds the first row of each tile and of the one after the last, and then
/// two sums for each tile: of that row if it ends there, and of the row that goes on.
inline Index *firstRowsIn(void *tiles) {
  return reinterpret_cast<Index *>((reinterpret_cast<uintptr_t>(tiles) + 15) / 16 * 16);
}

struct Tile {
  Index firstRow, firstEntry;
  /// How many rows end in it.
  int ended, entries;

  __device__ Tile(Index firstRow, Index nextFirstRow, Index items)
      : firstRow(firstRow), firstEntry(Index(blockIdx.x) * tileLength - firstRow),
        ended(nextFirstRow - firstRow),
        entries(min(Index(tileLength), items - Index(blockIdx.x) * tileLength) - ended) {}
};

} // namespace cuport::sparse
