# The C++ that OpenCL C lacks, and what a port does about it.
title: From C++ to OpenCL C
entries:
- cuda: template
  opencl: one function for each use
  hip: template
  text: >-
    OpenCL C is based on C99, so it has neither templates nor overloading. A port has one copy for
    each set of arguments that the program uses, named after them.
  trap: A change to the port's kernel must be made in every copy.
  example:
    in: file
    cuda: |
      template <class T> __device__ T cube(T x) { return x * x * x; }
      __device__ float cubes(float x, int y) { return cube(x) + cube(y); }
    opencl: |
      float cube_float(float x) { return x * x * x; }
      int cube_int(int x) { return x * x * x; }
      float cubes(float x, int y) { return cube_float(x) + cube_int(y); }

- cuda: reference
  opencl: pointer
  hip: reference
  text: A reference becomes a pointer. The caller takes the address, and each use follows it.
  example:
    in: file
    cuda: __device__ void bump(int &x) { x++; }
    opencl: void bump(int *x) { (*x)++; }

- cuda: member function
  opencl: function with a self parameter
  hip: member function
  also: [class, method, constructor, operator]
  text: >-
    A class becomes a struct with the same layout. Its functions, constructors and operators become
    ordinary functions that take the object first.
  example:
    in: file
    cuda: |
      struct Counter {
        int count;
        __device__ void add(int n) { count += n; }
      };
    opencl: |
      typedef struct { int count; } Counter;
      void Counter_add(Counter *self, int n) { self->count += n; }

- cuda: lambda
  opencl: struct and function
  hip: lambda
  text: A lambda's captures become a struct, and its body a function that takes that struct.
  port: the lambda becomes a named struct, so that the host and the kernel agree on its layout
  example:
    in: file
    cuda: __device__ int addTo(int x, int n) { return [n](int y) { return y + n; }(x); }
    opencl: |
      typedef struct { int n; } Add;
      int Add_call(const Add *self, int y) { return y + self->n; }
      int addTo(int x, int n) { return Add_call(&(Add){n}, x); }

- cuda: function pointer
  opencl: switch
  hip: function pointer
  also: [virtual, virtual function]
  text: >-
    OpenCL C cannot take a function's address. A port numbers the functions that a pointer or a
    virtual call can reach, and a switch calls the right one.
  example:
    in: file
    cuda: __device__ float apply(float (*f)(float), float x) { return f(x); }
    opencl: |
      float apply(int f, float x) {
        switch (f) {
        case 1: return sin(x);
        default: return cos(x);
        }
      }

- cuda: recursion
  opencl: loop with a stack
  hip: recursion
  text: >-
    An OpenCL C function may not call itself, even indirectly. A port turns it into a loop, and
    keeps its frames in a private array.
  trap: That array has a fixed size. A deeper recursion fails the launch, with the reason.
  example:
    in: file
    cuda: '__device__ int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }'
    opencl: |
      int gcd(int a, int b) {
        while (b) { int rest = a % b; a = b; b = rest; }
        return a;
      }

- cuda: name
  opencl: reserved word
  hip: name
  also: [keyword]
  text: >-
    OpenCL C takes many everyday words, such as local, global, kernel, half, step and length. A port
    keeps your names, and adds an underscore to those that clash.
  example:
    in: kernel
    cuda: |
      int local = i % 8;
      counts[i] = local;
    opencl: |
      int local_ = i % 8;
      counts[i] = local_;

- cuda: macro
  opencl: macro
  hip: macro
  also: ['#define']
  text: >-
    Both languages have C's preprocessor. A port keeps macros that name a constant. It expands the
    others in kernels, and in host code only where a change falls inside one.
  port: a change falls inside this macro, so this use of it is written out
  example:
    in: file
    cuda: |
      #define TILE 16
      __device__ int tiles(int n) { return n / TILE; }
    opencl: |
      #define TILE 16
      int tiles(int n) { return n / TILE; }

- cuda: cuda_runtime.h
  opencl: CL/cl.h
  hip: hip/hip_runtime.h
  also: ['#include', header, shim]
  text: >-
    The host's header. A port's cuda_runtime.h is that of the shim, a small library that carries out
    CUDA's calls with OpenCL's.
  port: the shim's header takes the place of the runtime's, which nvcc includes unasked
  example:
    in: host
    cuda: |
      // After #include <cuda_runtime.h>
      cudaError_t status = cudaSuccess;
    opencl: |
      // After #include <CL/cl.h>
      cl_int status = CL_SUCCESS;
