// A resumable kernel keeps a direct form if only PoCL needs resumption, or if it is needless in
// blocks whose rows are whole warps. Other blocks get the resumable one.
//
// RUN: %cuport-nvcc -ptx %s -o %t.image
// RUN: grep '^  form-of' %t.image | FileCheck %s --match-full-lines --implicit-check-not=form
// CHECK: form-of byWarp whole-warps
// CHECK: form-of byBallot whole-warps
// CHECK: form-of skipsRows
// CHECK: form-of locksPerBlock
// CHECK: form-of relays
// CHECK: form-of walksInWarps whole-warps
//
// RUN: %cuport-nvcc %s -o %t && %t
// RUN: %if intel %{ %on-intel CUPORT_DIRECT=on %t %}
// RUN: %if rusticl %{ %on-rusticl CUPORT_DIRECT=on %t %}
// RUN: %if gpu-compilers %{ %on-gfx90a %t && %on-gfx1100 %t %}
// RUN: %if cuda %{ env CUPORT_PORTABLE=1 %t && env CUPORT_PORTABLE=1 CUPORT_WARPS=native %t %}
// RUN: env CUPORT_DIRECT=maybe not %t 2>&1 | grep 'CUPORT_DIRECT must be on or off'
#include "../Inputs/per_thread.h"

__device__ int rank() { return threadIdx.y * blockDim.x + threadIdx.x; }

// With rows of 16, the two sides meet each other at different calls.
__global__ void byWarp(int *out) {
  int row = threadIdx.y + threadIdx.x / 32;
  if (row % 2)
    out[rank()] = __shfl_xor_sync(~0u, 100 + rank(), 16);
  else
    out[rank()] = __shfl_xor_sync(~0u, 200 + rank(), 16);
}

// Half of a warp takes each side in any block.
__global__ void byHalf(int *out) {
  if (threadIdx.x / 16 % 2)
    out[rank()] = __shfl_xor_sync(~0u, 100 + rank(), 16);
  else
    out[rank()] = __shfl_xor_sync(~0u, 200 + rank(), 16);
}

// So it does here, where the offset is no multiple of 32.
__global__ void byShifted(int *out) {
  int position = threadIdx.x + 16;
  if (position / 32 % 2)
    out[rank()] = __shfl_xor_sync(~0u, 100 + rank(), 16);
  else
    out[rank()] = __shfl_xor_sync(~0u, 200 + rank(), 16);
}

__global__ void byBallot(int *out) {
  int me = rank(), sum = 0;
  unsigned left = __ballot_sync(~0u, me % 7 == 0);
  while (left) {
    sum += __shfl_sync(~0u, me, __ffs(left) - 1);
    left &= left - 1;
  }
  out[me] = sum + __shfl_sync(~0u, me, me ^ 1);
}

// `value` differs between threads at first, and is the same in all where it decides.
__global__ void skipsRows(int *out, int rows) {
  __shared__ int first;
  int total = 0;
  for (int row = 0; row < rows; row++) {
    int value = row + rank();
    if (rank() == 0)
      first = value;
    __syncthreads();
    value = first;
    __syncthreads();
    if (value % 3 == 0)
      continue;
    total += __shfl_xor_sync(~0u, rank(), 1);
    __syncthreads();
  }
  out[rank()] = total;
}

// The others only wait at a barrier while one thread waits for the lock.
__global__ void locksPerBlock(int *out, int *lock) {
  if (rank() == 0)
    while (atomicCAS(lock, 0, 1)) {
    }
  __syncthreads();
  atomicAdd(out + rank(), rank());
  __syncthreads();
  if (rank() == 0)
    atomicExch(lock, 0);
}

// Each thread waits for the next, and stores nothing once it has left the loop.
__global__ void relays(volatile int *out) {
  for (bool isDone = false; !isDone;) {
    int next = rank() == threads - 1 ? 1 : out[rank() + 1];
    if (next)
      out[rank()] = next + 1, isDone = true;
  }
}

// Here it does, so the others must get past the loop.
__global__ void relaysAfter(volatile int *out) {
  while (rank() < threads - 1 && !out[rank() + 1]) {
  }
  out[rank()] = threads - rank() + 1;
}

// Lanes leave the outer loop one by one, but those that are there agree on the inner one.
__global__ void walksInWarps(int *out, int count) {
  int item, steps;
  for (item = threadIdx.x; item < count; item += blockDim.x) {
    steps = threadIdx.x / 32;
    while (__any_sync(~0u, steps < item % 5 + 2 * (threadIdx.x / 32)))
      steps++;
    out[item] = steps + __all_sync(~0u, item < count);
  }
}

// Its lanes leave the inner loop apart, and meet at different calls.
__global__ void walksApart(int *out, int count) {
  int item, steps, sum;
  for (item = threadIdx.x; item < count; item += blockDim.x) {
    steps = item % 2, sum = 0;
    while (steps++ < 1)
      sum += __shfl_xor_sync(~0u, 100 + item, 1);
    if (item % 2)
      sum += __shfl_xor_sync(~0u, 200 + item, 1);
    out[item] = sum;
  }
}

int main() {
  const size_t bytes = (threads + 1) * sizeof(int);
  cudaMalloc(&out, bytes);
  auto fromHalves = [](int i) { return ((i ^ 16) / 16 % 2 ? 100 : 200) + (i ^ 16); };
  for (dim3 block : {dim3(64), dim3(32, 2)}) {
    byWarp<<<1, block>>>(out);
    check("byWarp", [](int i) { return (i < 32 ? 200 : 100) + (i ^ 16); });
  }
  byWarp<<<1, dim3(16, 4)>>>(out);
  check("byWarp in short rows", fromHalves);
  byHalf<<<1, threads>>>(out);
  check("byHalf", fromHalves);
  byShifted<<<1, threads>>>(out);
  check("byShifted", [](int i) { return (((i ^ 16) + 16) / 32 % 2 ? 100 : 200) + (i ^ 16); });
  byBallot<<<1, threads>>>(out);
  check("byBallot", [](int i) { return (i < 32 ? 70 : 245) + (i ^ 1); });
  skipsRows<<<1, threads>>>(out, 7);
  check("skipsRows", [](int i) { return 4 * (i ^ 1); });
  cudaMemset(out, 0, bytes);
  locksPerBlock<<<2, threads>>>(out, out + threads);
  check("locksPerBlock", [](int i) { return 2 * i; });
  for (auto kernel : {relays, relaysAfter}) {
    cudaMemset(out, 0, bytes);
    kernel<<<1, threads>>>(out);
    check("relays", [](int i) { return threads - i + 1; });
  }
  cudaMemset(out, 0, bytes);
  walksInWarps<<<1, threads>>>(out, 35);
  check("walksInWarps", [](int i) { return i < 32 ? 5 : i < 35 ? 7 : 0; });
  walksApart<<<1, threads>>>(out, threads);
  check("walksApart", [](int i) { return (i % 2 ? 100 : 200) + (i ^ 1); });
  return wrong != 0;
}
