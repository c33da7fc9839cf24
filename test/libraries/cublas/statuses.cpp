// Bad and empty arguments get the statuses that NVIDIA's library gave, and nothing is written.
// Where that crashes or goes on (docs/cublas.md lists the cases), the status is INVALID_VALUE.
//
// RUN: %cuport-nvcc %s -lcublas -lcublasLt -o %t && %t | diff - %S/statuses.expected
#include "Inputs/checks.h"

#include <cublasLt.h>

#define SHOW(call) std::fprintf(stdout, "%2d %s\n", int(call), #call)

static void classic(cublasHandle_t h, float *a, float *c) {
  const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T, C = CUBLAS_OP_C,
                          bad = cublasOperation_t(7);
  const cublasFillMode_t U = CUBLAS_FILL_MODE_UPPER, full = CUBLAS_FILL_MODE_FULL;
  const cublasSideMode_t L = CUBLAS_SIDE_LEFT, R = CUBLAS_SIDE_RIGHT;
  const cublasDiagType_t unit = CUBLAS_DIAG_UNIT;
  float one = 1, sum = 5;
  int place = 5;
  auto *z = reinterpret_cast<cuComplex *>(c), unity = make_cuComplex(1, 0);
  SHOW(cublasSaxpy(nullptr, 4, &one, a, 1, c, 1));
  SHOW(cublasSaxpy(h, -1, &one, a, 1, c, 1));
  SHOW(cublasSaxpy(h, 4, nullptr, a, 1, c, 1));
  SHOW(cublasSscal(h, 4, &one, c, 0));
  SHOW(cublasScopy(h, -1, a, 1, c, 1));
  SHOW(cublasSdot(h, -1, a, 1, a, 1, &sum));
  SHOW(sum);
  SHOW(cublasSnrm2(h, 4, a, 0, &(sum = 5)));
  SHOW(sum);
  SHOW(cublasSasum(h, 4, a, -1, &(sum = 5)));
  SHOW(sum);
  SHOW(cublasIsamax(h, 4, a, -1, &place));
  SHOW(place);
  SHOW(cublasSasum(h, 4, a, 1, nullptr));
  SHOW(cublasSgemv(h, bad, 4, 4, &one, a, 4, a, 1, &one, c, 1));
  SHOW(cublasSgemv(h, N, -1, 4, &one, a, 4, a, 1, &one, c, 1));
  SHOW(cublasSgemv(h, N, 4, 4, &one, a, 3, a, 1, &one, c, 1));
  SHOW(cublasSgemv(h, N, 4, 4, &one, a, 4, a, 0, &one, c, 1));
  SHOW(cublasSgemv(h, N, 4, 4, nullptr, a, 4, a, 1, &one, c, 1));
  SHOW(cublasSgemv(h, N, 4, 0, &one, a, 4, a, 1, &sum, c, 1));
  SHOW(cublasSgbmv(h, N, 4, 4, 1, 1, &one, a, 2, a, 1, &one, c, 1));
  SHOW(cublasSger(h, 4, 4, &one, a, 1, a, 0, c, 4));
  SHOW(cublasSsymv(h, full, 4, &one, a, 4, a, 1, &one, c, 1));
  SHOW(cublasSsbmv(h, U, 4, -1, &one, a, 4, a, 1, &one, c, 1));
  SHOW(cublasStrsv(h, U, N, cublasDiagType_t(2), 4, a, 4, c, 1));
  SHOW(cublasStpmv(h, U, N, unit, 4, a, c, 0));
  SHOW(cublasSgemm(h, N, bad, 4, 4, 4, &one, a, 4, a, 4, &one, c, 4));
  SHOW(cublasSgemm(h, N, CUBLAS_OP_CONJG, 4, 4, 4, &one, a, 4, a, 4, &one, c, 4));
  SHOW(cublasSgemm(h, N, N, 4, 4, -1, &one, a, 4, a, 4, &one, c, 4));
  SHOW(cublasSgemm(h, T, N, 2, 4, 4, &one, a, 3, a, 4, &one, c, 4));
  SHOW(cublasSgemm(h, N, N, 4, 4, 4, &one, a, 4, a, 4, &one, c, 3));
  SHOW(cublasSgemm(h, N, N, 4, 4, 4, nullptr, a, 4, a, 4, &one, c, 4));
  SHOW(cublasSgemm(h, N, N, 0, 4, 4, &one, a, 0, a, 4, &one, c, 0));
  SHOW(cublasSgemm(h, N, N, 0, 4, 4, nullptr, a, 1, a, 4, nullptr, c, 1));
  SHOW(cublasSgemm(h, N, N, 4, 4, 0, &one, a, 4, a, 0, &one, c, 4));
  SHOW(cublasSgemm(h, N, N, 4, 4, 0, &one, nullptr, 4, nullptr, 1, &one, c, 4));
  SHOW(cublasSgemmStridedBatched(h, N, N, 4, 4, 4, &one, a, 4, 0, a, 4, 0, &one, c, 4, 16, -1));
  SHOW(cublasSgemmStridedBatched(h, N, N, 4, 4, 4, &one, a, 4, 0, a, 4, 0, &one, c, 4, 16, 0));
  SHOW(cublasSsymm(h, R, U, 2, 4, &one, a, 3, a, 4, &one, c, 4));
  SHOW(cublasSsyrk(h, full, N, 4, 4, &one, a, 4, &one, c, 4));
  SHOW(cublasCsyrk(h, U, C, 2, 2, &unity, z, 2, &unity, z, 2));
  SHOW(cublasCherk(h, U, T, 2, 2, &one, z, 2, &one, z, 2));
  SHOW(cublasStrsm(h, cublasSideMode_t(2), U, N, unit, 4, 4, &one, a, 4, c, 4));
  SHOW(cublasStrsm(h, L, U, N, unit, 4, 4, &one, a, 4, c, 3));
  SHOW(cublasStrmm(h, L, U, N, unit, 4, 4, &one, a, 4, a, 4, c, 3));
  SHOW(cublasSgeam(h, T, N, 4, 4, &one, c, 4, &one, a, 4, c, 4));
  SHOW(cublasSgeam(h, N, N, 4, 4, &one, c, 5, &one, a, 4, c, 4));
  SHOW(cublasSgeam(h, N, N, 4, 4, &one, a, 4, &(sum = 0), a, 3, c, 4));
  SHOW(cublasSdgmm(h, L, 4, 4, a, 3, a, 1, c, 4));
  SHOW(cublasSgetrfBatched(h, 4, nullptr, 3, nullptr, nullptr, 1));
  SHOW(cublasSmatinvBatched(h, 33, nullptr, 33, nullptr, 33, nullptr, 1));
  SHOW(cublasSgetrsBatched(h, N, 4, 1, nullptr, 3, nullptr, nullptr, 4, &place, 1));
  SHOW(place);
  SHOW(cublasSgeqrfBatched(h, 4, 4, nullptr, 3, nullptr, &place, 1));
  SHOW(place);
  SHOW(cublasSgelsBatched(h, N, 2, 4, 1, nullptr, 4, nullptr, 4, &place, nullptr, 1));

  auto gemmEx = [&](cudaDataType typeA, cudaDataType typeB, cudaDataType typeC, int compute,
                    int algorithm = -1) {
    return cublasGemmEx(h, N, N, 4, 4, 4, &one, a, typeA, 4, a, typeB, 4, &one, c, typeC, 4,
                        cublasComputeType_t(compute), cublasGemmAlgo_t(algorithm));
  };
  SHOW(gemmEx(CUDA_R_16F, CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F));
  SHOW(gemmEx(CUDA_R_32F, CUDA_R_32F, CUDA_R_16F, CUBLAS_COMPUTE_32F));
  SHOW(gemmEx(CUDA_R_16BF, CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_16F));
  SHOW(gemmEx(CUDA_R_32F, CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_64F));
  SHOW(gemmEx(CUDA_R_32F, CUDA_R_32F, CUDA_R_32F, 120));
  SHOW(gemmEx(CUDA_R_32F, CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F, 50));
  SHOW(cublasAxpyEx(h, 4, &one, CUDA_R_32F, a, CUDA_R_16F, 1, c, CUDA_R_32F, 1, CUDA_R_32F));
}

