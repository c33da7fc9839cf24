# The words that CUDA adds to declarations, and its types.
title: Qualifiers and types
entries:
- cuda: __global__
  opencl: __kernel
  also: [kernel]
  text: A kernel, which the host launches and every thread of the grid runs. It returns void.
  trap: It is not OpenCL's __global, which marks a pointer to global memory.
  port: the kernel moves to the .cl file, from which the build makes its launcher
  example:
    in: file
    cuda: __global__ void twice(float *x) { x[threadIdx.x] *= 2; }
    opencl: __kernel void twice(__global float *x) { x[get_local_id(0)] *= 2; }

- cuda: __device__
  opencl: an ordinary function or a buffer
  also: [device function, device variable]
  text: >-
    A function that only kernels call. Everything in a .cl file is device code, so OpenCL needs no
    word for it. On a variable it means global memory that lasts between launches.
  trap: >-
    OpenCL C 1.2 has no such variables. A port keeps each in a buffer, and adds a parameter to the
    kernels that use it.
  port: device code moves to the .cl file
  example:
    in: file
    cuda: __device__ float square(float x) { return x * x; }
    opencl: float square(float x) { return x * x; }

- cuda: __host__
  opencl: none
  also: [host]
  text: >-
    A function for the CPU, which is the default. With __device__ as well, it is compiled for both.
    OpenCL keeps the two in separate files, so a port has a copy in each.
  port: the .cpp file holds only host code, so it needs no mark
  names: |
    __host__ | |
    __CUDA_ARCH__ | __OPENCL_VERSION__ | Defined only while device code is compiled.
    __CUDACC__ | | Defined while a file is compiled as CUDA.
  example:
    in: file
    cuda: __host__ __device__ int next(int x) { return x + 1; }
    opencl: int next(int x) { return x + 1; }

- cuda: __restrict__
  opencl: restrict
  text: A promise that no other pointer reaches the same memory, which lets the compiler keep values in registers and caches.
  example:
    in: file
    cuda: __device__ void assign(int *__restrict__ to, const int *from) { *to = *from; }
    opencl: void assign(__global int *restrict to, __global const int *from) { *to = *from; }

- cuda: __launch_bounds__
  opencl: reqd_work_group_size
  text: Tells the compiler the largest block that a kernel will run in, so that it can budget registers.
  trap: >-
    OpenCL's attribute demands exactly that size, where CUDA's is an upper bound. So a port leaves
    it out, and the shim checks the bound at each launch.
  port: the shim checks the bound at each launch
  example:
    in: file
    cuda: __global__ void __launch_bounds__(256) bounded() {}
    opencl: __kernel __attribute__((reqd_work_group_size(256, 1, 1))) void bounded(void) {}

- cuda: __align__
  opencl: __attribute__((aligned))
  also: [alignment, aligned]
  text: >-
    Puts a type or variable at a multiple of so many bytes.
  port: CUDA programs read memory through wider types, so the port keeps it aligned
  example:
    in: file
    cuda: struct __align__(8) Pair { float x, y; };
    opencl: struct __attribute__((aligned(8))) Pair { float x, y; };

- cuda: __forceinline__
  opencl: inline
  text: Asks the compiler to put a function's body in place of each call. OpenCL compilers do so with nearly every function unasked.
  names: |
    __forceinline__ | inline |
    __noinline__ | | Asks the compiler to keep a call as a call.
    __grid_constant__ | | Promises that a kernel does not change a parameter, so that threads need no copy of it.
  example:
    in: file
    cuda: __device__ __forceinline__ int halve(int x) { return x / 2; }
    opencl: static inline int halve(int x) { return x / 2; }

- cuda: unsigned and long long
  opencl: uint and long
  hip: unsigned and long long
  also: [unsigned, long long, uint, ulong, ushort, uchar, double, cl_khr_fp64, scalar types]
  text: >-
    OpenCL fixes the widths: int has 32 bits and long 64, on every device. The unsigned types are
    uchar, ushort, uint and ulong.
  trap: OpenCL has no long long, and double needs the extension cl_khr_fp64.
  example:
    in: kernel
    cuda: |
      unsigned long long wide = (unsigned long long)i << 32;
      counts[i] = wide >> 31;
    opencl: |
      ulong wide = (ulong)i << 32;
      counts[i] = wide >> 31;

- cuda: vector types
  opencl: vector types
  hip: vector types
  text: >-
    Two to four numbers in one value. CUDA's are structs with no operators. OpenCL's are built in,
    with arithmetic, swizzles such as .xy, and up to 16 elements.
  trap: >-
    A float3 is 12 bytes in CUDA and 16 in OpenCL, so an array of them does not carry over. A port
    uses a struct wherever the layouts differ.
  names: |
    {,u}{char,short,int,long}[24] | = | A vector of integers.
    {float,double}[24] | = | A vector of reals.
    {char,uchar,short,ushort,int,uint,long,ulong,float,double}[13] | a struct | A vector that OpenCL lacks, or lays out differently.
    {,u}longlong[1-4] | long2, long4 | A vector of 64-bit integers.
    make_{,u}{char,short,int,long,longlong}[1-4] | (int2)(x, y) | Makes a vector from its elements.
    make_{float,double}[1-4] | (float2)(x, y) | Makes a vector from its elements.
  example:
    in: kernel
    cuda: |
      float2 v = make_float2(data[i], 1);
      data[i] = v.x + v.y;
    opencl: |
      float2 v = (float2)(data[i], 1);
      data[i] = v.x + v.y;

- cuda: __half
  opencl: half
  also: [fp16, bfloat16, fp8, __nv_fp8_e4m3, __nv_fp8_e5m2, half precision, cl_khr_fp16]
  text: >-
    A 16-bit float. bfloat16 is another, with the range of a float and less precision.
    CUDA's 8-bit floats are only for storing: a program converts them to compute.
  trap: >-
    Without cl_khr_fp16, OpenCL can only load and store half, and it has no bfloat16. A port keeps
    the bits in an integer and computes through helpers.
  names: |
    __half | half |
    {half,half2,__half2,__nv_bfloat16,__nv_bfloat162,nv_bfloat16,nv_bfloat162} | a struct | One 16-bit float, or a pair.
    {__,make_}*{half,halves,bfloat16}* | a helper | Converts or rearranges 16-bit floats.
    __{low,high}2float{,2} | a helper | Widens one of a pair.
    __lowhigh2highlow | a helper | Swaps a pair.
    __h{add,sub,mul,div,2div,fma,cmadd,neg,abs,max,min}* | a helper | Arithmetic on 16-bit floats, or on pairs of them.
    __h{,b}{eq,ne,le,lt,ge,gt}{,u}{,2,2_mask} | a helper | Compares 16-bit floats.
    __his{inf,nan,nan2} | a helper | Tests a 16-bit float.
    h{,2}{ceil,cos,exp,exp10,exp2,floor,log,log10,log2,rcp,rint,rsqrt,sin,sqrt,tanh,tanh_approx,trunc} | a helper | A maths function on 16-bit floats.
  example:
    in: kernel
    cuda: data[i] = __half2float(__float2half(data[i] / 3));
    opencl: |
      ushort bits;
      vstore_half(data[i] / 3, 0, (half *)&bits);
      data[i] = vload_half(0, (half *)&bits);
