// Running totals across a cooperative group.
#pragma once

#include <cuport/device/group_operators.h>

namespace cooperative_groups {
namespace details {

template <unsigned _Most, class _Group, class _Tp, class _Operator>
__device__ _Tp __scanLanes(const _Group &__group, _Tp __value, _Operator __op) {
  for (unsigned __delta = 1; __delta < _Most; __delta *= 2) {
    _Tp __before = __group.shfl_up(__value, __delta);
    if (__group.thread_rank() >= __delta)
      __value = __op(__before, __value);
  }
  return __value;
}

template <unsigned _Size, class _Tp>
__device__ _Tp __fromPrevious(const _TileOfWarps<_Size> &, _Tp __value) {
  _Tp __acrossWarps = __fromWarp<_Size>(_TileInWarp<32>::shfl(__value, 31),
                                        __threadRank() / 32 - (__threadRank() % _Size >= 32));
  _Tp __inWarp = _TileInWarp<32>::shfl_up(__value, 1);
  return __lane() == 0 ? __acrossWarps : __inWarp;
}

template <unsigned _Size, class _Tp>
__device__ _Tp __fromPrevious(const _TileInWarp<_Size> &__tile, _Tp __value) {
  return __tile.shfl_up(__value, 1);
}

template <class _Tp> __device__ _Tp __fromPrevious(const coalesced_group &__group, _Tp __value) {
  return __group.shfl_up(__value, 1);
}

} // namespace details

template <class _Tp, class _Operator = plus<_Tp>>
__device__ _Tp inclusive_scan(const coalesced_group &__group, _Tp __value, _Operator __op = {}) {
  return details::__scanLanes<32>(__group, __value, __op);
}

template <unsigned _Size, class _Tp, class _Operator = plus<_Tp>>
__device__ _Tp inclusive_scan(const details::_TileInWarp<_Size> &__tile, _Tp __value,
                              _Operator __op = {}) {
  return details::__scanLanes<_Size>(__tile, __value, __op);
}

template <unsigned _Size, class _Tp, class _Operator = plus<_Tp>>
__device__ _Tp inclusive_scan(const details::_TileOfWarps<_Size> &__tile, _Tp __value,
                              _Operator __op = {}) {
  details::_TileInWarp<32> __warp;
  __value = inclusive_scan(__warp, __value, __op);
  // Each warp scans the totals of the tile's warps for itself.
  _Tp __total = details::__fromWarp<_Size>(__warp.shfl(__value, 31),
                                           __tile.__firstWarp() + details::__lane() % (_Size / 32));
  int __warpsBefore = __tile.thread_rank() / 32;
  _Tp __before =
      __warp.shfl(details::__scanLanes<_Size / 32>(__warp, __total, __op), __warpsBefore - 1);
  return __warpsBefore > 0 ? __op(__before, __value) : __value;
}

template <class _Group, class _Tp, class _Operator = plus<_Tp>>
__device__ _Tp exclusive_scan(const _Group &__group, _Tp __value, _Operator __op = {}) {
  _Tp __before = details::__fromPrevious(__group, inclusive_scan(__group, __value, __op));
  return __group.thread_rank() == 0 ? _Tp{} : __before;
}

} // namespace cooperative_groups
