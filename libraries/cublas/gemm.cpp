// gemm in all its forms, and the batches of gemv.
#include "api.h"
#include "mixed.h"

namespace cuport::blas {
namespace {

/// The arguments that all forms have, before the operations apply.
struct Gemm {
  cublasOperation_t transa, transb;
  Index m, n, k;
  const void *alpha;
  Matrix a, b;
  const void *beta;
  Matrix c;
  Index count = 1;

  void check() const {
    bool turnsA = transposes(transa), turnsB = transposes(transb);
    requireMatrix(turnsA ? k : m, turnsA ? m : k, a.columnStep);
    requireMatrix(turnsB ? n : k, turnsB ? k : n, b.columnStep);
    requireMatrix(m, n, c.columnStep);
    require(count >= 0);
  }

  template <class T> void run(Call &call, Precision precision, bool halfScalars) const {
    Extent extent{m, n, count};
    if (!extent.isEmpty())
      multiply<T>(call, {extent, k, untypedScalar<T>(call, alpha, halfScalars), a.under(transa),
                         b.under(transb), untypedScalar<T>(call, beta, halfScalars), c, precision});
  }
};

template <class T> void typedGemm(Call &call, const Gemm &gemm) {
  gemm.check();
  gemm.run<Wide<T>>(call, precisionOf(call.math), sizeof(T) == 2);
}

void mixedGemm(Call &call, const Gemm &gemm, cublasComputeType_t compute,
               cublasGemmAlgo_t algorithm) {
  gemm.check();
  require(
      (algorithm >= CUBLAS_GEMM_DEFAULT && algorithm <= CUBLAS_GEMM_ALGO23) ||
      (algorithm >= CUBLAS_GEMM_DEFAULT_TENSOR_OP && algorithm <= CUBLAS_GEMM_ALGO15_TENSOR_OP));
  requireSupport(gemm.a.type == gemm.b.type);
  Precision precision = precisionOf(compute);
  if (precision == Precision::Full && precisionOf(call.math) == Precision::Reduced)
    precision = Precision::Reduced;
  withSumType(sumTypeOf(compute, gemm.a.type, gemm.c.type),
              [&](auto sum) { gemm.run<decltype(sum)>(call, precision, hasHalfScalars(compute)); });
}

using Operation = cublasOperation_t;

template <class T>
void gemmStridedBatched(Call &call, Operation transa, Operation transb, Index m, Index n, Index k,
                        const T *alpha, const T *a, Index lda, Index strideA, const T *b, Index ldb,
                        Index strideB, const T *beta, T *c, Index ldc, Index strideC, Index count) {
  typedGemm<T>(call, {transa, transb, m, n, k, alpha, Matrix(a, lda, strideA),
                      Matrix(b, ldb, strideB), beta, Matrix(c, ldc, strideC), count});
}

template <class T>
void gemm(Call &call, Operation transa, Operation transb, Index m, Index n, Index k, const T *alpha,
          const T *a, Index lda, const T *b, Index ldb, const T *beta, T *c, Index ldc) {
  gemmStridedBatched(call, transa, transb, m, n, k, alpha, a, lda, 0, b, ldb, 0, beta, c, ldc, 0,
                     1);
}

template <class T>
void gemmBatched(Call &call, Operation transa, Operation transb, Index m, Index n, Index k,
                 const T *alpha, const T *const *a, Index lda, const T *const *b, Index ldb,
                 const T *beta, T *const *c, Index ldc, Index count) {
  typedGemm<T>(call, {transa, transb, m, n, k, alpha, Matrix::list(a, lda), Matrix::list(b, ldb),
                      beta, Matrix::list(c, ldc), count});
}

void gemmStridedBatchedEx(Call &call, Operation transa, Operation transb, Index m, Index n, Index k,
                          const void *alpha, const void *a, cudaDataType aType, Index lda,
                          Index strideA, const void *b, cudaDataType bType, Index ldb,
                          Index strideB, const void *beta, void *c, cudaDataType cType, Index ldc,
                          Index strideC, Index count, cublasComputeType_t compute,
                          cublasGemmAlgo_t algorithm) {
  mixedGemm(call,
            {transa, transb, m, n, k, alpha, Matrix(a, aType, lda, strideA),
             Matrix(b, bType, ldb, strideB), beta, Matrix(c, cType, ldc, strideC), count},
            compute, algorithm);
}

/// SgemmEx and CgemmEx leave out the last two.
void gemmEx(Call &call, Operation transa, Operation transb, Index m, Index n, Index k,
            const void *alpha, const void *a, cudaDataType aType, Index lda, const void *b,
            cudaDataType bType, Index ldb, const void *beta, void *c, cudaDataType cType, Index ldc,
            cublasComputeType_t compute = CUBLAS_COMPUTE_32F,
            cublasGemmAlgo_t algorithm = CUBLAS_GEMM_DEFAULT) {
  gemmStridedBatchedEx(call, transa, transb, m, n, k, alpha, a, aType, lda, 0, b, bType, ldb, 0,
                       beta, c, cType, ldc, 0, 1, compute, algorithm);
}

void gemmBatchedEx(Call &call, Operation transa, Operation transb, Index m, Index n, Index k,
                   const void *alpha, const void *const *a, cudaDataType aType, Index lda,
                   const void *const *b, cudaDataType bType, Index ldb, const void *beta,
                   void *const *c, cudaDataType cType, Index ldc, Index count,
                   cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
  mixedGemm(call,
            {transa, transb, m, n, k, alpha, Matrix::list(a, aType, lda),
             Matrix::list(b, bType, ldb), beta, Matrix::list(c, cType, ldc), count},
            compute, algorithm);
}

/// A row whose leading dimension is a vector's increment, as a column that starts at its first
/// element.
Matrix asColumn(const Matrix &row, Index length) {
  require(row.columnStep != 0);
  return row.from(0, row.columnStep < 0 ? 1 - length : 0).transposed();
}

template <class T>
void multiplyVectors(Call &call, Operation trans, Index m, Index n, const T *alpha, const Matrix &a,
                     const Matrix &x, const T *beta, const Matrix &y, Index count) {
  requireMatrix(m, n, a.columnStep);
  require(count >= 0);
  Index rows = transposes(trans) ? n : m, depth = m + n - rows;
  Matrix from = asColumn(x, depth), to = asColumn(y, rows);
  if (m > 0 && n > 0 && count > 0)
    multiply<T>(call, {{rows, 1, count},
                       depth,
                       {call, alpha},
                       a.under(trans),
                       from,
                       {call, beta},
                       to,
                       Precision::Pedantic});
}

template <class T>
void gemvBatched(Call &call, Operation trans, Index m, Index n, const T *alpha, const T *const *a,
                 Index lda, const T *const *x, Index incx, const T *beta, T *const *y, Index incy,
                 Index count) {
  multiplyVectors(call, trans, m, n, alpha, Matrix::list(a, lda), Matrix::list(x, incx), beta,
                  Matrix::list(y, incy), count);
}

template <class T>
void gemvStridedBatched(Call &call, Operation trans, Index m, Index n, const T *alpha, const T *a,
                        Index lda, Index strideA, const T *x, Index incx, Index strideX,
                        const T *beta, T *y, Index incy, Index strideY, Index count) {
  multiplyVectors(call, trans, m, n, alpha, Matrix(a, lda, strideA), Matrix(x, incx, strideX), beta,
                  Matrix(y, incy, strideY), count);
}

} // namespace

cudaDataType sumTypeOf(cublasComputeType_t compute, cudaDataType input, cudaDataType output) {
  switch (compute) {
  case CUBLAS_COMPUTE_16F:
  case CUBLAS_COMPUTE_16F_PEDANTIC:
    requireSupport(input == CUDA_R_16F && output == input);
    return CUDA_R_32F;
  case CUBLAS_COMPUTE_32I:
  case CUBLAS_COMPUTE_32I_PEDANTIC:
    requireSupport(input == CUDA_R_8I && output == CUDA_R_32I);
    return output;
  case CUBLAS_COMPUTE_64F:
  case CUBLAS_COMPUTE_64F_PEDANTIC:
    requireSupport((input == CUDA_R_64F || input == CUDA_C_64F) && output == input);
    return output;
  case CUBLAS_COMPUTE_32F:
  case CUBLAS_COMPUTE_32F_PEDANTIC:
  case CUBLAS_COMPUTE_32F_FAST_16F:
  case CUBLAS_COMPUTE_32F_FAST_16BF:
  case CUBLAS_COMPUTE_32F_FAST_TF32:
    if (output == CUDA_C_32F && (input == output || input == CUDA_C_8I))
      return output;
    if (input == CUDA_R_16F || input == CUDA_R_16BF)
      requireSupport(output == input || output == CUDA_R_32F);
    else
      requireSupport((input == CUDA_R_32F || input == CUDA_R_8I) && output == CUDA_R_32F);
    return CUDA_R_32F;
  }
  throw Failure{CUBLAS_STATUS_NOT_SUPPORTED};
}

} // namespace cuport::blas

