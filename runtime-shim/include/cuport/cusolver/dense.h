// cuSOLVER's dense routines with a letter for their type. Part of cusolverDn.h.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_SOLVER_DECLARE(Letter, Value, Real, Or, Sy)                                         \
  cusolverStatus_t cusolverDn##Letter##getrf_bufferSize(                                           \
      cusolverDnHandle_t __handle, int __m, int __n, Value *__a, int __lda, int *__lwork);         \
  cusolverStatus_t cusolverDn##Letter##getrf(cusolverDnHandle_t __handle, int __m, int __n,        \
                                             Value *__a, int __lda, Value *__work, int *__pivots,  \
                                             int *__info);                                         \
  cusolverStatus_t cusolverDn##Letter##getrs(                                                      \
      cusolverDnHandle_t __handle, cublasOperation_t __trans, int __n, int __nrhs,                 \
      const Value *__a, int __lda, const int *__pivots, Value *__b, int __ldb, int *__info);       \
  cusolverStatus_t cusolverDn##Letter##potrf_bufferSize(cusolverDnHandle_t __handle,               \
                                                        cublasFillMode_t __uplo, int __n,          \
                                                        Value *__a, int __lda, int *__lwork);      \
  cusolverStatus_t cusolverDn##Letter##potrf(cusolverDnHandle_t __handle, cublasFillMode_t __uplo, \
                                             int __n, Value *__a, int __lda, Value *__work,        \
                                             int __lwork, int *__info);                            \
  cusolverStatus_t cusolverDn##Letter##potri_bufferSize(cusolverDnHandle_t __handle,               \
                                                        cublasFillMode_t __uplo, int __n,          \
                                                        Value *__a, int __lda, int *__lwork);      \
  cusolverStatus_t cusolverDn##Letter##potri(cusolverDnHandle_t __handle, cublasFillMode_t __uplo, \
                                             int __n, Value *__a, int __lda, Value *__work,        \
                                             int __lwork, int *__info);                            \
  cusolverStatus_t cusolverDn##Letter##potrs(cusolverDnHandle_t __handle, cublasFillMode_t __uplo, \
                                             int __n, int __nrhs, const Value *__a, int __lda,     \
                                             Value *__b, int __ldb, int *__info);                  \
  cusolverStatus_t cusolverDn##Letter##potrfBatched(cusolverDnHandle_t __handle,                   \
                                                    cublasFillMode_t __uplo, int __n, Value **__a, \
                                                    int __lda, int *__info, int __batches);        \
  cusolverStatus_t cusolverDn##Letter##potrsBatched(                                               \
      cusolverDnHandle_t __handle, cublasFillMode_t __uplo, int __n, int __nrhs, Value **__a,      \
      int __lda, Value **__b, int __ldb, int *__info, int __batches);                              \
  cusolverStatus_t cusolverDn##Letter##geqrf_bufferSize(                                           \
      cusolverDnHandle_t __handle, int __m, int __n, Value *__a, int __lda, int *__lwork);         \
  cusolverStatus_t cusolverDn##Letter##geqrf(cusolverDnHandle_t __handle, int __m, int __n,        \
                                             Value *__a, int __lda, Value *__tau, Value *__work,   \
                                             int __lwork, int *__info);                            \
  cusolverStatus_t cusolverDn##Letter##Or##gqr_bufferSize(                                         \
      cusolverDnHandle_t __handle, int __m, int __n, int __k, const Value *__a, int __lda,         \
      const Value *__tau, int *__lwork);                                                           \
  cusolverStatus_t cusolverDn##Letter##Or##gqr(cusolverDnHandle_t __handle, int __m, int __n,      \
                                               int __k, Value *__a, int __lda, const Value *__tau, \
                                               Value *__work, int __lwork, int *__info);           \
  cusolverStatus_t cusolverDn##Letter##Or##mqr_bufferSize(                                         \
      cusolverDnHandle_t __handle, cublasSideMode_t __side, cublasOperation_t __trans, int __m,    \
      int __n, int __k, const Value *__a, int __lda, const Value *__tau, const Value *__c,         \
      int __ldc, int *__lwork);                                                                    \
  cusolverStatus_t cusolverDn##Letter##Or##mqr(                                                    \
      cusolverDnHandle_t __handle, cublasSideMode_t __side, cublasOperation_t __trans, int __m,    \
      int __n, int __k, const Value *__a, int __lda, const Value *__tau, Value *__c, int __ldc,    \
      Value *__work, int __lwork, int *__info);                                                    \
  cusolverStatus_t cusolverDn##Letter##gesvd_bufferSize(cusolverDnHandle_t __handle, int __m,      \
                                                        int __n, int *__lwork);                    \
  cusolverStatus_t cusolverDn##Letter##gesvd(                                                      \
      cusolverDnHandle_t __handle, signed char __jobu, signed char __jobvt, int __m, int __n,      \
      Value *__a, int __lda, Real *__s, Value *__u, int __ldu, Value *__vt, int __ldvt,            \
      Value *__work, int __lwork, Real *__rwork, int *__info);                                     \
  cusolverStatus_t cusolverDn##Letter##gesvdj_bufferSize(                                          \
      cusolverDnHandle_t __handle, cusolverEigMode_t __jobz, int __econ, int __m, int __n,         \
      const Value *__a, int __lda, const Real *__s, const Value *__u, int __ldu, const Value *__v, \
      int __ldv, int *__lwork, gesvdjInfo_t __jacobi);                                             \
  cusolverStatus_t cusolverDn##Letter##gesvdj(                                                     \
      cusolverDnHandle_t __handle, cusolverEigMode_t __jobz, int __econ, int __m, int __n,         \
      Value *__a, int __lda, Real *__s, Value *__u, int __ldu, Value *__v, int __ldv,              \
      Value *__work, int __lwork, int *__info, gesvdjInfo_t __jacobi);                             \
  cusolverStatus_t cusolverDn##Letter##gesvdjBatched_bufferSize(                                   \
      cusolverDnHandle_t __handle, cusolverEigMode_t __jobz, int __m, int __n, const Value *__a,   \
      int __lda, const Real *__s, const Value *__u, int __ldu, const Value *__v, int __ldv,        \
      int *__lwork, gesvdjInfo_t __jacobi, int __batches);                                         \
  cusolverStatus_t cusolverDn##Letter##gesvdjBatched(                                              \
      cusolverDnHandle_t __handle, cusolverEigMode_t __jobz, int __m, int __n, Value *__a,         \
      int __lda, Real *__s, Value *__u, int __ldu, Value *__v, int __ldv, Value *__work,           \
      int __lwork, int *__info, gesvdjInfo_t __jacobi, int __batches);                             \
  cusolverStatus_t cusolverDn##Letter##gesvdaStridedBatched_bufferSize(                            \
      cusolverDnHandle_t __handle, cusolverEigMode_t __jobz, int __rank, int __m, int __n,         \
      const Value *__a, int __lda, long long __strideA, const Real *__s, long long __strideS,      \
      const Value *__u, int __ldu, long long __strideU, const Value *__v, int __ldv,               \
      long long __strideV, int *__lwork, int __batches);                                           \
  cusolverStatus_t cusolverDn##Letter##gesvdaStridedBatched(                                       \
      cusolverDnHandle_t __handle, cusolverEigMode_t __jobz, int __rank, int __m, int __n,         \
      const Value *__a, int __lda, long long __strideA, Real *__s, long long __strideS,            \
      Value *__u, int __ldu, long long __strideU, Value *__v, int __ldv, long long __strideV,      \
      Value *__work, int __lwork, int *__info, double *__residuals, int __batches);                \
  cusolverStatus_t cusolverDn##Letter##Sy##evd_bufferSize(                                         \
      cusolverDnHandle_t __handle, cusolverEigMode_t __jobz, cublasFillMode_t __uplo, int __n,     \
      const Value *__a, int __lda, const Real *__w, int *__lwork);                                 \
  cusolverStatus_t cusolverDn##Letter##Sy##evd(                                                    \
      cusolverDnHandle_t __handle, cusolverEigMode_t __jobz, cublasFillMode_t __uplo, int __n,     \
      Value *__a, int __lda, Real *__w, Value *__work, int __lwork, int *__info);                  \
  cusolverStatus_t cusolverDn##Letter##Sy##evdx_bufferSize(                                        \
      cusolverDnHandle_t __handle, cusolverEigMode_t __jobz, cusolverEigRange_t __range,           \
      cublasFillMode_t __uplo, int __n, const Value *__a, int __lda, Real __vl, Real __vu,         \
      int __il, int __iu, int *__found, const Real *__w, int *__lwork);                            \
  cusolverStatus_t cusolverDn##Letter##Sy##evdx(                                                   \
      cusolverDnHandle_t __handle, cusolverEigMode_t __jobz, cusolverEigRange_t __range,           \
      cublasFillMode_t __uplo, int __n, Value *__a, int __lda, Real __vl, Real __vu, int __il,     \
      int __iu, int *__found, Real *__w, Value *__work, int __lwork, int *__info);                 \
  cusolverStatus_t cusolverDn##Letter##Sy##evj_bufferSize(                                         \
      cusolverDnHandle_t __handle, cusolverEigMode_t __jobz, cublasFillMode_t __uplo, int __n,     \
      const Value *__a, int __lda, const Real *__w, int *__lwork, syevjInfo_t __jacobi);           \
  cusolverStatus_t cusolverDn##Letter##Sy##evj(                                                    \
      cusolverDnHandle_t __handle, cusolverEigMode_t __jobz, cublasFillMode_t __uplo, int __n,     \
      Value *__a, int __lda, Real *__w, Value *__work, int __lwork, int *__info,                   \
      syevjInfo_t __jacobi);                                                                       \
  cusolverStatus_t cusolverDn##Letter##Sy##evjBatched_bufferSize(                                  \
      cusolverDnHandle_t __handle, cusolverEigMode_t __jobz, cublasFillMode_t __uplo, int __n,     \
      const Value *__a, int __lda, const Real *__w, int *__lwork, syevjInfo_t __jacobi,            \
      int __batches);                                                                              \
  cusolverStatus_t cusolverDn##Letter##Sy##evjBatched(                                             \
      cusolverDnHandle_t __handle, cusolverEigMode_t __jobz, cublasFillMode_t __uplo, int __n,     \
      Value *__a, int __lda, Real *__w, Value *__work, int __lwork, int *__info,                   \
      syevjInfo_t __jacobi, int __batches);                                                        \
  cusolverStatus_t cusolverDn##Letter##Sy##gvd_bufferSize(                                         \
      cusolverDnHandle_t __handle, cusolverEigType_t __itype, cusolverEigMode_t __jobz,            \
      cublasFillMode_t __uplo, int __n, const Value *__a, int __lda, const Value *__b, int __ldb,  \
      const Real *__w, int *__lwork);                                                              \
  cusolverStatus_t cusolverDn##Letter##Sy##gvd(                                                    \
      cusolverDnHandle_t __handle, cusolverEigType_t __itype, cusolverEigMode_t __jobz,            \
      cublasFillMode_t __uplo, int __n, Value *__a, int __lda, Value *__b, int __ldb, Real *__w,   \
      Value *__work, int __lwork, int *__info);                                                    \
  cusolverStatus_t cusolverDn##Letter##Sy##gvdx_bufferSize(                                        \
      cusolverDnHandle_t __handle, cusolverEigType_t __itype, cusolverEigMode_t __jobz,            \
      cusolverEigRange_t __range, cublasFillMode_t __uplo, int __n, const Value *__a, int __lda,   \
      const Value *__b, int __ldb, Real __vl, Real __vu, int __il, int __iu, int *__found,         \
      const Real *__w, int *__lwork);                                                              \
  cusolverStatus_t cusolverDn##Letter##Sy##gvdx(                                                   \
      cusolverDnHandle_t __handle, cusolverEigType_t __itype, cusolverEigMode_t __jobz,            \
      cusolverEigRange_t __range, cublasFillMode_t __uplo, int __n, Value *__a, int __lda,         \
      Value *__b, int __ldb, Real __vl, Real __vu, int __il, int __iu, int *__found, Real *__w,    \
      Value *__work, int __lwork, int *__info);                                                    \
  cusolverStatus_t cusolverDn##Letter##Sy##gvj_bufferSize(                                         \
      cusolverDnHandle_t __handle, cusolverEigType_t __itype, cusolverEigMode_t __jobz,            \
      cublasFillMode_t __uplo, int __n, const Value *__a, int __lda, const Value *__b, int __ldb,  \
      const Real *__w, int *__lwork, syevjInfo_t __jacobi);                                        \
  cusolverStatus_t cusolverDn##Letter##Sy##gvj(                                                    \
      cusolverDnHandle_t __handle, cusolverEigType_t __itype, cusolverEigMode_t __jobz,            \
      cublasFillMode_t __uplo, int __n, Value *__a, int __lda, Value *__b, int __ldb, Real *__w,   \
      Value *__work, int __lwork, int *__info, syevjInfo_t __jacobi);
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_BEGIN_C
CUPORT_SOLVER_DECLARE(S, float, float, or, sy)
CUPORT_SOLVER_DECLARE(D, double, double, or, sy)
CUPORT_SOLVER_DECLARE(C, cuComplex, float, un, he)
CUPORT_SOLVER_DECLARE(Z, cuDoubleComplex, double, un, he)
CUPORT_END_C

#undef CUPORT_SOLVER_DECLARE
