// LU and Cholesky factors, solves with them, and inverses.
#include "dense.h"

#include <numeric>

using namespace cuport::solver;

namespace {

/// LU without pivoting, which LAPACK lacks. Returns the first zero pivot, counted from 1.
template <class T> int factorInOrder(int m, int n, T *a) {
  int info = 0;
  for (int j = 0; j < n; j++) {
    T *column = a + size_t(j) * m;
    for (int k = 0; k < std::min(j, m); k++)
      for (int i = k + 1; i < m; i++)
        column[i] -= a[size_t(k) * m + i] * column[k];
    if (j < m && column[j] == T() && info == 0)
      info = j + 1;
    for (int i = j + 1; i < m && column[j] != T(); i++)
      column[i] /= column[j];
  }
  return info;
}

template <class T, class Pivot>
cusolverStatus_t getrf(cusolverDnHandle_t handle, int64_t rows, int64_t columns, void *a,
                       int64_t lda, Pivot *pivots, int *info) {
  return routine(handle, [&](HostCalls &calls) {
    int m = size(rows), n = size(columns), steps = std::min(m, n);
    auto factor = [=](T *a, Pivot *pivots, int *info) {
      if (!pivots)
        return report(info, factorInOrder(m, n, a));
      std::vector<int> narrow(steps);
      report(info, lapack::call(lapack::getrf<T>, m, n, a, packed(m), narrow.data()));
      std::copy(narrow.begin(), narrow.end(), pivots);
    };
    calls.run(factor, matrix<T>(changed, a, m, n, lda), optional<Pivot>(output, pivots, steps),
              infoAt(info));
  });
}

template <class T, class Pivot>
cusolverStatus_t getrs(cusolverDnHandle_t handle, cublasOperation_t operation, int64_t order,
                       int64_t width, const void *a, int64_t lda, const Pivot *pivots, void *b,
                       int64_t ldb, int *info) {
  return routine(handle, [&](HostCalls &calls) {
    int n = size(order), nrhs = size(width);
    auto solve = [=, letter = letterOf(operation)](T *a, Pivot *pivots, T *b, int *info) {
      std::vector<int> narrow(n);
      std::iota(narrow.begin(), narrow.end(), 1);
      if (pivots && std::any_of(pivots, pivots + n, [&](Pivot row) { return row < 1 || row > n; }))
        return report(info, -6);
      if (pivots)
        std::copy_n(pivots, n, narrow.begin());
      report(info, lapack::call(lapack::getrs<T>, letter, n, nrhs, a, packed(n), narrow.data(), b,
                                packed(n)));
    };
    calls.run(solve, matrix<T>(input, a, n, n, lda), optional<Pivot>(input, pivots, n),
              matrix<T>(changed, b, n, nrhs, ldb), infoAt(info));
  });
}

/// Runs a routine that changes one triangle. `options` go between its fill mode and its size.
template <class T, class... Options>
cusolverStatus_t changeTriangle(cusolverDnHandle_t handle, lapack::Routine *change,
                                cublasFillMode_t fill, int64_t order, void *a, int64_t lda,
                                int *info, Options... options) {
  return routine(handle, [&](HostCalls &calls) {
    int n = size(order);
    auto body = [=, letter = letterOf(fill)](T *a, int *info) {
      report(info, lapack::call(change, letter, options..., n, a, packed(n)));
    };
    calls.run(body, matrix<T>(changed, a, n, n, lda), infoAt(info));
  });
}

template <class T>
cusolverStatus_t potrs(cusolverDnHandle_t handle, cublasFillMode_t fill, int64_t order,
                       int64_t width, const void *a, int64_t lda, void *b, int64_t ldb, int *info) {
  return routine(handle, [&](HostCalls &calls) {
    int n = size(order), nrhs = size(width);
    auto solve = [=, letter = letterOf(fill)](T *a, T *b, int *info) {
      report(info, lapack::call(lapack::potrs<T>, letter, n, nrhs, a, packed(n), b, packed(n)));
    };
    calls.run(solve, matrix<T>(input, a, n, n, lda), matrix<T>(changed, b, n, nrhs, ldb),
              infoAt(info));
  });
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_TRIANGLE(Letter, name, Value, T)                                                    \
  cusolverStatus_t cusolverDn##Letter##name##_bufferSize(                                          \
      cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, Value *, int lda, int *lwork) {     \
    return uplo == CUBLAS_FILL_MODE_LOWER || uplo == CUBLAS_FILL_MODE_UPPER                        \
               ? workSize(handle, lwork, n, n, lda)                                                \
               : CUSOLVER_STATUS_INVALID_VALUE;                                                    \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##name(cusolverDnHandle_t handle, cublasFillMode_t uplo,      \
                                            int n, Value *a, int lda, Value *, int, int *info) {   \
    return changeTriangle<T>(handle, lapack::name<T>, uplo, n, a, lda, info);                      \
  }

#define CUPORT_FACTORS(Letter, Value, T, Or, Sy)                                                   \
  CUPORT_TRIANGLE(Letter, potrf, Value, T)                                                         \
  CUPORT_TRIANGLE(Letter, potri, Value, T)                                                         \
  cusolverStatus_t cusolverDn##Letter##potrs(cusolverDnHandle_t handle, cublasFillMode_t uplo,     \
                                             int n, int nrhs, const Value *a, int lda, Value *b,   \
                                             int ldb, int *info) {                                 \
    return potrs<T>(handle, uplo, n, nrhs, a, lda, b, ldb, info);                                  \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##getrf_bufferSize(cusolverDnHandle_t handle, int, int,       \
                                                        Value *, int, int *lwork) {                \
    /* NVIDIA's takes any sizes too. */                                                            \
    return workSize(handle, lwork, 0, 0, 1);                                                       \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##getrf(cusolverDnHandle_t handle, int m, int n, Value *a,    \
                                             int lda, Value *, int *pivots, int *info) {           \
    return getrf<T>(handle, m, n, a, lda, pivots, info);                                           \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##getrs(cusolverDnHandle_t handle, cublasOperation_t trans,   \
                                             int n, int nrhs, const Value *a, int lda,             \
                                             const int *pivots, Value *b, int ldb, int *info) {    \
    return getrs<T>(handle, trans, n, nrhs, a, lda, pivots, b, ldb, info);                         \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_SOLVER_TYPES(CUPORT_FACTORS)

cusolverStatus_t cusolverDnXgetrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t,
                                             int64_t m, int64_t n, cudaDataType, const void *,
                                             int64_t lda, cudaDataType, size_t *deviceBytes,
                                             size_t *hostBytes) {
  return workBytes(handle, deviceBytes, hostBytes, m, n, lda);
}

