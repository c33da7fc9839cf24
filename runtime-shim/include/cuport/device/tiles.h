// Cooperative groups within a block: tiles of a fixed size, and any lanes of one warp.
#pragma once

#include <cuport/device/all.h>

#include <string.h>
#include <type_traits>

namespace cooperative_groups {
namespace details {

#include <cuport/device/groups.def>

// Extends a shuffle to any type that can be copied as bytes.
#define CUPORT_BY_WORDS(shuffle, Lane)                                                             \
  using ::shuffle;                                                                                 \
  template <class _Tp>                                                                             \
  __device__ _Tp shuffle(unsigned __mask, _Tp __value, Lane __lane, int __width) {                 \
    unsigned __words[(sizeof(_Tp) + 3) / 4] = {};                                                  \
    memcpy(__words, &__value, sizeof(_Tp));                                                        \
    for (unsigned __i = 0; __i < sizeof __words / 4; __i++)                                        \
      __words[__i] = ::shuffle(__mask, __words[__i], __lane, __width);                             \
    memcpy(&__value, __words, sizeof(_Tp));                                                        \
    return __value;                                                                                \
  }
CUPORT_BY_WORDS(__shfl_sync, int)
CUPORT_BY_WORDS(__shfl_up_sync, unsigned)
CUPORT_BY_WORDS(__shfl_down_sync, unsigned)
CUPORT_BY_WORDS(__shfl_xor_sync, int)
#undef CUPORT_BY_WORDS

inline __device__ unsigned __blockSize() { return blockDim.x * blockDim.y * blockDim.z; }

/// The lanes of the aligned run of `size` that holds this one.
inline __device__ unsigned __tileMask(unsigned __size) {
  return ~0u >> (32 - __size) << (__lane() & -__size);
}

/// Gives each thread of a tile the `value` that the first thread of its warp `source` passed.
template <unsigned _Size, class _Tp> __device__ _Tp __fromWarp(_Tp __value, unsigned __source) {
  __shared__ unsigned char __slots[32][sizeof(_Tp)];
  __syncTile(_Size);
  if (__lane() == 0)
    memcpy(__slots[__threadRank() / 32], &__value, sizeof(_Tp));
  __syncTile(_Size);
  memcpy(&__value, __slots[__source], sizeof(_Tp));
  return __value;
}

} // namespace details

/// Any lanes of one warp.
class coalesced_group {
public:
  __device__ explicit coalesced_group(unsigned __lanes, unsigned __metaRank = 0,
                                      unsigned __metaSize = 1)
      : __lanes(__lanes), __metaRank(__metaRank), __metaSize(__metaSize) {}

  __device__ unsigned mask() const { return __lanes; }
  __device__ unsigned size() const { return __popc(__lanes); }
  __device__ unsigned num_threads() const { return size(); }
  __device__ unsigned thread_rank() const {
    return __popc(__lanes & ((1u << details::__lane()) - 1));
  }
  __device__ unsigned meta_group_rank() const { return __metaRank; }
  __device__ unsigned meta_group_size() const { return __metaSize; }
  __device__ void sync() const { __syncwarp(__lanes); }

  template <class _Tp> __device__ _Tp shfl(_Tp __value, unsigned __rank) const {
    return details::__shfl_sync(__lanes, __value, int(__fns(__lanes, 0, __rank % size() + 1)), 32);
  }
  template <class _Tp> __device__ _Tp shfl_up(_Tp __value, unsigned __delta) const {
    return shfl(__value, thread_rank() - (__delta <= thread_rank() ? __delta : 0));
  }
  template <class _Tp> __device__ _Tp shfl_down(_Tp __value, unsigned __delta) const {
    return shfl(__value, thread_rank() + (__delta < size() - thread_rank() ? __delta : 0));
  }

  __device__ int any(int __vote) const { return __any_sync(__lanes, __vote); }
  __device__ int all(int __vote) const { return __all_sync(__lanes, __vote); }
  __device__ unsigned ballot(int __vote) const { return __byRank(__ballot_sync(__lanes, __vote)); }
  template <class _Tp> __device__ unsigned match_any(_Tp __value) const {
    return __byRank(__match_any_sync(__lanes, __value));
  }
  template <class _Tp> __device__ unsigned match_all(_Tp __value, int &__same) const {
    return __byRank(__match_all_sync(__lanes, __value, &__same));
  }

private:
  /// From a bit for each lane to a bit for each member.
  __device__ unsigned __byRank(unsigned __byLane) const {
    unsigned __bits = 0;
    for (unsigned __rest = __lanes, __bit = 1; __rest; __rest &= __rest - 1, __bit <<= 1)
      __bits |= __byLane & __rest & -__rest ? __bit : 0;
    return __bits;
  }

