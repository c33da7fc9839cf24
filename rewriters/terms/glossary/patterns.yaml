# What a course teaches about making kernels right and quick.
title: Patterns and pitfalls
entries:
- cuda: coalescing
  opencl: coalescing
  also: [coalesced, coalesced access, memory coalescing, stride]
  text: >-
    A GPU serves the loads of a warp together, in pieces of 32 bytes or more. If neighbouring threads
    touch neighbouring addresses, a few pieces serve them all; with a stride, each needs its own.
    The rule is the hardware's, so it is the same in OpenCL: let index 0 run along memory.
  trap: On a CPU a core runs a work-group's items in turn, so a strided loop in each can be slow there too.
  example:
    in: kernel
    cuda: data[blockIdx.x * blockDim.x + threadIdx.x] += 1;
    opencl: data[get_global_id(0)] += 1;

- cuda: bank conflict
  opencl: bank conflict
  also: [bank, banks, padding]
  text: >-
    Shared memory is 32 banks, and word w lies in bank w % 32. Threads of a warp that use different
    words of one bank take turns. Reading down a column of a tile that is 32 wide is the worst case,
    and one more column cures it.
  trap: OpenCL does not say how local memory is banked. Padding costs little, so a port keeps it.
  example:
    in: kernel
    cuda: |
      __shared__ float tile[2][32 + 1];
      tile[threadIdx.x / 32][threadIdx.x % 32] = data[i];
      __syncthreads();
      data[i] = tile[threadIdx.x % 2][threadIdx.x / 2];
    opencl: |
      __local float tile[2][32 + 1];
      int t = get_local_id(0);
      tile[t / 32][t % 32] = data[i];
      barrier(CLK_LOCAL_MEM_FENCE);
      data[i] = tile[t % 2][t / 2];

- cuda: warp divergence
  opencl: sub-group divergence
  hip: wavefront divergence
  also: [divergence, branch divergence, SIMT]
  text: >-
    A warp carries out one instruction at a time. If its threads take different branches, it runs
    each branch with the other threads idle, so the times add up. A condition that whole warps
    agree on costs nothing.
  trap: It only costs time, unless a branch holds a barrier or a warp operation; see convergence.
  example:
    in: kernel
    cuda: 'data[i] = threadIdx.x / 32 % 2 ? data[i] * 2 : data[i] + 1;'
    opencl: 'data[i] = get_local_id(0) / 32 % 2 ? data[i] * 2 : data[i] + 1;'

- cuda: race condition
  opencl: data race
  also: [race, racecheck]
  text: >-
    Two threads use one address, at least one writes, and nothing orders them, so the result depends
    on timing. counts[0]++ in many threads loses updates. Use an atomic, or put a barrier between
    the write and the read.
  trap: >-
    A race may stay hidden on one device and show on the next. cuport run --sanitize finds its line.
  example:
    in: kernel
    cuda: atomicAdd(&counts[0], 1);
    opencl: atomic_add(&counts[0], 1);

- cuda: reduction
  opencl: reduction
  also: [reduce, parallel reduction, tree reduction]
  text: >-
    Combines many values into one, as a sum does. Each block folds the upper half of its values
    onto the lower until one is left, with a barrier after each round. An atomic, or a second
    launch, then combines the blocks' results.
  trap: The order of a float sum changes its last bits, so another block size gives another answer.
  example:
    in: kernel
    cuda: |
      __shared__ int part[64];
      int t = threadIdx.x;
      part[t] = i;
      for (int span = 32; span > 0; span /= 2) {
        __syncthreads();
        if (t < span)
          part[t] += part[t + span];
      }
      if (t == 0)
        counts[blockIdx.x] = part[0];
    opencl: |
      __local int part[64];
      int t = get_local_id(0);
      part[t] = i;
      for (int span = 32; span > 0; span /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (t < span)
          part[t] += part[t + span];
      }
      if (t == 0)
        counts[get_group_id(0)] = part[0];

- cuda: tensor core
  hip: matrix core
  also: [tensor cores, wmma, mma, fragment, 'nvcuda::wmma']
  text: >-
    A unit that multiplies two small matrices, usually of 16-bit floats, and adds a third, for a
    whole warp at once. OpenCL has no standard way to reach one. A port uses it through inline PTX
    on NVIDIA, and plain arithmetic elsewhere.
  trap: Which thread holds which element of a fragment is not specified, so only treat them all alike.
  example:
    in: file
    cuda: |
      #include <mma.h>
      using Sums = nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float>;
      __device__ void clearSums(Sums &sums) { nvcuda::wmma::fill_fragment(sums, 0.0f); }
    opencl: |
      void clearSums(float sums[8]) {
        for (int k = 0; k < 8; k++)
          sums[k] = 0.0f;
      }
