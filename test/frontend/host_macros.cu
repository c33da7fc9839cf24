// Kernels see the host compiler's predefined macros, so both sides take the same branches.
// RUN: %cuport run %s -O1 -Xcompiler -mssse3 | FileCheck %s
#include <cstdio>

#if __GNUC__ >= 5
#define NEW_GCC 1
#else
#define NEW_GCC 0
#endif

// A system header in between gets Clang's own macros, and then the host's come back.
#include <vector>

struct Seen {
#ifdef __SSSE3__
  int padding[3];
#endif
  int isNewGcc, version, isClang, isOptimised;
};

__host__ __device__ void look(Seen *seen) {
  seen->isNewGcc = NEW_GCC;
  seen->version = __GNUC__;
#if defined(__clang__) || defined(__CUDA__)
  seen->isClang = 1;
#endif
#ifdef __OPTIMIZE__
  seen->isOptimised = 1;
#endif
}

// Nor do the program's macros take over the calls that cuport writes.
#define launch(kernel) kernel<<<1, 1>>>
__global__ void lookOnDevice(Seen *seen) { look(seen); }

int main() {
  Seen *device, host = {};
  cudaMallocManaged(&device, sizeof host);
  *device = host;
  launch(lookOnDevice)(device);
  cudaDeviceSynchronize();
  look(&host);
  // CHECK: [[SEEN:[01] [0-9]+ [01] 1]]
  // CHECK-NEXT: [[SEEN]]
  for (const Seen &seen : {host, *device})
    printf("%d %d %d %d\n", seen.isNewGcc, seen.version, seen.isClang, seen.isOptimised);
}