cublasStatus_t cublasMigrateComputeType(cublasHandle_t handle, cudaDataType type,
                                        cublasComputeType_t *compute) try {
  using namespace cuport::blas;
  bool pedantic = precisionOf(callOf(handle).math) == Precision::Pedantic;
  require(compute);
  if (type == CUDA_R_16F)
    *compute = CUBLAS_COMPUTE_16F;
  else if (type == CUDA_R_32I)
    *compute = CUBLAS_COMPUTE_32I;
  else if (type == CUDA_R_64F || type == CUDA_C_64F)
    *compute = CUBLAS_COMPUTE_64F;
  else if (type == CUDA_R_32F || type == CUDA_C_32F)
    *compute = CUBLAS_COMPUTE_32F;
  else
    return CUBLAS_STATUS_NOT_SUPPORTED;
  *compute = cublasComputeType_t(*compute + pedantic);
  return CUBLAS_STATUS_SUCCESS;
} catch (...) {
  return cuport::blas::caughtStatus();
}

CUPORT_DEFINE_CLASSICS(CUPORT_BLAS_PRODUCTS)
CUPORT_DEFINE_EXTRAS(CUPORT_BLAS_PRODUCT_EXTRAS)
CUPORT_DEFINE_EXTRAS(CUPORT_BLAS_HALF_PRODUCTS)
