# What a port has that neither CUDA nor plain OpenCL does.
title: In a port
entries:
- cuda: launcher
  opencl: clSetKernelArg, clEnqueueNDRangeKernel
  hip: no listed counterpart
  also: [launchers, kernels.h, 'cuport::Range']
  text: >-
    A C++ function for each kernel, which the port's build makes from the .cl file. It takes the
    number of groups and their size in braces, and then the kernel's arguments, whose types the
    compiler checks.
  port: the build makes this header from the .cl file, with a typed function for each kernel
  example:
    in: host
    cuda: scale<<<4, 64>>>(data, n);
    opencl: |
      // In a port: kernels::scale({4, 64}, data, n);
      size_t global = 4 * 64, local = 64;
      clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
      clSetKernelArg(kernel, 1, sizeof n, &n);
      clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);

- cuda: shared header
  opencl: '#include'
  hip: no listed counterpart
  also: [shared.h, CUPORT_CONSTANT]
  text: >-
    CUDA compiles host code and kernels from one file, so they share its constants and structs.
    In OpenCL they are two programs. A port moves what both use into a header that both include.
  port: host code and kernels both use this, so it moves to a header that both include
  example:
    in: file
    cuda: '#define TILE_WIDTH 16'
    opencl: '#define TILE_WIDTH 16'

- cuda: folded value
  hip: no listed counterpart
  also: [checks.h, CUPORT_COPY, CUPORT_FOLDED, CUPORT_LAYOUT]
  text: >-
    OpenCL C has no templates or constexpr functions, so what they compute from a constant becomes
    a number in the .cl file. A port notes each such constant in a file of checks, and its build
    fails if one changes.
  port: the build fails here if host code changes a value that the kernels have a copy of
  example:
    in: file
    cuda: |
      __host__ __device__ constexpr int doubled(int x) { return 2 * x; }
      __device__ int lastOfRow(const int (&row)[doubled(8)]) { return row[doubled(8) - 1]; }
    opencl: int lastOfRow(const int *row) { return row[15]; }

- cuda: helpers
  hip: no listed counterpart
  also: [helpers.cl]
  text: >-
    Functions and macros whose names start with cuport, in a file that the kernels include. They
    stand for what CUDA has and OpenCL lacks, or keep a driver from one of its faults.
  names: |
    cuport_retire | | The thread has returned, but OpenCL needs it at the barriers still to come. So it goes on idle, except on NVIDIA, where this ends it so that its warp need not wait.
    cuport_lockstep | | The code counts on a warp's threads running in step, which OpenCL does not promise, so they wait for each other here.
    cuport_any | | All work-items must run the same rounds of a loop with a barrier, so they vote on whether any still needs one.
    cuport_any_lane | | All work-items must run the same rounds of a loop with a warp operation, so they vote on whether any still needs one.
    cuport_reached | | A warp operation lies in this branch. Without real warps every work-item must enter it, and those that do not belong there stay idle.
    cuport_chosen | | A barrier lies in this branch, which PoCL would miscompile. There all work-items enter it, and stay idle if it is not taken.
    cuport_open_round | | It keeps the compilers of PoCL and AMD from merging a resumable kernel's two loops. It is empty elsewhere.
    cuport_rejoin | | It keeps PoCL from merging the branches around it, which would send work-items different ways. It is empty elsewhere.
    cuport_scratch | | Without NVIDIA's instructions, work-items pass values to each other through this piece of local memory.
    cuport_waits | | Threads wait for each other at different places, which OpenCL forbids. So each notes where it is, and all meet at one barrier.
    CUPORT_KEPT | | The variable must outlive a wait. PoCL holds it in memory, and so builds the kernel far sooner. It is empty elsewhere.
    CUPORT_SPILLED | | The variable must outlive a wait in a kernel that waits at many places. PoCL and AMD's compiler hold it in memory, and so build the kernel far sooner.
    CUPORT_WARP_KERNEL | | It asks for sub-groups of 32, on a device where those stand for warps.
    CUPORT_INTRICATE | | It keeps one version of PoCL from optimising a kernel that it would get wrong.
    CUPORT_VARIABLE | | OpenCL C 1.2 has no variables outside functions. The shim passes this one as a buffer, so a launch does not name it.
  example:
    in: kernel
    cuda: counts[i] = __popc(i);
    opencl: counts[i] = popcount(i);
