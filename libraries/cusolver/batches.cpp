// Cholesky factors and solves for lists of matrices.
#include "dense.h"
#include "pack.h"

using namespace cuport::solver;

namespace {

template <class T>
cusolverStatus_t potrfBatched(cusolverDnHandle_t handle, cublasFillMode_t fill, int n, void *a,
                              int lda, int *info, int batches) {
  return routine(handle, [&](HostCalls &calls) {
    auto factor = [=, letter = letterOf(fill)](T *a, int *info) {
      for (int i = 0; i < batches; i++)
        report(info, lapack::call(lapack::potrf<T>, letter, n, a + size_t(i) * n * n, packed(n)),
               i);
    };
    calls.run(factor, listed(matrix<T>(changed, a, n, n, lda), size(batches)),
              infoAt(info, batches));
  });
}

template <class T>
cusolverStatus_t potrsBatched(cusolverDnHandle_t handle, cublasFillMode_t fill, int n, int nrhs,
                              void *a, int lda, void *b, int ldb, int *info, int batches) {
  return routine(handle, [&](HostCalls &calls) {
    auto solve = [=, letter = letterOf(fill)](T *a, T *b, int *info) {
      for (size_t i = 0; i < size_t(batches); i++)
        lapack::call(lapack::potrs<T>, letter, n, nrhs, a + i * n * n, packed(n), b + i * n * nrhs,
                     packed(n));
      report(info, 0);
    };
    calls.run(solve, listed(matrix<T>(input, a, n, n, lda), size(batches)),
              listed(matrix<T>(changed, b, n, nrhs, ldb), batches), infoAt(info));
  });
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_BATCHES(Letter, Value, T, Or, Sy)                                                   \
  cusolverStatus_t cusolverDn##Letter##potrfBatched(cusolverDnHandle_t handle,                     \
                                                    cublasFillMode_t uplo, int n, Value **a,       \
                                                    int lda, int *info, int batches) {             \
    return potrfBatched<T>(handle, uplo, n, static_cast<void *>(a), lda, info, batches);           \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##potrsBatched(                                               \
      cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, int nrhs, Value **a, int lda,       \
      Value **b, int ldb, int *info, int batches) {                                                \
    return potrsBatched<T>(handle, uplo, n, nrhs, static_cast<void *>(a), lda,                     \
                           static_cast<void *>(b), ldb, info, batches);                            \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_SOLVER_TYPES(CUPORT_BATCHES)
