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

- cuda: cuBLAS
  opencl: CLBlast
  hip: hipBLAS
  also: [BLAS, cublasSgemm, cublasLt, gemm, clBLAS]
  text: >-
    Products of dense vectors and matrices. A plain OpenCL program uses CLBlast, which has the same
    routines on buffers. cuport has a cuBLAS of its own for programs that cuport-nvcc builds.
  trap: >-
    Matrices lie column by column, as in Fortran. CLBlast lets each call choose.
  example:
    in: file
    cuda: |
      #include <cublas_v2.h>
      inline void halveAll(cublasHandle_t blas, float *x, int n, const float *half) { cublasSscal(blas, n, half, x, 1); }
    opencl: |
      // With CLBlast: CLBlastSscal(n, 0.5f, x, 0, 1, &queue, NULL);
      __kernel void halveAll(__global float *x) { x[get_global_id(0)] *= 0.5f; }

- cuda: cuFFT
  opencl: VkFFT, clFFT
  hip: hipFFT
  also: [FFT, cufftExecC2C, Fourier transform]
  text: >-
    Fast Fourier transforms: a program makes a plan for a size, and then runs it. VkFFT and the
    older clFFT do the same in OpenCL. cuport has a cuFFT of its own for programs that cuport-nvcc
    builds.
  trap: >-
    cuFFT does not scale, so a transform and its inverse multiply the data by its length. clFFT
    scales the inverse unless told not to.
  example:
    in: file
    cuda: |
      #include <cufft.h>
      inline void forward(cufftHandle plan, cufftComplex *x) { cufftExecC2C(plan, x, x, CUFFT_FORWARD); }
    opencl: |
      // The transform of two points, from which the libraries build longer ones.
      void butterfly(float2 *x) { x[1] = x[0] - x[1], x[0] = 2 * x[0] - x[1]; }

- cuda: cuRAND
  opencl: Random123, clRNG
  hip: hipRAND
  also: [random numbers, curand_uniform, curand_init, Philox]
  text: >-
    Random numbers, for a whole buffer or inside a kernel, where each thread has a state. OpenCL has
    none built in; Random123's headers have the Philox generator. cuport's own cuRAND gives NVIDIA's
    sequences.
  trap: >-
    Another library gives other numbers for the same seed, so results can be compared only as
    statistics.
  example:
    in: file
    cuda: |
      #include <curand_kernel.h>
      __device__ float draw(curandState *state) { return curand_uniform(state); }
    opencl: |
      // The simplest generator, and a poor one.
      float draw(uint *state) { return (*state = *state * 1664525 + 1013904223) * 0x1p-32f; }

- cuda: cuSPARSE
  opencl: ViennaCL, clSPARSE
  hip: hipSPARSE
  also: [sparse matrix, CSR, SpMV, cusparseSpMV]
  text: >-
    Matrices that store only their non-zero elements, most often row by row (CSR). The OpenCL
    libraries for them are no longer kept up. cuport has a cuSPARSE of its own for programs that
    cuport-nvcc builds.
  example:
    in: file
    cuda: |
      #include <cusparse.h>
      inline void onStream(cusparseHandle_t sparse, cudaStream_t stream) { cusparseSetStream(sparse, stream); }
    opencl: |
      float rowTimes(int first, int end, __global int *column, __global float *value, __global float *x) {
        float sum = 0;
        for (int k = first; k < end; k++)
          sum += value[k] * x[column[k]];
        return sum;
      }

- cuda: cuSOLVER
  opencl: clMAGMA, LAPACK
  hip: hipSOLVER
  also: [cusolverDn, LU, Cholesky, SVD]
  text: >-
    Factorisations, linear systems and eigenvalues, after LAPACK. OpenCL's clMAGMA is no longer kept
    up. cuport's cuSOLVER copies the matrix to the host and runs LAPACK there.
  example:
    in: file
    cuda: |
      #include <cusolverDn.h>
      inline void solveOn(cusolverDnHandle_t solver, cudaStream_t stream) { cusolverDnSetStream(solver, stream); }
    opencl: |
      // One step of the elimination behind an LU factorisation.
      __kernel void eliminate(__global float *row, __global float *pivotRow, float factor) {
        row[get_global_id(0)] -= factor * pivotRow[get_global_id(0)];
      }

- cuda: cuDNN
  opencl: oneDNN
  hip: MIOpen
  also: [convolution, deep learning]
  text: >-
    The layers of neural networks, such as convolutions. oneDNN has them for OpenCL devices. cuport
    has no cuDNN, and refuses a file that includes it.
  example:
    in: file
    cuda: |
      // cudnnActivationForward with CUDNN_ACTIVATION_RELU does this to each element.
      __device__ float rectified(float x) { return fmaxf(x, 0); }
    opencl: |
      float rectified(float x) { return fmax(x, 0); }

- cuda: NVRTC
  opencl: clBuildProgram
  hip: hipRTC
  also: [nvrtcCompileProgram, run-time compilation]
  text: >-
    Compiles CUDA from a string while the program runs, which is how OpenCL builds every kernel.
    cuport's NVRTC translates the string, and its driver API has OpenCL build the result.
  example:
    in: host
    cuda: |
      // nvrtcCreateProgram takes this, and nvrtcCompileProgram builds it.
      const char *source = "__global__ void nothing() {}";
    opencl: |
      const char *source = "__kernel void nothing(void) {}";
      program = clCreateProgramWithSource(context, 1, &source, NULL, &error);
      clBuildProgram(program, 1, &device, "", NULL, NULL);

- cuda: NVML
  opencl: clGetDeviceInfo
  hip: AMD SMI
  also: [nvidia-smi, nvmlDeviceGetName]
  text: >-
    Reports a GPU's name, memory, clocks, temperature and power. OpenCL tells only the first three,
    so cuport's NVML answers NOT_SUPPORTED for the rest.
  example:
    in: host
    cuda: |
      cudaDeviceProp properties; // nvmlDeviceGetName gives the same name.
      cudaGetDeviceProperties(&properties, 0);
    opencl: |
      char name[256];
      clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
