# How work is divided, and how a thread finds its part.
title: Threads and indices
entries:
- cuda: grid
  opencl: NDRange
  hip: grid
  also: [grid size, global size, global work size, global_work_size, index space]
  text: >-
    All the threads of one launch, in up to three dimensions, divided into equal blocks.
  trap: >-
    CUDA counts a grid in blocks, and OpenCL counts its global size in work-items. So
    <<<4, 256>>> is a global size of 1024, not 4. In OpenCL 1.2 the global size must be a multiple
    of the local size.
  example:
    in: host
    cuda: scale<<<4, 256>>>(data, n);
    opencl: |
      size_t local = 256, global = 4 * local;
      clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);

- cuda: block
  opencl: work-group
  hip: block
  also: [thread block, CTA, block size, local size, local work size, local_work_size]
  text: >-
    Threads that run together on one multiprocessor. They share memory and can wait for each other.
    Blocks run in any order, and may not run at the same time.
  trap: >-
    CUDA allows 1024 threads in a block. An OpenCL device may allow fewer, such as 256, and fewer
    still for one kernel.
  example:
    in: kernel
    cuda: |
      if (threadIdx.x == 0)
        counts[blockIdx.x] = blockDim.x;
    opencl: |
      if (get_local_id(0) == 0)
        counts[get_group_id(0)] = get_local_size(0);

- cuda: warp
  opencl: sub-group
  hip: wavefront
  also: [lane, SIMT, get_sub_group_size]
  text: >-
    The threads of a block that the hardware runs as one, each in its own lane. In CUDA it is 32
    threads in a row. Sub-groups are optional in OpenCL, and the driver picks their size.
  trap: >-
    A sub-group may have 8, 16, 32 or 64 work-items, and AMD's wavefronts have 32 or 64. A port
    keeps warps of 32 on every device.
  names: |
    warpSize | get_sub_group_size | The number of threads in a warp. In a port it stays the constant 32.
  example:
    in: file
    cuda: __device__ int laneOfThread() { return threadIdx.x % warpSize; }
    opencl: |
      // Needs cl_khr_subgroups.
      int laneOfThread(void) { return get_sub_group_local_id(); }

- cuda: thread
  opencl: work-item
  hip: thread
  also: [global index, global ID, get_global_id]
  text: >-
    One run of the kernel's body, with its own variables. Its indices tell it which part of the data
    is its own. CUDA computes its place in the whole grid; OpenCL also has get_global_id for that.
  trap: A grid is rounded up to whole blocks, so test the index against the size of the data.
  example:
    in: kernel
    cuda: |
      int index = blockIdx.x * blockDim.x + threadIdx.x;
      if (index < n)
        data[index] = index;
    opencl: |
      int index = get_global_id(0);
      if (index < n)
        data[index] = index;

- cuda: threadIdx
  also: [thread index, local ID]
  text: The thread's place in its block, from 0. The members x, y and z are dimensions 0, 1 and 2.
  trap: >-
    CUDA's indices are 32-bit unsigned, and OpenCL's are size_t. They wrap differently below 0, so
    a port writes (uint) wherever the width could matter.
  example:
    in: kernel
    cuda: counts[i] = threadIdx.x + threadIdx.y;
    opencl: counts[i] = get_local_id(0) + get_local_id(1);

- cuda: blockIdx
  also: [block index, group ID]
  text: The block's place in the grid, from 0. All threads of a block see the same value.
  example:
    in: kernel
    cuda: counts[i] = blockIdx.x;
    opencl: counts[i] = get_group_id(0);

- cuda: blockDim
  text: The number of threads in a block, along each dimension.
  example:
    in: kernel
    cuda: counts[i] = blockDim.x * blockDim.y;
    opencl: counts[i] = get_local_size(0) * get_local_size(1);

- cuda: gridDim
  also: [get_global_size, grid-stride loop]
  text: The number of blocks in the grid, along each dimension.
  trap: It is not get_global_size, which counts work-items and equals gridDim.x * blockDim.x.
  example:
    in: kernel
    cuda: |
      for (int j = i; j < n; j += gridDim.x * blockDim.x)
        data[j] = gridDim.x;
    opencl: |
      for (int j = i; j < n; j += get_global_size(0))
        data[j] = get_num_groups(0);

- cuda: dim3
  opencl: size_t[3]
  also: [work_dim]
  text: >-
    The size of a grid or block. A dimension that is left out is 1. OpenCL takes an array, and the
    number of dimensions beside it.
  names: |
    dim3 | size_t[3] |
  example:
    in: host
    cuda: scale<<<dim3(8, 4), dim3(16, 16)>>>(data, n);
    opencl: |
      size_t local[] = {16, 16}, global[] = {8 * 16, 4 * 16};
      clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, NULL);
