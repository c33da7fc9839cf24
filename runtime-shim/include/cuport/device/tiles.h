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
  template <class T> __device__ T shuffle(unsigned mask, T value, Lane lane, int width) {          \
    unsigned words[(sizeof(T) + 3) / 4] = {};                                                      \
    memcpy(words, &value, sizeof(T));                                                              \
    for (unsigned i = 0; i < sizeof words / 4; i++)                                                \
      words[i] = ::shuffle(mask, words[i], lane, width);                                           \
    memcpy(&value, words, sizeof(T));                                                              \
    return value;                                                                                  \
  }
CUPORT_BY_WORDS(__shfl_sync, int)
CUPORT_BY_WORDS(__shfl_up_sync, unsigned)
CUPORT_BY_WORDS(__shfl_down_sync, unsigned)
CUPORT_BY_WORDS(__shfl_xor_sync, int)
#undef CUPORT_BY_WORDS

inline __device__ unsigned blockSize() { return blockDim.x * blockDim.y * blockDim.z; }

/// The lanes of the aligned run of `size` that holds this one.
inline __device__ unsigned tileMask(unsigned size) {
  return ~0u >> (32 - size) << (lane() & -size);
}

/// Gives each thread the `value` that the first thread of warp `source` passed.
template <class T> __device__ T fromWarp(T value, unsigned source) {
  __shared__ unsigned char slots[32][sizeof(T)];
  __syncthreads();
  if (lane() == 0)
    memcpy(slots[threadRank() / 32], &value, sizeof(T));
  __syncthreads();
  memcpy(&value, slots[source], sizeof(T));
  return value;
}

} // namespace details

/// Any lanes of one warp.
class coalesced_group {
public:
  __device__ explicit coalesced_group(unsigned lanes, unsigned metaRank = 0, unsigned metaSize = 1)
      : lanes(lanes), metaRank(metaRank), metaSize(metaSize) {}

  __device__ unsigned mask() const { return lanes; }
  __device__ unsigned size() const { return __popc(lanes); }
  __device__ unsigned num_threads() const { return size(); }
  __device__ unsigned thread_rank() const { return __popc(lanes & ((1u << details::lane()) - 1)); }
  __device__ unsigned meta_group_rank() const { return metaRank; }
  __device__ unsigned meta_group_size() const { return metaSize; }
  __device__ void sync() const { __syncwarp(lanes); }

