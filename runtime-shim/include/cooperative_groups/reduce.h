// Combines a value from each thread of a cooperative group, and gives all of them the result.
#pragma once

#include <cooperative_groups/scan.h>

namespace cooperative_groups {

template <class T, class Operator>
__device__ T reduce(const coalesced_group &group, T value, Operator op) {
  return group.shfl(inclusive_scan(group, value, op), group.size() - 1);
}

template <unsigned Size, class T, class Operator>
__device__ T reduce(const details::TileInWarp<Size> &tile, T value, Operator op) {
  for (int distance = Size / 2; distance > 0; distance /= 2)
    value = op(value, tile.shfl_xor(value, distance));
  return value;
}

template <unsigned Size, class T, class Operator>
__device__ T reduce(const details::TileOfWarps<Size> &tile, T value, Operator op) {
  T ofWarp = reduce(details::TileInWarp<32>(), value, op);
  T ofOther = details::fromWarp(ofWarp, tile.firstWarp() + details::lane() % (Size / 32));
  return reduce(details::TileInWarp<Size / 32>(), ofOther, op);
}

} // namespace cooperative_groups
