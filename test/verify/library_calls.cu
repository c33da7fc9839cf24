// A library's call is one launch, whatever kernels it runs. The environment plants each difference.
//
// DEFINE: %{verify} = %cuport verify %s -lcublas --against %t.record
// RUN: %cuport verify %s -lcublas --reference 0 --runs 1 --record %t.record
// RUN: env CUPORT_BLAS=gpu %{verify} | FileCheck %s --check-prefix=EQUAL
// EQUAL: Equal: {{.*}} over 3 launches
//
// RUN: env WRONG=1 %S/Inputs/exits 1 %{verify} | FileCheck %s
#include <cublas_v2.h>

#include <cstdlib>

int main() {
  const int n = 20;
  float host[n * n], *a, *c, alpha = getenv("WRONG") ? 1.01f : 1, beta = 0;
  for (int i = 0; i < n * n; i++)
    host[i] = 1.0f / (i + 1);
  cudaMalloc(&a, sizeof host);
  cudaMalloc(&c, sizeof host);
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSetVector(n * n, sizeof(float), host, 1, a, 1);
  cublasScopy(handle, n, a, 1, c, 1);
  // CHECK: error: launch 2, 'cublasGemmEx': c[0] differs
  cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_T, n, n, n, &alpha, a, CUDA_R_32F, n, a, CUDA_R_32F,
               n, &beta, c, CUDA_R_32F, n, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t runnable;
  cudaStreamCreate(&stream);
  cublasSetStream(handle, stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cublasScopy(handle, n, c, 1, a, 1);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&runnable, graph, 0);
  cudaGraphLaunch(runnable, stream);
  return cublasDestroy(handle);
}
