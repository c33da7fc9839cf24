// Combines a value from each thread of a cooperative group, and gives all of them the result.
#pragma once

#include <cooperative_groups/scan.h>

namespace cooperative_groups {

template <class _Tp, class _Operator>
__device__ _Tp reduce(const coalesced_group &__group, _Tp __value, _Operator __op) {
  return __group.shfl(inclusive_scan(__group, __value, __op), __group.size() - 1);
}

template <unsigned _Size, class _Tp, class _Operator>
__device__ _Tp reduce(const details::_TileInWarp<_Size> &__tile, _Tp __value, _Operator __op) {
  for (int __distance = _Size / 2; __distance > 0; __distance /= 2)
    __value = __op(__value, __tile.shfl_xor(__value, __distance));
  return __value;
}

template <unsigned _Size, class _Tp, class _Operator>
__device__ _Tp reduce(const details::_TileOfWarps<_Size> &__tile, _Tp __value, _Operator __op) {
  _Tp __ofWarp = reduce(details::_TileInWarp<32>(), __value, __op);
  _Tp __ofOther =
      details::__fromWarp<_Size>(__ofWarp, __tile.__firstWarp() + details::__lane() % (_Size / 32));
  return reduce(details::_TileInWarp<_Size / 32>(), __ofOther, __op);
}

} // namespace cooperative_groups
