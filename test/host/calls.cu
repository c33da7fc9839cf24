// The common calls take the shim's names, and nothing else in the file changes.
// RUN: %cuport translate %s --emit cpp | grep -v '^ *// ' | FileCheck %s --match-full-lines

// CHECK: #include <cuport/runtime.h>
// CHECK-NEXT: #define UPLOAD(to, from) cuport::writeBuffer(to, from, sizeof *from)
#define UPLOAD(to, from) cudaMemcpy(to, from, sizeof *from, cudaMemcpyHostToDevice)
// CHECK-NEXT: #define MOVE(to, from, kind) cuport::copy(to, from, 4, kind)
#define MOVE(to, from, kind) cudaMemcpy(to, from, 4, kind)
#define TRY(call) if (call) abort()

// CHECK-NOT: {{.*}}onlyOnDevice{{.*}}
/* Goes to the OpenCL file, with this comment. */
__device__ float onlyOnDevice(float x) { return x + 1; }
// CHECK-NOT: {{.*}}Goes to{{.*}}
// CHECK: float named(float x) { cuport::deviceOnly(); }
__device__ float named(float x) { return onlyOnDevice(x); }
// CHECK: float both(float x) { return x * 2; }
__host__ __device__ float both(float x) { return x * 2; }
using Result = decltype(named(1));

void calls(int *host, int *a, int *b, cudaMemcpyKind kind) {
  // CHECK: cuport::createBuffer(&a, 4);
  cudaMalloc(&a, 4);
  // CHECK-NEXT: TRY(cuport::createBuffer((void **)&b, 4));
  TRY(cudaMalloc((void **)&b, 4));
  // CHECK-NEXT: cuport::writeBuffer(a, host, 4);
  cudaMemcpy(a, host, 4, cudaMemcpyHostToDevice);
  // CHECK-NEXT: cuport::readBuffer(host, a, 4);
  cudaMemcpy(host, a, 4,
             cudaMemcpyDeviceToHost);
  // CHECK-NEXT: cuport::copyBuffer(b, a, 4);
  cudaMemcpy(b, a, 4, cudaMemcpyDeviceToDevice);
  // CHECK-NEXT: cuport::copy(b, a, 4, kind);
  cudaMemcpy(b, a, 4, kind);
  // CHECK-NEXT: cuport::copy(b, a, 4, a ? kind : cuport::deviceToHost);
  cudaMemcpy(b, a, 4, a ? kind : cudaMemcpyDeviceToHost);
  // CHECK-NEXT: UPLOAD(a, host);
  UPLOAD(a, host);
  // CHECK-NEXT: MOVE(a, host, cuport::hostToDevice);
  MOVE(a, host, cudaMemcpyHostToDevice);
  // CHECK-NEXT: cuport::fillBuffer(a, 0, 4);
  cudaMemset(a, 0, 4);
  // CHECK-NEXT: cuport::finish();
  cudaDeviceSynchronize();
  // CHECK-NEXT: cuport::finish();
  cudaThreadSynchronize();
  // CHECK-NEXT: cuport::releaseBuffer(a); // cudaFree(a)
  cudaFree(a); // cudaFree(a)
  // CHECK-NEXT: puts("cudaFree(b) <<<1, 1>>>");
  puts("cudaFree(b) <<<1, 1>>>");
  // CHECK-NEXT: cuport::Queue stream = 0;
  cudaStream_t stream = 0;
  // CHECK-NEXT: cuport::enqueueReadBuffer(host, a, 4, stream);
  cudaMemcpyAsync(host, a, 4, cudaMemcpyDeviceToHost, stream);
  // CHECK-NEXT: cuport::DeviceInfo properties;
  struct cudaDeviceProp properties;
  // CHECK-NEXT: cuport::getDeviceValue(host, cuport::deviceWarpSize, 0);
  cudaDeviceGetAttribute(host, cudaDevAttrWarpSize, 0);
  // CHECK-NEXT: if (cuport::getError() != cuport::success)
  if (cudaGetLastError() != cudaError::cudaSuccess)
    abort();
}
