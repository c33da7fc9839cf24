// CUDA's cooperative groups, written on the intrinsics and translated like the program's own code.
#pragma once

#include <cuda_runtime.h>

#include <cuport/device/tiles.h>

// Programs count on these, which NVIDIA's header brings.
#include <stdint.h>

namespace cooperative_groups {

class thread_block {
public:
  static __device__ void sync() { __syncthreads(); }
  static __device__ unsigned size() { return details::__blockSize(); }
  static __device__ unsigned num_threads() { return size(); }
  static __device__ unsigned thread_rank() { return details::__threadRank(); }
  static __device__ dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  static __device__ dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  static __device__ dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  static __device__ dim3 group_dim() { return dim_threads(); }
};

class grid_group {
public:
  static __device__ bool is_valid() { return details::__isCooperativeLaunch(); }
  static __device__ void sync() {
    if (!details::__isCooperativeLaunch())
      details::__failOrdinaryLaunch();
    __syncthreads();
    if (__syncthreads_or(details::__threadRank() == 0 && !details::__otherBlocksArrive()))
      details::__failGridSync();
  }

  static __device__ unsigned long long num_blocks() {
    return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
  }
  static __device__ unsigned long long block_rank() {
    return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static __device__ unsigned long long size() { return num_blocks() * details::__blockSize(); }
  static __device__ unsigned long long num_threads() { return size(); }
  static __device__ unsigned long long thread_rank() {
    return block_rank() * details::__blockSize() + details::__threadRank();
  }
  static __device__ dim3 block_index() { return thread_block::group_index(); }
  static __device__ dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  static __device__ dim3 group_dim() { return dim_blocks(); }
};

/// A block or a part of one, whose kind is known only at run time.
class thread_group {
public:
  __device__ thread_group(unsigned __rank, unsigned __count, unsigned __lanes)
      : __rank(__rank), __count(__count), __lanes(__lanes) {}
  __device__ thread_group(thread_block __block)
      : thread_group(__block.thread_rank(), __block.size(), 0) {}
  __device__ thread_group(const coalesced_group &__group)
      : thread_group(__group.thread_rank(), __group.size(), __group.mask()) {}
  template <unsigned _Size, class _Parent>
  __device__ thread_group(const thread_block_tile<_Size, _Parent> &__tile)
      : thread_group(__tile.thread_rank(), _Size, _Size > 32 ? 0 : details::__tileMask(_Size)) {}

  __device__ unsigned long long size() const { return __count; }
  __device__ unsigned long long num_threads() const { return __count; }
  __device__ unsigned long long thread_rank() const { return __rank; }
  __device__ void sync() const {
    if (__lanes)
      __syncwarp(__lanes);
    else
      __syncthreads();
  }

  /// The lanes of the group, or 0 if it spans several warps.
  __device__ unsigned mask() const { return __lanes; }

private:
  unsigned __rank, __count, __lanes;
};

/// Tiles of several warps find their own shared memory, so this holds nothing.
template <unsigned _MaxBlockSize = 1024> struct block_tile_memory {};

inline __device__ thread_block this_thread_block() { return {}; }

template <unsigned _MaxBlockSize>
__device__ thread_block this_thread_block(block_tile_memory<_MaxBlockSize> &) {
  return {};
}

inline __device__ grid_group this_grid() { return {}; }

inline __device__ thread_group tiled_partition(const thread_group &__parent, unsigned __size) {
  unsigned __rank = unsigned(__parent.thread_rank()) % __size;
  // Keep `size` of the parent's lanes, from the first of this tile.
  unsigned __rest = __parent.mask() ? __parent.mask() : ~0u, __lanes = 0;
  for (unsigned __first = unsigned(__parent.thread_rank()) % 32 - __rank, __i = 0;
       __i < __first + __size; __i++) {
    __lanes |= __i >= __first ? __rest & -__rest : 0;
    __rest &= __rest - 1;
  }
  return thread_group(__rank, __popc(__lanes), __lanes);
}

template <class _Group> __device__ void sync(const _Group &__group) { __group.sync(); }
template <class _Group> __device__ void synchronize(const _Group &__group) { __group.sync(); }

template <class _Group>
__device__ auto thread_rank(const _Group &__group) -> decltype(__group.size()) {
  return __group.thread_rank();
}

template <class _Group>
__device__ auto group_size(const _Group &__group) -> decltype(__group.size()) {
  return __group.size();
}

template <class _Group, class _Function, class... _Arguments>
__device__ void invoke_one(const _Group &__group, _Function &&__function,
                           _Arguments &&...__arguments) {
  if (__group.thread_rank() == 0)
    __function(static_cast<_Arguments &&>(__arguments)...);
}

template <class _Group, class _Function, class... _Arguments>
__device__ auto invoke_one_broadcast(const _Group &__group, _Function &&__function,
                                     _Arguments &&...__arguments)
    -> decltype(__function(static_cast<_Arguments &&>(__arguments)...)) {
  decltype(__function(static_cast<_Arguments &&>(__arguments)...)) __result{};
  if (__group.thread_rank() == 0)
    __result = __function(static_cast<_Arguments &&>(__arguments)...);
  return __group.shfl(__result, 0);
}

/// Declared so that a kernel that uses clusters gets an error that says why.
struct cluster_group {
  static __device__ void sync();
  static __device__ unsigned size(), num_threads(), thread_rank(), num_blocks(), block_rank();
  static __device__ dim3 dim_blocks(), block_index();
  template <class _Tp> static __device__ _Tp *map_shared_rank(_Tp *__address, int __rank);
};

CUPORT_UNSUPPORTED(cluster_group, this_cluster, (),
                   "OpenCL has no clusters, so let blocks exchange data through global memory")

} // namespace cooperative_groups
