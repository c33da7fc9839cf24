// Running totals across a cooperative group.
#pragma once

#include <cuport/device/group_operators.h>

namespace cooperative_groups {
namespace details {

template <unsigned Most, class Group, class T, class Operator>
__device__ T scanLanes(const Group &group, T value, Operator op) {
  for (unsigned delta = 1; delta < Most; delta *= 2) {
    T before = group.shfl_up(value, delta);
    if (group.thread_rank() >= delta)
      value = op(before, value);
  }
  return value;
}

template <unsigned Size, class T> __device__ T fromPrevious(const TileOfWarps<Size> &, T value) {
  T acrossWarps = fromWarp(TileInWarp<32>::shfl(value, 31), (threadRank() / 32 - 1) % 32);
  T inWarp = TileInWarp<32>::shfl_up(value, 1);
  return lane() == 0 ? acrossWarps : inWarp;
}

template <unsigned Size, class T> __device__ T fromPrevious(const TileInWarp<Size> &tile, T value) {
  return tile.shfl_up(value, 1);
}

template <class T> __device__ T fromPrevious(const coalesced_group &group, T value) {
  return group.shfl_up(value, 1);
}

} // namespace details

template <class T, class Operator = plus<T>>
__device__ T inclusive_scan(const coalesced_group &group, T value, Operator op = {}) {
  return details::scanLanes<32>(group, value, op);
}

template <unsigned Size, class T, class Operator = plus<T>>
__device__ T inclusive_scan(const details::TileInWarp<Size> &tile, T value, Operator op = {}) {
  return details::scanLanes<Size>(tile, value, op);
}

template <unsigned Size, class T, class Operator = plus<T>>
__device__ T inclusive_scan(const details::TileOfWarps<Size> &tile, T value, Operator op = {}) {
  details::TileInWarp<32> warp;
  value = inclusive_scan(warp, value, op);
  // Each warp scans the totals of the tile's warps for itself.
  T total =
      details::fromWarp(warp.shfl(value, 31), tile.firstWarp() + details::lane() % (Size / 32));
  int warpsBefore = tile.thread_rank() / 32;
  T before = warp.shfl(details::scanLanes<Size / 32>(warp, total, op), warpsBefore - 1);
  return warpsBefore > 0 ? op(before, value) : value;
}

template <class Group, class T, class Operator = plus<T>>
__device__ T exclusive_scan(const Group &group, T value, Operator op = {}) {
  T before = details::fromPrevious(group, inclusive_scan(group, value, op));
  return group.thread_rank() == 0 ? T{} : before;
}

} // namespace cooperative_groups
