// Every construct that cannot be ported is named at the user's line, all in one run, and code
// that no kernel reaches is no error.
// RUN: not %cuport translate %s -o %t.port 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not ls %t.port

__device__ _Complex float unreached(_Complex float x) { return x * x; }
__device__ int elsewhere(int);
int hostCounter;
int onHost(int);
__host__ __device__ int both(int x) {
  // CHECK-DAG: unsupported.cu:[[@LINE+1]]:{{[0-9]+}}: error: a call of the host function 'onHost' in device code cannot be ported to OpenCL; give it a __device__ definition
  return onHost(x);
}
// CHECK-DAG: unsupported.cu:[[@LINE+1]]:{{[0-9]+}}: error: the host variable 'hostCounter' in device code cannot be ported to OpenCL; declare it __device__, or pass it as an argument
__host__ __device__ int count() { return hostCounter; }

// CHECK-DAG: unsupported.cu:[[@LINE+1]]:{{[0-9]+}}: error: a 'long double' that the host may see cannot be ported to OpenCL; use 'double'
struct Precise { long double value; int after; };

__global__ void kernel(int *out, Precise *precise) {
  // CHECK-DAG: unsupported.cu:[[@LINE+1]]:{{[0-9]+}}: error: the type '_Complex float' cannot be ported to OpenCL; use the standard integers
  _Complex float z;
  // CHECK-DAG: unsupported.cu:[[@LINE+1]]:{{[0-9]+}}: error: the device function 'elsewhere' is not defined; define it in this file, or link with -rdc=true
  out[0] = elsewhere(1) + both(2) + count();
}