static void settings(cublasHandle_t h, float *c) {
  float host[16] = {};
  SHOW(cublasDestroy(nullptr));
  SHOW(cublasSetStream(nullptr, nullptr));
  SHOW(cublasGetStream(h, nullptr));
  SHOW(cublasSetPointerMode(h, cublasPointerMode_t(2)));
  SHOW(cublasSetMathMode(h, cublasMath_t(9)));
  SHOW(cublasSetSmCountTarget(h, -1));
  SHOW(cublasSetWorkspace(h, c + 1, 32));
  SHOW(cublasSetVector(4, 4, host, 0, c, 1));
  SHOW(cublasSetVector(4, 0, host, 1, c, 1));
  SHOW(cublasSetVector(-1, 4, host, 1, c, 1));
  SHOW(cublasSetMatrix(-1, 4, 4, host, 4, c, 4));
  SHOW(cublasSetMatrix(4, 4, 4, host, 3, c, 4));
}

static void light(cublasLtHandle_t h, float *a, float *c) {
  cublasLtMatmulDescOpaque_t product;
  cublasLtMatrixLayoutOpaque_t square, wide, tight, halves;
  cublasLtMatmulDescInit(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  cublasLtMatrixLayoutInit(&square, CUDA_R_32F, 4, 4, 4);
  cublasLtMatrixLayoutInit(&wide, CUDA_R_32F, 4, 8, 4);
  cublasLtMatrixLayoutInit(&halves, CUDA_R_16F, 4, 4, 4);
  SHOW(cublasLtMatrixLayoutInit(&tight, CUDA_R_32F, 4, 4, 3));
  float one = 1;
  int value = CUBLASLT_EPILOGUE_BIAS;
  size_t size = 0;
  auto matmul = [&](cublasLtMatrixLayout_t first, const float *alpha) {
    return cublasLtMatmul(h, &product, alpha, a, first, a, &square, &one, c, &square, c, &square,
                          nullptr, nullptr, 0, nullptr);
  };
  SHOW(matmul(&wide, &one));
  SHOW(matmul(&tight, &one));
  SHOW(matmul(&halves, &one));
  SHOW(matmul(nullptr, &one));
  SHOW(matmul(&square, nullptr));
  SHOW(cublasLtMatmulDescSetAttribute(&product, CUBLASLT_MATMUL_DESC_EPILOGUE, &value, 2));
  SHOW(cublasLtMatmulDescSetAttribute(&product, cublasLtMatmulDescAttributes_t(9), &value, 4));
  SHOW(cublasLtMatmulDescGetAttribute(&product, CUBLASLT_MATMUL_DESC_BIAS_POINTER, nullptr, 0,
                                      &size));
  SHOW(size);
  SHOW(cublasLtMatmulDescGetAttribute(&product, CUBLASLT_MATMUL_DESC_EPILOGUE, &value, 4, nullptr));
  SHOW(value);
}

int main() {
  cublasCreate(&handle);
  Array<float> a(64), c(64);
  classic(handle, a.send(), c.send());
  settings(handle, c.pointer());
  light(cublasLtHandle_t(handle), a.pointer(), c.pointer());
  c.check("the results");
  return failures;
}