  template <class T> __device__ T shfl(T value, unsigned rank) const {
    return details::__shfl_sync(lanes, value, int(__fns(lanes, 0, rank % size() + 1)), 32);
  }
  template <class T> __device__ T shfl_up(T value, unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class T> __device__ T shfl_down(T value, unsigned delta) const {
    return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }

  __device__ int any(int vote) const { return __any_sync(lanes, vote); }
  __device__ int all(int vote) const { return __all_sync(lanes, vote); }
  __device__ unsigned ballot(int vote) const { return byRank(__ballot_sync(lanes, vote)); }
  template <class T> __device__ unsigned match_any(T value) const {
    return byRank(__match_any_sync(lanes, value));
  }
  template <class T> __device__ unsigned match_all(T value, int &same) const {
    return byRank(__match_all_sync(lanes, value, &same));
  }

private:
  /// From a bit for each lane to a bit for each member.
  __device__ unsigned byRank(unsigned byLane) const {
    unsigned bits = 0;
    for (unsigned rest = lanes, bit = 1; rest; rest &= rest - 1, bit <<= 1)
      bits |= byLane & rest & -rest ? bit : 0;
    return bits;
  }

  unsigned lanes, metaRank, metaSize;
};

namespace details {

template <unsigned Size> struct Tile {
  static_assert(Size > 0 && Size <= 1024 && (Size & (Size - 1)) == 0,
                "a tile's size is a power of two");

  static __device__ constexpr unsigned size() { return Size; }
  static __device__ constexpr unsigned num_threads() { return Size; }
  static __device__ unsigned thread_rank() { return threadRank() % Size; }
};

template <unsigned Size> struct TileInWarp : Tile<Size> {
  static __device__ unsigned mask() { return Size == 32 ? ~0u : tileMask(Size); }
  static __device__ void sync() { __syncwarp(mask()); }

  template <class T> static __device__ T shfl(T value, int rank) {
    return details::__shfl_sync(mask(), value, rank, int(Size));
  }
  template <class T> static __device__ T shfl_up(T value, unsigned delta) {
    return details::__shfl_up_sync(mask(), value, delta, int(Size));
  }
  template <class T> static __device__ T shfl_down(T value, unsigned delta) {
    return details::__shfl_down_sync(mask(), value, delta, int(Size));
  }
  template <class T> static __device__ T shfl_xor(T value, int bits) {
    return details::__shfl_xor_sync(mask(), value, bits, int(Size));
  }

  static __device__ int any(int vote) { return __any_sync(mask(), vote); }
  static __device__ int all(int vote) { return __all_sync(mask(), vote); }
  static __device__ unsigned ballot(int vote) { return byRank(__ballot_sync(mask(), vote)); }
  template <class T> static __device__ unsigned match_any(T value) {
    return byRank(__match_any_sync(mask(), value));
  }
  template <class T> static __device__ unsigned match_all(T value, int &same) {
    return byRank(__match_all_sync(mask(), value, &same));
  }

private:
  static __device__ unsigned byRank(unsigned byLane) { return byLane >> (lane() & -Size); }
};

/// It waits with the whole block. The translator lets the block's other tiles keep step.
template <unsigned Size> struct TileOfWarps : Tile<Size> {
  static __device__ unsigned firstWarp() { return threadRank() / Size * (Size / 32); }
  static __device__ void sync() { __syncthreads(); }

  template <class T> static __device__ T shfl(T value, int rank) {
    return fromWarp(TileInWarp<32>::shfl(value, rank), firstWarp() + rank % Size / 32);
  }
  static __device__ int any(int vote) {
    int inWarp = __any_sync(~0u, vote);
    return __any_sync(~0u, fromWarp(inWarp, firstWarp() + lane() % (Size / 32)));
  }
  static __device__ int all(int vote) { return !any(!vote); }
};

} // namespace details

template <unsigned Size, class Parent = void>
class thread_block_tile : public std::conditional<(Size > 32), details::TileOfWarps<Size>,
                                                  details::TileInWarp<Size>>::type {
public:
  __device__ explicit thread_block_tile(unsigned parentSize) : parentSize(parentSize) {}
  template <class Other>
  __device__ thread_block_tile(const thread_block_tile<Size, Other> &other)
      : parentSize(other.parentSize) {}

  __device__ unsigned meta_group_rank() const { return details::threadRank() % parentSize / Size; }
  __device__ unsigned meta_group_size() const { return (parentSize + Size - 1) / Size; }

private:
  template <unsigned, class> friend class thread_block_tile;

  unsigned parentSize;
};

inline __device__ coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

inline __device__ thread_block_tile<1> this_thread() { return thread_block_tile<1>(1); }

template <unsigned Size, class Parent>
__device__ thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
  return thread_block_tile<Size, Parent>(parent.size());
}

inline __device__ coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
  unsigned tile = parent.thread_rank() / size;
  return coalesced_group(__match_any_sync(parent.mask(), tile), tile,
                         (parent.size() + size - 1) / size);
}

template <class Group, class Label>
__device__ coalesced_group labeled_partition(const Group &parent, Label label) {
  return coalesced_group(__match_any_sync(parent.mask(), (unsigned long long)label));
}

template <class Group> __device__ coalesced_group binary_partition(const Group &parent, bool side) {
  unsigned chosen = __ballot_sync(parent.mask(), side);
  return coalesced_group(side ? chosen : parent.mask() & ~chosen);
}

} // namespace cooperative_groups
