# How threads wait for each other and exchange values.
title: Barriers, fences and atomics
entries:
- cuda: __syncthreads
  also: [CLK_LOCAL_MEM_FENCE, CLK_GLOBAL_MEM_FENCE, work_group_barrier]
  tables: [runtime]
  text: >-
    Waits until every thread of the block has arrived, and lets each see what the others wrote
    before it. OpenCL's flags say which memory that covers; CUDA's always covers both.
  trap: >-
    In OpenCL every work-item of the group must reach the same barrier. CUDA does not wait for
    threads that have returned, so an early return that works there can hang here.
  names: |
    __syncthreads_count | | A barrier that also counts the threads that pass true.
    __syncthreads_or | | A barrier that also tells whether any thread passes true.
    __syncthreads_and | | A barrier that also tells whether all threads pass true.
  example:
    in: kernel
    cuda: |
      counts[i] = i;
      __syncthreads();
      data[i] = counts[i ^ 1];
    opencl: |
      counts[i] = i;
      barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
      data[i] = counts[i ^ 1];

- cuda: convergence
  opencl: uniform control flow
  hip: convergence
  also: [early return]
  text: >-
    CUDA lets some threads return before a barrier, or shuffle under a branch. OpenCL needs all
    work-items of a group at each such point. Where a kernel might break that rule, cuport
    restructures it: every work-item goes on to the end, and a flag says whether it still works.
  port: it keeps the work-items of a group in step
  example:
    in: kernel
    cuda: |
      if (i >= n)
        return;
      __syncthreads();
      data[i] = 1;
    opencl: |
      bool active = i < n;
      barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
      if (active)
        data[i] = 1;

- cuda: __threadfence
  opencl: mem_fence
  also: [fence, memory fence, atomic_work_item_fence]
  text: >-
    Makes other threads see this thread's earlier writes before its later ones. It waits for nobody.
  trap: >-
    OpenCL 1.2 promises nothing between work-groups while a kernel runs, even after mem_fence. A
    port's helper uses the device's stronger fence.
  names: |
    __threadfence | | Orders writes for the whole device.
    __threadfence_block | | Orders writes for the block.
    __threadfence_system | | Orders writes for the host and other devices too.
    __threadfence_cluster | | Orders writes for a cluster of blocks.
  example:
    in: kernel
    cuda: |
      data[i] = 7;
      __threadfence();
      counts[i] = 1;
    opencl: |
      data[i] = 7;
      mem_fence(CLK_GLOBAL_MEM_FENCE);
      counts[i] = 1;

- cuda: atomics
  opencl: atomic functions
  hip: atomics
  also: [atomic]
  tables: [atomic]
  text: >-
    Reads, changes and writes one word with no other thread in between, and returns the old value.
  trap: >-
    OpenCL 1.2 cannot add floats atomically, so a port calls a helper. atomicInc wraps at a limit,
    and is not atomic_inc. The 64-bit ones are called atom_add and so on, and need an extension.
  example:
    in: kernel
    cuda: atomicAdd(&counts[i % 4], 1);
    opencl: atomic_add(&counts[i % 4], 1);

- cuda: warp operations
  opencl: sub-group functions
  hip: warp cross-lane functions
  also: [shuffle, vote, ballot, sub_group_shuffle, sub_group_any, sub_group_barrier]
  tables: [warp]
  text: >-
    The lanes of a warp exchange values, vote or reduce without memory. The mask says which lanes
    take part. A port calls helpers that use PTX on NVIDIA, sub-groups where they can be 32 wide,
    and a scratch array in local memory elsewhere.
  trap: OpenCL's sub-group functions are extensions, take no mask, and assume no width.
  port: warp operations need it on devices that have no warps of 32
  example:
    in: file
    cuda: __device__ int fromLaneZero(int x) { return __shfl_sync(0xffffffff, x, 0); }
    opencl: |
      // Needs cl_khr_subgroups.
      int fromLaneZero(int x) { return sub_group_broadcast(x, 0); }

- cuda: cooperative groups
  opencl: work-group functions
  hip: cooperative groups
  text: >-
    C++ objects for a block, a part of one, or the whole grid, each with a rank, a size and sync().
    A port turns them into the indices, barriers and warp operations that they stand for.
  trap: >-
    OpenCL has no barrier across work-groups. A port's grid.sync() works only for as many blocks as
    the device runs at once.
  names: |
    cooperative_groups | | The namespace.
    this_thread_block | work-group | The calling thread's block.
    thread_block | work-group | A block.
    this_grid | NDRange | The calling thread's grid.
    grid_group | NDRange | A grid.
    tiled_partition | sub-group | Splits a group into equal tiles.
    thread_block_tile | sub-group | One such tile.
    coalesced_threads | sub-group | The lanes that are here together.
    thread_rank | get_local_linear_id | The thread's number in its group.
  example:
    in: kernel
    cuda: |
      auto block = cooperative_groups::this_thread_block();
      counts[i] = block.thread_rank();
      block.sync();
    opencl: |
      counts[i] = get_local_id(0);
      barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
