// cuBLAS's other routines for matrices. routines.h explains the rows.
#pragma once

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define CUPORT_BLAS_MIRRORED(ROW, I, T, R, P, KIND)                                                \
  ROW(P##mm, symm<KIND>, (cublasSideMode_t __side, cublasFillMode_t __uplo, I __m, I __n,          \
       const T *__alpha, const T *__a, I __lda, const T *__b, I __ldb, const T *__beta, T *__c,    \
       I __ldc),                                                                                   \
      (__side, __uplo, __m, __n, __alpha, __a, __lda, __b, __ldb, __beta, __c, __ldc))             \
  ROW(P##rk, syrk<KIND>, (cublasFillMode_t __uplo, cublasOperation_t __trans, I __n, I __k,        \
       const R *__alpha, const T *__a, I __lda, const R *__beta, T *__c, I __ldc),                 \
      (__uplo, __trans, __n, __k, __alpha, __a, __lda, __beta, __c, __ldc))                        \
  ROW(P##r2k, syr2k<KIND>, (cublasFillMode_t __uplo, cublasOperation_t __trans, I __n, I __k,      \
       const T *__alpha, const T *__a, I __lda, const T *__b, I __ldb, const R *__beta, T *__c,    \
       I __ldc),                                                                                   \
      (__uplo, __trans, __n, __k, __alpha, __a, __lda, __b, __ldb, __beta, __c, __ldc))

#define CUPORT_BLAS_MATRICES(ROW, I, P, T, R)                                                      \
  CUPORT_BLAS_MIRRORED(ROW, I, T, T, P##sy, _Symmetric)                                            \
  ROW(P##trmm, trmm, (cublasSideMode_t __side, cublasFillMode_t __uplo,                            \
       cublasOperation_t __trans, cublasDiagType_t __diag, I __m, I __n, const T *__alpha,         \
       const T *__a, I __lda, const T *__b, I __ldb, T *__c, I __ldc),                             \
      (__side, __uplo, __trans, __diag, __m, __n, __alpha, __a, __lda, __b, __ldb, __c, __ldc))    \
  ROW(P##trsm, trsm, (cublasSideMode_t __side, cublasFillMode_t __uplo,                            \
       cublasOperation_t __trans, cublasDiagType_t __diag, I __m, I __n, const T *__alpha,         \
       const T *__a, I __lda, T *__b, I __ldb),                                                    \
      (__side, __uplo, __trans, __diag, __m, __n, __alpha, __a, __lda, __b, __ldb))

#define CUPORT_BLAS_COMPLEX_MATRICES(ROW, I, P, T, R)                                              \
  CUPORT_BLAS_MIRRORED(ROW, I, T, R, P##he, _Hermitian)

#define CUPORT_BLAS_LEVEL3(ROW, I)                                                                 \
  CUPORT_BLAS_ALL(CUPORT_BLAS_MATRICES, ROW, I)                                                    \
  CUPORT_BLAS_COMPLEX(CUPORT_BLAS_COMPLEX_MATRICES, ROW, I)

#define CUPORT_BLAS_MATRIX_EXTRAS(ROW, I, P, T, R)                                                 \
  ROW(P##syrkx, syrkx<_Symmetric>, (cublasFillMode_t __uplo, cublasOperation_t __trans, I __n,     \
       I __k, const T *__alpha, const T *__a, I __lda, const T *__b, I __ldb, const T *__beta,     \
       T *__c, I __ldc),                                                                           \
      (__uplo, __trans, __n, __k, __alpha, __a, __lda, __b, __ldb, __beta, __c, __ldc))            \
  ROW(P##trsmBatched, trsmBatched, (cublasSideMode_t __side, cublasFillMode_t __uplo,              \
       cublasOperation_t __trans, cublasDiagType_t __diag, I __m, I __n, const T *__alpha,         \
       const T *const *__a, I __lda, T *const *__b, I __ldb, I __count),                           \
      (__side, __uplo, __trans, __diag, __m, __n, __alpha, __a, __lda, __b, __ldb, __count))