cusolverStatus_t cusolverDnXgetrf(cusolverDnHandle_t handle, cusolverDnParams_t, int64_t m,
                                  int64_t n, cudaDataType typeA, void *a, int64_t lda,
                                  int64_t *pivots, cudaDataType type, void *, size_t, void *,
                                  size_t, int *info) {
  return withType(typeA, {type}, nullptr, [&](auto zero) {
    return getrf<decltype(zero)>(handle, m, n, a, lda, pivots, info);
  });
}

cusolverStatus_t cusolverDnXgetrs(cusolverDnHandle_t handle, cusolverDnParams_t,
                                  cublasOperation_t trans, int64_t n, int64_t nrhs,
                                  cudaDataType typeA, const void *a, int64_t lda,
                                  const int64_t *pivots, cudaDataType typeB, void *b, int64_t ldb,
                                  int *info) {
  return withType(typeA, {typeB}, nullptr, [&](auto zero) {
    return getrs<decltype(zero)>(handle, trans, n, nrhs, a, lda, pivots, b, ldb, info);
  });
}

cusolverStatus_t cusolverDnXpotrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t,
                                             cublasFillMode_t, int64_t n, cudaDataType,
                                             const void *, int64_t lda, cudaDataType,
                                             size_t *deviceBytes, size_t *hostBytes) {
  return workBytes(handle, deviceBytes, hostBytes, n, n, lda);
}

cusolverStatus_t cusolverDnXpotrf(cusolverDnHandle_t handle, cusolverDnParams_t,
                                  cublasFillMode_t uplo, int64_t n, cudaDataType typeA, void *a,
                                  int64_t lda, cudaDataType type, void *, size_t, void *, size_t,
                                  int *info) {
  return withType(typeA, {type}, nullptr, [&](auto zero) {
    using T = decltype(zero);
    return changeTriangle<T>(handle, lapack::potrf<T>, uplo, n, a, lda, info);
  });
}

cusolverStatus_t cusolverDnXpotrs(cusolverDnHandle_t handle, cusolverDnParams_t,
                                  cublasFillMode_t uplo, int64_t n, int64_t nrhs,
                                  cudaDataType typeA, const void *a, int64_t lda,
                                  cudaDataType typeB, void *b, int64_t ldb, int *info) {
  return withType(typeA, {typeB}, nullptr, [&](auto zero) {
    return potrs<decltype(zero)>(handle, uplo, n, nrhs, a, lda, b, ldb, info);
  });
}

cusolverStatus_t cusolverDnXtrtri_bufferSize(cusolverDnHandle_t handle, cublasFillMode_t,
                                             cublasDiagType_t, int64_t n, cudaDataType, void *,
                                             int64_t lda, size_t *deviceBytes, size_t *hostBytes) {
  return workBytes(handle, deviceBytes, hostBytes, n, n, lda);
}

cusolverStatus_t cusolverDnXtrtri(cusolverDnHandle_t handle, cublasFillMode_t uplo,
                                  cublasDiagType_t diag, int64_t n, cudaDataType typeA, void *a,
                                  int64_t lda, void *, size_t, void *, size_t, int *info) {
  if (diag != CUBLAS_DIAG_UNIT && diag != CUBLAS_DIAG_NON_UNIT)
    return CUSOLVER_STATUS_INVALID_VALUE;
  return withType(typeA, {}, nullptr, [&](auto zero) {
    using T = decltype(zero);
    return changeTriangle<T>(handle, lapack::trtri<T>, uplo, n, a, lda, info, "NU"[diag]);
  });
}
