// memcpy_async with barriers and pipelines. For sm_90, libcu++ uses mbarrier, cp.async and bulk
// copies, which all have portable forms. CUB's transform does without them.
// RUN: %cuport-nvcc -arch=sm_90 %s -o %t 2>&1 | count 0
// RUN: %t | FileCheck %s
#include <cooperative_groups.h>
#include <cub/device/device_transform.cuh>
#include <cuda/barrier>
#include <cuda/pipeline>

namespace cg = cooperative_groups;
constexpr int threads = 64, tiles = 5, size = threads * tiles;

template <int alignment> __global__ void withBarrier(const int *in, int *out) {
  alignas(16) __shared__ int tile[threads];
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  cg::thread_block block = cg::this_thread_block();
  if (threadIdx.x == 0)
    init(&ready, threads);
  block.sync();
  for (int first = 0; first < size; first += threads) {
    cuda::memcpy_async(block, tile, in + first, cuda::aligned_size_t<alignment>(sizeof tile), ready);
    ready.arrive_and_wait();
    out[first + threadIdx.x] = tile[threads - 1 - threadIdx.x];
    ready.arrive_and_wait();
  }
}

__global__ void unified(const int *in, int *out) {
  __shared__ int tile[2][threads];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  cg::thread_block block = cg::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  for (int used = 0, fetched = 0; used < tiles; used++) {
    for (; fetched < tiles && fetched < used + 2; fetched++) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, tile[fetched % 2], in + fetched * threads, sizeof tile[0], pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    out[used * threads + threadIdx.x] = tile[used % 2][threads - 1 - threadIdx.x];
    pipeline.consumer_release();
  }
}

/// Has twice the threads: the odd ones fetch for the even ones.
__global__ void partitioned(const int *in, int *out) {
  __shared__ int tile[2][threads];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto role = threadIdx.x % 2 ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer;
  auto pipeline = cuda::make_pipeline(cg::this_thread_block(), &state, role);
  for (int i = 0, own = threadIdx.x / 2; i < tiles; i++) {
    if (role == cuda::pipeline_role::producer) {
      pipeline.producer_acquire();
      cuda::memcpy_async(&tile[i % 2][own], &in[i * threads + own], cuda::aligned_size_t<4>(4), pipeline);
      pipeline.producer_commit();
    } else {
      pipeline.consumer_wait();
      out[i * threads + own] = tile[i % 2][threads - 1 - own];
      pipeline.consumer_release();
    }
  }
}

struct Mirror {
  __device__ int operator()(int x) const { return x ^ (threads - 1); }
};

void check(const char *name, int *out) {
  int wrong = cudaDeviceSynchronize() != cudaSuccess;
  for (int i = 0; i < size; i++)
    wrong += std::exchange(out[i], -1) != (i ^ (threads - 1));
  printf("%s: %d wrong\n", name, wrong);
}

int main() {
  int *in, *out;
  cudaMallocManaged(&in, size * sizeof(int));
  cudaMallocManaged(&out, size * sizeof(int));
  for (int i = 0; i < size; i++)
    in[i] = i;
  withBarrier<4><<<1, threads>>>(in, out);
  check("words", out); // CHECK: words: 0 wrong
  withBarrier<16><<<1, threads>>>(in, out);
  check("bulk", out); // CHECK: bulk: 0 wrong
  unified<<<1, threads>>>(in, out);
  check("unified", out); // CHECK: unified: 0 wrong
  partitioned<<<1, 2 * threads>>>(in, out);
  check("partitioned", out); // CHECK: partitioned: 0 wrong
  cub::DeviceTransform::Transform(in, out, size, Mirror());
  check("transform", out); // CHECK: transform: 0 wrong
}
