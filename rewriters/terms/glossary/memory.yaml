# The kinds of memory that a kernel sees.
title: Memory
entries:
- cuda: global memory
  opencl: global memory
  hip: global memory
  also: [global, __global, device memory]
  text: >-
    The device's main memory: large, slow, seen by every thread, and kept between launches. The host
    allocates it and copies to and from it.
  trap: >-
    OpenCL's __global marks a pointer to this memory. CUDA's __global__ marks a kernel, and has
    nothing to do with memory.
  example:
    in: kernel
    cuda: |
      float *mine = data + i;
      *mine += 1;
    opencl: |
      __global float *mine = data + i;
      *mine += 1;

- cuda: __constant__
  opencl: __constant
  also: [constant, constant memory]
  text: >-
    Memory that kernels only read, cached for when all threads read the same address. CUDA's is a
    variable that the host can fill. OpenCL's is either a table with an initialiser, or a buffer
    passed as an argument.
  trap: >-
    An OpenCL host cannot write to a __constant variable. So a port passes the variable as a buffer,
    through a __global restrict pointer.
  example:
    in: file
    cuda: |
      __constant__ float weights[3];
      __global__ void weigh(float *x) { *x *= weights[1]; }
    opencl: |
      __kernel void weigh(__global float *x, __constant float *weights) { *x *= weights[1]; }

- cuda: __shared__
  opencl: __local
  also: [shared, shared memory, local, local memory, LDS]
  text: >-
    Small, fast memory on the multiprocessor. Each block has its own copy, which all its threads
    share, and which starts with no known value.
  trap: >-
    "Local" means different things. OpenCL's local memory is CUDA's shared memory, and CUDA's local
    memory is OpenCL's private memory. OpenCL allows a __local variable only at the top level of a
    kernel.
  example:
    in: kernel
    cuda: |
      __shared__ float tile[64];
      tile[threadIdx.x] = data[i];
      __syncthreads();
      data[i] = tile[63 - threadIdx.x];
    opencl: |
      __local float tile[64];
      tile[get_local_id(0)] = data[i];
      barrier(CLK_LOCAL_MEM_FENCE);
      data[i] = tile[63 - get_local_id(0)];

- cuda: extern __shared__
  opencl: __local pointer parameter
  also: [dynamic shared memory, dynamic_shared]
  text: >-
    Shared memory whose size the launch gives, as the third value in <<< >>>. OpenCL passes it as an
    argument that has a size and no value: clSetKernelArg(kernel, index, bytes, NULL).
  trap: All extern __shared__ arrays of a CUDA kernel start at the same address.
  example:
    in: file
    cuda: |
      __global__ void clearTile() {
        extern __shared__ float tile[];
        tile[threadIdx.x] = 0;
      }
    opencl: |
      __kernel void clearTile(__local float *tile) {
        tile[get_local_id(0)] = 0;
      }

- cuda: registers and local memory
  opencl: __private
  hip: registers and scratch memory
  also: [register, registers, local, local memory, private, private memory]
  text: >-
    A thread's own variables. They live in registers where they can. Those that do not fit, and
    arrays indexed at run time, go to what CUDA calls local memory, which is as slow as global
    memory. OpenCL calls both private, and that is the default for a variable.
  trap: CUDA's local memory is not OpenCL's __local, which is CUDA's shared memory.
  example:
    in: kernel
    cuda: |
      float pair[2] = {data[i], 1};
      data[i] = pair[i % 2];
    opencl: |
      __private float pair[2] = {data[i], 1};
      data[i] = pair[i % 2];

- cuda: address space
  opencl: __global, __local, __constant, __private
  hip: address space
  also: [pointer, generic pointer, cuport_pointer]
  text: >-
    A CUDA pointer can point into any memory. In OpenCL C 1.2 the kind of memory is part of the
    pointer's type. cuport works it out from the values that each pointer is given, and copies a
    function for each combination. A pointer that can go either way carries a tag.
  trap: A pointer with no qualifier is __private in OpenCL C 1.2, and no cast changes its space.
  example:
    in: file
    cuda: __device__ float first(const float *values) { return *values; }
    opencl: |
      float first_global(__global const float *values) { return *values; }
      float first_local(__local const float *values) { return *values; }

- cuda: cached loads and stores
  opencl: plain loads and stores
  hip: __ldg
  also: [read-only cache]
  tables: [memory]
  text: >-
    Loads and stores with a hint for the cache, and questions about where a pointer points. OpenCL
    has no hints: its compiler uses the read-only cache for a const restrict pointer.
  example:
    in: kernel
    cuda: counts[i] = __ldg(&data[i]);
    opencl: counts[i] = data[i];

- cuda: texture
  opencl: image and sampler
  hip: texture
  also: [texture memory, surface, image, sampler, image2d_t, sampler_t]
  text: >-
    Memory read through hardware that clamps or wraps coordinates and blends neighbours. A surface
    is the same memory, written or read exactly.
  trap: >-
    Images are optional in OpenCL, and drivers round differently. A port uses none: it keeps the
    texels in a buffer, and a helper samples them as NVIDIA's hardware does.
  names: |
    tex{1Dfetch,1D,2D,3D,1DLayered,2DLayered,Cubemap,CubemapLayered,2Dgather} | read_imagef | Samples a texture.
    surf{1D,2D,3D,Cubemap}*read | read_imagef | Reads a surface. Its x counts bytes.
    surf{1D,2D,3D,Cubemap}*write | write_imagef | Writes a surface. Its x counts bytes.
    cudaCreate{Texture,Surface}Object | clCreateImage | Makes the handle that a kernel samples through.
    cudaDestroy{Texture,Surface}Object | clReleaseMemObject | Destroys that handle.
    cudaGet{Texture,Surface}Object* | clGetImageInfo | Tells what a handle was made from.
    cuda{Bind,Unbind}{Texture,Surface}* | clSetKernelArg | Ties memory to a texture variable, or unties it, as before CUDA 12.
    cuda{Texture,Surface}Object_t | image2d_t | The handle that a kernel samples through.
    cuda{Texture,Surface,AddressMode,FilterMode,ReadMode,BoundaryMode,Resource}* | | Part of the description of a texture or surface.
    cudaMalloc{,3D}Array | clCreateImage | Allocates memory laid out for textures.
    cudaFreeArray | clReleaseMemObject | Frees it.
    cuda{ArrayGetInfo,GetChannelDesc} | clGetImageInfo | Tells an array's size and format.
    cuda{CreateChannelDesc,ChannelFormat}* | cl_image_format | Describes the format of a texel.
    cudaArray* | | An array of texels, or one of its flags.
    cudaMemcpy{,2D}ToArray{,Async} | clEnqueueWriteImage | Copies into an array.
    cudaMemcpy{,2D}FromArray{,Async} | clEnqueueReadImage | Copies out of an array.
    cudaMemcpy{,2D}ArrayToArray | clEnqueueCopyImage | Copies between arrays.
  example:
    in: file
    cuda: |
      __device__ float texel(cudaTextureObject_t image, float x, float y) {
        return tex2D<float>(image, x, y);
      }
    opencl: |
      float texel(read_only image2d_t image, sampler_t sampler, float x, float y) {
        return read_imagef(image, sampler, (float2)(x, y)).x;
      }
