# The libraries that come with CUDA.
title: Libraries
entries:
- cuda: Thrust
  hip: rocThrust
  also: [CCCL, 'thrust::device_vector', 'thrust::device_ptr', 'thrust::sort', 'thrust::reduce',
    'thrust::transform', device_vector, device_ptr]
  text: >-
    Containers and algorithms in the style of C++'s, whose calls launch kernels. OpenCL C has no
    templates, so cuport translates each kernel that a program instantiates.
  trap: Each new type or functor is another kernel, which the driver builds at its first launch.
  example:
    in: file
    cuda: |
      #include <thrust/execution_policy.h>
      #include <thrust/fill.h>
      void clear(float *data, int n) { thrust::fill_n(thrust::device, data, n, 0.0f); }
    opencl: |
      __kernel void clear(__global float *data) { data[get_global_id(0)] = 0.0f; }

- cuda: CUB
  opencl: work-group functions
  hip: hipCUB
  also: ['cub::BlockReduce', 'cub::BlockScan', 'cub::WarpReduce', 'cub::DeviceReduce',
    'cub::DeviceScan', 'cub::DeviceRadixSort', BlockReduce, BlockScan, work_group_reduce_add]
  text: >-
    Reductions, scans and sorts for a warp, a block or the whole device. OpenCL 2.0 has a few for a
    work-group; cuport translates CUB's own code, which needs only OpenCL 1.2.
  trap: >-
    In CUB's device-wide scans each block waits for the one before it, which OpenCL does not make
    safe. Except on NVIDIA, cuport runs them in several launches instead.
  example:
    in: file
    cuda: |
      #include <cub/block/block_reduce.cuh>
      __device__ int total(int x) { return cub::BlockReduce<int, 64>().Sum(x); }
    opencl: |
      int total(int x) { return work_group_reduce_add(x); }

- cuda: libcu++
  hip: libhipcxx
  also: [libcudacxx, 'cuda::std', 'cuda::atomic', 'cuda::atomic_ref', 'cuda::barrier',
    'cuda::pipeline', 'cuda::memcpy_async']
  text: >-
    The C++ standard library for kernels, with atomics and barriers that name which threads share
    them. cuport translates it as it does your own code.
  example:
    in: file
    cuda: |
      #include <cuda/atomic>
      __device__ void count(int *at) { cuda::atomic_ref<int, cuda::thread_scope_device>(at[0])++; }
    opencl: |
      void count(__global atomic_int *at) { atomic_fetch_add(at, 1); }