  unsigned __lanes, __metaRank, __metaSize;
};

namespace details {

template <unsigned _Size> struct _Tile {
  static_assert(_Size > 0 && _Size <= 1024 && (_Size & (_Size - 1)) == 0,
                "a tile's size is a power of two");

  static __device__ constexpr unsigned size() { return _Size; }
  static __device__ constexpr unsigned num_threads() { return _Size; }
  static __device__ unsigned thread_rank() { return __threadRank() % _Size; }
};

template <unsigned _Size> struct _TileInWarp : _Tile<_Size> {
  static __device__ unsigned mask() { return _Size == 32 ? ~0u : __tileMask(_Size); }
  static __device__ void sync() { __syncwarp(mask()); }

  template <class _Tp> static __device__ _Tp shfl(_Tp __value, int __rank) {
    return details::__shfl_sync(mask(), __value, __rank, int(_Size));
  }
  template <class _Tp> static __device__ _Tp shfl_up(_Tp __value, unsigned __delta) {
    return details::__shfl_up_sync(mask(), __value, __delta, int(_Size));
  }
  template <class _Tp> static __device__ _Tp shfl_down(_Tp __value, unsigned __delta) {
    return details::__shfl_down_sync(mask(), __value, __delta, int(_Size));
  }
  template <class _Tp> static __device__ _Tp shfl_xor(_Tp __value, int __bits) {
    return details::__shfl_xor_sync(mask(), __value, __bits, int(_Size));
  }

  static __device__ int any(int __vote) { return __any_sync(mask(), __vote); }
  static __device__ int all(int __vote) { return __all_sync(mask(), __vote); }
  static __device__ unsigned ballot(int __vote) { return __byRank(__ballot_sync(mask(), __vote)); }
  template <class _Tp> static __device__ unsigned match_any(_Tp __value) {
    return __byRank(__match_any_sync(mask(), __value));
  }
  template <class _Tp> static __device__ unsigned match_all(_Tp __value, int &__same) {
    return __byRank(__match_all_sync(mask(), __value, &__same));
  }

private:
  static __device__ unsigned __byRank(unsigned __byLane) { return __byLane >> (__lane() & -_Size); }
};

template <unsigned _Size> struct _TileOfWarps : _Tile<_Size> {
  static __device__ unsigned __firstWarp() { return __threadRank() / _Size * (_Size / 32); }
  static __device__ void sync() { __syncTile(_Size); }

  template <class _Tp> static __device__ _Tp shfl(_Tp __value, int __rank) {
    return __fromWarp<_Size>(_TileInWarp<32>::shfl(__value, __rank),
                             __firstWarp() + __rank % _Size / 32);
  }
  static __device__ int any(int __vote) {
    int __inWarp = __any_sync(~0u, __vote);
    return __any_sync(~0u, __fromWarp<_Size>(__inWarp, __firstWarp() + __lane() % (_Size / 32)));
  }
  static __device__ int all(int __vote) { return !any(!__vote); }
};

} // namespace details

template <unsigned _Size, class _Parent = void>
class thread_block_tile : public std::conditional<(_Size > 32), details::_TileOfWarps<_Size>,
                                                  details::_TileInWarp<_Size>>::type {
public:
  __device__ explicit thread_block_tile(unsigned __parentSize) : __parentSize(__parentSize) {}
  template <class _Other>
  __device__ thread_block_tile(const thread_block_tile<_Size, _Other> &__other)
      : __parentSize(__other.__parentSize) {}

  __device__ unsigned meta_group_rank() const {
    return details::__threadRank() % __parentSize / _Size;
  }
  __device__ unsigned meta_group_size() const { return (__parentSize + _Size - 1) / _Size; }

private:
  template <unsigned, class> friend class thread_block_tile;

  unsigned __parentSize;
};

inline __device__ coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

inline __device__ thread_block_tile<1> this_thread() { return thread_block_tile<1>(1); }

template <unsigned _Size, class _Parent>
__device__ thread_block_tile<_Size, _Parent> tiled_partition(const _Parent &__parent) {
  return thread_block_tile<_Size, _Parent>(__parent.size());
}

inline __device__ coalesced_group tiled_partition(const coalesced_group &__parent,
                                                  unsigned __size) {
  unsigned __tile = __parent.thread_rank() / __size;
  return coalesced_group(__match_any_sync(__parent.mask(), __tile), __tile,
                         (__parent.size() + __size - 1) / __size);
}

/// The groups are ranked by their first lanes.
template <class _Group, class _Label>
__device__ coalesced_group labeled_partition(const _Group &__parent, _Label __label) {
  unsigned __lanes = __match_any_sync(__parent.mask(), (unsigned long long)__label);
  unsigned __first = __lanes & -__lanes;
  unsigned __firsts = __ballot_sync(__parent.mask(), __first >> details::__lane() & 1);
  return coalesced_group(__lanes, __popc(__firsts & (__first - 1)), __popc(__firsts));
}

template <class _Group>
__device__ coalesced_group binary_partition(const _Group &__parent, bool __side) {
  unsigned __chosen = __ballot_sync(__parent.mask(), __side);
  if (__chosen == 0 || __chosen == __parent.mask())
    return coalesced_group(__parent.mask());
  return coalesced_group(__side ? __chosen : __parent.mask() & ~__chosen, __side, 2);
}

} // namespace cooperative_groups