#define CUPORT_BLAS_HERKX(ROW, I, P, T, R)                                                         \
  ROW(P##herkx, syrkx<_Hermitian>, (cublasFillMode_t __uplo, cublasOperation_t __trans, I __n,     \
       I __k, const T *__alpha, const T *__a, I __lda, const T *__b, I __ldb, const R *__beta,     \
       T *__c, I __ldc),                                                                           \
      (__uplo, __trans, __n, __k, __alpha, __a, __lda, __b, __ldb, __beta, __c, __ldc))

#define CUPORT_BLAS_LEVEL3_EXTRAS(ROW, I)                                                          \
  CUPORT_BLAS_ALL(CUPORT_BLAS_MATRIX_EXTRAS, ROW, I)                                               \
  CUPORT_BLAS_COMPLEX(CUPORT_BLAS_HERKX, ROW, I)

#define CUPORT_BLAS_ELEMENTWISE(ROW, I, P, T, R)                                                   \
  ROW(P##geam, geam, (cublasOperation_t __transa, cublasOperation_t __transb, I __m, I __n,        \
       const T *__alpha, const T *__a, I __lda, const T *__beta, const T *__b, I __ldb, T *__c,    \
       I __ldc),                                                                                   \
      (__transa, __transb, __m, __n, __alpha, __a, __lda, __beta, __b, __ldb, __c, __ldc))         \
  ROW(P##dgmm, dgmm, (cublasSideMode_t __side, I __m, I __n, const T *__a, I __lda, const T *__x,  \
       I __incx, T *__c, I __ldc),                                                                 \
      (__side, __m, __n, __a, __lda, __x, __incx, __c, __ldc))

#define CUPORT_BLAS_SUMS(ROW, I)                                                                   \
  CUPORT_BLAS_ALL(CUPORT_BLAS_ELEMENTWISE, ROW, I)

#define CUPORT_BLAS_PACKING(ROW, I, P, T, R)                                                       \
  ROW(P##tpttr, tpttr, (cublasFillMode_t __uplo, I __n, const T *__packed, T *__a, I __lda),       \
      (__uplo, __n, __packed, __a, __lda))                                                         \
  ROW(P##trttp, trttp, (cublasFillMode_t __uplo, I __n, const T *__a, I __lda, T *__packed),       \
      (__uplo, __n, __a, __lda, __packed))

#define CUPORT_BLAS_FACTORS(ROW, I, P, T, R)                                                       \
  ROW(P##getrfBatched, getrfBatched, (I __n, T *const *__a, I __lda, int *__pivots, int *__infos,  \
       I __count),                                                                                 \
      (__n, __a, __lda, __pivots, __infos, __count))                                               \
  ROW(P##getrsBatched, getrsBatched, (cublasOperation_t __trans, I __n, I __nrhs,                  \
       const T *const *__a, I __lda, const int *__pivots, T *const *__b, I __ldb, int *__info,     \
       I __count),                                                                                 \
      (__trans, __n, __nrhs, __a, __lda, __pivots, __b, __ldb, __info, __count))                   \
  ROW(P##getriBatched, getriBatched, (I __n, const T *const *__a, I __lda, const int *__pivots,    \
       T *const *__c, I __ldc, int *__infos, I __count),                                           \
      (__n, __a, __lda, __pivots, __c, __ldc, __infos, __count))                                   \
  ROW(P##matinvBatched, matinvBatched, (I __n, const T *const *__a, I __lda, T *const *__c,        \
       I __ldc, int *__infos, I __count),                                                          \
      (__n, __a, __lda, __c, __ldc, __infos, __count))                                             \
  ROW(P##geqrfBatched, geqrfBatched, (I __m, I __n, T *const *__a, I __lda, T *const *__tau,       \
       int *__info, I __count),                                                                    \
      (__m, __n, __a, __lda, __tau, __info, __count))                                              \
  ROW(P##gelsBatched, gelsBatched, (cublasOperation_t __trans, I __m, I __n, I __nrhs,             \
       T *const *__a, I __lda, T *const *__c, I __ldc, int *__info, int *__infos, I __count),      \
      (__trans, __m, __n, __nrhs, __a, __lda, __c, __ldc, __info, __infos, __count))

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
