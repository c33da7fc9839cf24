// CUDA's cooperative groups, written on the intrinsics and translated like the program's own code.
#pragma once

#include <cuda_runtime.h>

#include <cuport/device/tiles.h>

namespace cooperative_groups {

class thread_block {
public:
  static __device__ void sync() { __syncthreads(); }
  static __device__ unsigned size() { return details::blockSize(); }
  static __device__ unsigned num_threads() { return size(); }
  static __device__ unsigned thread_rank() { return details::threadRank(); }
  static __device__ dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  static __device__ dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  static __device__ dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  static __device__ dim3 group_dim() { return dim_threads(); }
};

class grid_group {
public:
  static __device__ bool is_valid() { return details::isCooperativeLaunch(); }
  static __device__ void sync() {
    if (!details::isCooperativeLaunch())
      details::failOrdinaryLaunch();
    __syncthreads();
    if (__syncthreads_or(details::threadRank() == 0 && !details::otherBlocksArrive()))
      details::failGridSync();
  }

  static __device__ unsigned long long num_blocks() {
    return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
  }
  static __device__ unsigned long long block_rank() {
    return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static __device__ unsigned long long size() { return num_blocks() * details::blockSize(); }
  static __device__ unsigned long long num_threads() { return size(); }
  static __device__ unsigned long long thread_rank() {
    return block_rank() * details::blockSize() + details::threadRank();
  }
  static __device__ dim3 block_index() { return thread_block::group_index(); }
  static __device__ dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  static __device__ dim3 group_dim() { return dim_blocks(); }
};

/// A block or a part of one, whose kind is known only at run time.
class thread_group {
public:
  __device__ thread_group(unsigned rank, unsigned count, unsigned lanes)
      : rank(rank), count(count), lanes(lanes) {}
  __device__ thread_group(thread_block block)
      : thread_group(block.thread_rank(), block.size(), 0) {}
  __device__ thread_group(const coalesced_group &group)
      : thread_group(group.thread_rank(), group.size(), group.mask()) {}
  template <unsigned Size, class Parent>
  __device__ thread_group(const thread_block_tile<Size, Parent> &tile)
      : thread_group(tile.thread_rank(), Size, Size > 32 ? 0 : details::tileMask(Size)) {}

  __device__ unsigned long long size() const { return count; }
  __device__ unsigned long long num_threads() const { return count; }
  __device__ unsigned long long thread_rank() const { return rank; }
  __device__ void sync() const {
    if (lanes)
      __syncwarp(lanes);
    else
      __syncthreads();
  }

  /// The lanes of the group, or 0 if it spans several warps.
  __device__ unsigned mask() const { return lanes; }

private:
  unsigned rank, count, lanes;
};

/// Tiles of several warps find their own shared memory, so this holds nothing.
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

inline __device__ thread_block this_thread_block() { return {}; }

template <unsigned MaxBlockSize>
__device__ thread_block this_thread_block(block_tile_memory<MaxBlockSize> &) {
  return {};
}

inline __device__ grid_group this_grid() { return {}; }

inline __device__ thread_group tiled_partition(const thread_group &parent, unsigned size) {
  unsigned rank = unsigned(parent.thread_rank()) % size;
  // Keep `size` of the parent's lanes, from the first of this tile.
  unsigned rest = parent.mask() ? parent.mask() : ~0u, lanes = 0;
  for (unsigned first = unsigned(parent.thread_rank()) % 32 - rank, i = 0; i < first + size; i++) {
    lanes |= i >= first ? rest & -rest : 0;
    rest &= rest - 1;
  }
  return thread_group(rank, __popc(lanes), lanes);
}

template <class Group> __device__ void sync(const Group &group) { group.sync(); }
template <class Group> __device__ void synchronize(const Group &group) { group.sync(); }

template <class Group> __device__ auto thread_rank(const Group &group) -> decltype(group.size()) {
  return group.thread_rank();
}

template <class Group> __device__ auto group_size(const Group &group) -> decltype(group.size()) {
  return group.size();
}

template <class Group, class Function, class... Arguments>
__device__ void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
  if (group.thread_rank() == 0)
    function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
__device__ auto invoke_one_broadcast(const Group &group, Function &&function,
                                     Arguments &&...arguments)
    -> decltype(function(static_cast<Arguments &&>(arguments)...)) {
  decltype(function(static_cast<Arguments &&>(arguments)...)) result{};
  if (group.thread_rank() == 0)
    result = function(static_cast<Arguments &&>(arguments)...);
  return group.shfl(result, 0);
}

/// Declared so that a kernel that uses clusters gets an error that says why.
struct cluster_group {
  static __device__ void sync();
  static __device__ unsigned size(), num_threads(), thread_rank(), num_blocks(), block_rank();
  static __device__ dim3 dim_blocks(), block_index();
  template <class T> static __device__ T *map_shared_rank(T *address, int rank);
};

CUPORT_UNSUPPORTED(cluster_group, this_cluster, (),
                   "OpenCL has no clusters, so let blocks exchange data through global memory")

} // namespace cooperative_groups
