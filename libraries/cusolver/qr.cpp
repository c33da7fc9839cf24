// QR factors, and the two uses of their reflectors.
#include "dense.h"

using namespace cuport::solver;

namespace {

template <class T>
cusolverStatus_t geqrf(cusolverDnHandle_t handle, int64_t rows, int64_t columns, void *a,
                       int64_t lda, void *tau, int *info) {
  return routine(handle, [&](HostCalls &calls) {
    int m = size(rows), n = size(columns);
    auto factor = [=](T *a, T *tau, int *info) {
      report(info, lapack::withWork<T>([&](T *work, int room) {
               return lapack::call(lapack::geqrf<T>, m, n, a, packed(m), tau, work, room);
             }));
    };
    calls.run(factor, matrix<T>(changed, a, m, n, lda), vector<T>(output, tau, std::min(m, n)),
              infoAt(info));
  });
}

template <class T>
cusolverStatus_t orgqr(cusolverDnHandle_t handle, int m, int n, int k, void *a, int lda,
                       const void *tau, int *info) {
  return routine(handle, [&](HostCalls &calls) {
    require(m >= n && n >= k);
    auto generate = [=](T *a, T *tau, int *info) {
      report(info, lapack::withWork<T>([&](T *work, int room) {
               return lapack::call(lapack::orgqr<T>, m, n, k, a, packed(m), tau, work, room);
             }));
    };
    calls.run(generate, matrix<T>(changed, a, m, n, lda), vector<T>(input, tau, k), infoAt(info));
  });
}

template <class T>
cusolverStatus_t ormqr(cusolverDnHandle_t handle, cublasSideMode_t side,
                       cublasOperation_t operation, int m, int n, int k, const void *a, int lda,
                       const void *tau, void *c, int ldc, int *info) {
  return routine(handle, [&](HostCalls &calls) {
    char where = "LR"[upTo(side, CUBLAS_SIDE_RIGHT)], how = letterOf(operation);
    int order = side == CUBLAS_SIDE_LEFT ? m : n;
    require(k <= order && how != (isComplex<T> ? 'T' : 'C'));
    auto apply = [=](T *a, T *tau, T *c, int *info) {
      report(info, lapack::withWork<T>([&](T *work, int room) {
               return lapack::call(lapack::ormqr<T>, where, how, m, n, k, a, packed(order), tau, c,
                                   packed(m), work, room);
             }));
    };
    calls.run(apply, matrix<T>(input, a, order, k, lda), vector<T>(input, tau, k),
              matrix<T>(changed, c, m, n, ldc), infoAt(info));
  });
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_QR(Letter, Value, T, Or, Sy)                                                        \
  cusolverStatus_t cusolverDn##Letter##geqrf_bufferSize(cusolverDnHandle_t handle, int m, int n,   \
                                                        Value *, int lda, int *lwork) {            \
    return workSize(handle, lwork, m, n, lda);                                                     \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##geqrf(cusolverDnHandle_t handle, int m, int n, Value *a,    \
                                             int lda, Value *tau, Value *, int, int *info) {       \
    return geqrf<T>(handle, m, n, a, lda, tau, info);                                              \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##Or##gqr_bufferSize(cusolverDnHandle_t handle, int m, int n, \
                                                          int, const Value *, int lda,             \
                                                          const Value *, int *lwork) {             \
    return workSize(handle, lwork, m, n, lda);                                                     \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##Or##gqr(cusolverDnHandle_t handle, int m, int n, int k,     \
                                               Value *a, int lda, const Value *tau, Value *, int,  \
                                               int *info) {                                        \
    return orgqr<T>(handle, m, n, k, a, lda, tau, info);                                           \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##Or##mqr_bufferSize(                                         \
      cusolverDnHandle_t handle, cublasSideMode_t, cublasOperation_t, int m, int n, int,           \
      const Value *, int, const Value *, const Value *, int ldc, int *lwork) {                     \
    return workSize(handle, lwork, m, n, ldc);                                                     \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##Or##mqr(cusolverDnHandle_t handle, cublasSideMode_t side,   \
                                               cublasOperation_t trans, int m, int n, int k,       \
                                               const Value *a, int lda, const Value *tau,          \
                                               Value *c, int ldc, Value *, int, int *info) {       \
    return ormqr<T>(handle, side, trans, m, n, k, a, lda, tau, c, ldc, info);                      \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_SOLVER_TYPES(CUPORT_QR)

cusolverStatus_t cusolverDnXgeqrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t,
                                             int64_t m, int64_t n, cudaDataType, const void *,
                                             int64_t lda, cudaDataType, const void *, cudaDataType,
                                             size_t *deviceBytes, size_t *hostBytes) {
  return workBytes(handle, deviceBytes, hostBytes, m, n, lda);
}

cusolverStatus_t cusolverDnXgeqrf(cusolverDnHandle_t handle, cusolverDnParams_t, int64_t m,
                                  int64_t n, cudaDataType typeA, void *a, int64_t lda,
                                  cudaDataType typeTau, void *tau, cudaDataType type, void *,
                                  size_t, void *, size_t, int *info) {
  return withType(typeA, {typeTau, type}, nullptr, [&](auto zero) {
    return geqrf<decltype(zero)>(handle, m, n, a, lda, tau, info);
  });
}
