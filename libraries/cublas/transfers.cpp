// Copies of vectors and matrices between the host and the device.
#include "api.h"
#include "handle.h"

#include <optional>

using namespace cuport::blas;

namespace {

/// With no stream, the copy is done when this returns.
cublasStatus_t copyMatrix(Index rows, Index columns, Index size, const void *from, Index fromStep,
                          void *to, Index toStep, std::optional<cudaStream_t> stream) {
  return statusOf([&] {
    require(rows >= 0 && size > 0 && fromStep > 0 && toStep > 0);
    // A vector is a matrix of one row.
    require(columns >= 0, rows == 1 ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_INVALID_VALUE);
    if (rows == 0 || columns == 0)
      return;
    if (columns == 1 || (fromStep == rows && toStep == rows)) {
      fromStep = toStep = rows *= columns;
      columns = 1;
    }
    size_t width = rows * size, fromPitch = fromStep * size, toPitch = toStep * size;
    cudaError_t error =
        stream ? cudaMemcpy2DAsync(to, toPitch, from, fromPitch, width, columns, cudaMemcpyDefault,
                                   *stream)
               : cudaMemcpy2D(to, toPitch, from, fromPitch, width, columns, cudaMemcpyDefault);
    require(error == cudaSuccess, CUBLAS_STATUS_MAPPING_ERROR);
  });
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define DEFINE(I, VECTOR, MATRIX, WIDTH)                                                           \
  cublasStatus_t VECTOR##WIDTH(I n, I size, const void *x, I incx, void *y, I incy) {              \
    return copyMatrix(1, n, size, x, incx, y, incy, std::nullopt);                                 \
  }                                                                                                \
  cublasStatus_t VECTOR##Async##WIDTH(I n, I size, const void *x, I incx, void *y, I incy,         \
                                      cudaStream_t stream) {                                       \
    return copyMatrix(1, n, size, x, incx, y, incy, stream);                                       \
  }                                                                                                \
  cublasStatus_t MATRIX##WIDTH(I m, I n, I size, const void *a, I lda, void *b, I ldb) {           \
    return copyMatrix(m, n, size, a, lda, b, ldb, std::nullopt);                                   \
  }                                                                                                \
  cublasStatus_t MATRIX##Async##WIDTH(I m, I n, I size, const void *a, I lda, void *b, I ldb,      \
                                      cudaStream_t stream) {                                       \
    return copyMatrix(m, n, size, a, lda, b, ldb, stream);                                         \
  }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE(int, cublasSetVector, cublasSetMatrix, )
DEFINE(int, cublasGetVector, cublasGetMatrix, )
DEFINE(int64_t, cublasSetVector, cublasSetMatrix, _64)
DEFINE(int64_t, cublasGetVector, cublasGetMatrix, _64)
