// cuBLAS's routines for a matrix and vectors. routines.h explains the rows.
#pragma once

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define CUPORT_BLAS_TRIANGULAR(ROW, I, T, FULL, BANDED, PACKED, VERB)                              \
  ROW(FULL, triangular<VERB>, (cublasFillMode_t __uplo, cublasOperation_t __trans,                 \
       cublasDiagType_t __diag, I __n, const T *__a, I __lda, T *__x, I __incx),                   \
      (__uplo, __trans, __diag, __n, __a, __lda, __x, __incx))                                     \
  ROW(BANDED, triangular<VERB>, (cublasFillMode_t __uplo, cublasOperation_t __trans,               \
       cublasDiagType_t __diag, I __n, I __k, const T *__a, I __lda, T *__x, I __incx),            \
      (__uplo, __trans, __diag, __n, __k, __a, __lda, __x, __incx))                                \
  ROW(PACKED, triangular<VERB>, (cublasFillMode_t __uplo, cublasOperation_t __trans,               \
       cublasDiagType_t __diag, I __n, const T *__a, T *__x, I __incx),                            \
      (__uplo, __trans, __diag, __n, __a, __x, __incx))

#define CUPORT_BLAS_SQUARE(ROW, I, T, R, FULL, KIND)                                               \
  ROW(FULL##mv, symv<KIND>, (cublasFillMode_t __uplo, I __n, const T *__alpha, const T *__a,       \
       I __lda, const T *__x, I __incx, const T *__beta, T *__y, I __incy),                        \
      (__uplo, __n, __alpha, __a, __lda, __x, __incx, __beta, __y, __incy))                        \
  ROW(FULL##r, syr<KIND>, (cublasFillMode_t __uplo, I __n, const R *__alpha, const T *__x,         \
       I __incx, T *__a, I __lda),                                                                 \
      (__uplo, __n, __alpha, __x, __incx, __a, __lda))                                             \
  ROW(FULL##r2, syr2<KIND>, (cublasFillMode_t __uplo, I __n, const T *__alpha, const T *__x,       \
       I __incx, const T *__y, I __incy, T *__a, I __lda),                                         \
      (__uplo, __n, __alpha, __x, __incx, __y, __incy, __a, __lda))

#define CUPORT_BLAS_COMPACT(ROW, I, T, R, P, KIND)                                                 \
  ROW(P##bmv, sbmv<KIND>, (cublasFillMode_t __uplo, I __n, I __k, const T *__alpha, const T *__a,  \
       I __lda, const T *__x, I __incx, const T *__beta, T *__y, I __incy),                        \
      (__uplo, __n, __k, __alpha, __a, __lda, __x, __incx, __beta, __y, __incy))                   \
  ROW(P##pmv, spmv<KIND>, (cublasFillMode_t __uplo, I __n, const T *__alpha, const T *__a,         \
       const T *__x, I __incx, const T *__beta, T *__y, I __incy),                                 \
      (__uplo, __n, __alpha, __a, __x, __incx, __beta, __y, __incy))                               \
  ROW(P##pr, spr<KIND>, (cublasFillMode_t __uplo, I __n, const R *__alpha, const T *__x,           \
       I __incx, T *__a),                                                                          \
      (__uplo, __n, __alpha, __x, __incx, __a))                                                    \
  ROW(P##pr2, spr2<KIND>, (cublasFillMode_t __uplo, I __n, const T *__alpha, const T *__x,         \
       I __incx, const T *__y, I __incy, T *__a),                                                  \
      (__uplo, __n, __alpha, __x, __incx, __y, __incy, __a))

#define CUPORT_BLAS_GER(ROW, I, T, NAME, KIND)                                                     \
  ROW(NAME, ger<KIND>, (I __m, I __n, const T *__alpha, const T *__x, I __incx, const T *__y,      \
       I __incy, T *__a, I __lda),                                                                 \
      (__m, __n, __alpha, __x, __incx, __y, __incy, __a, __lda))

#define CUPORT_BLAS_MATRIX_VECTOR(ROW, I, P, T, R)                                                 \
  ROW(P##gemv, gemv, (cublasOperation_t __trans, I __m, I __n, const T *__alpha, const T *__a,     \
       I __lda, const T *__x, I __incx, const T *__beta, T *__y, I __incy),                        \
      (__trans, __m, __n, __alpha, __a, __lda, __x, __incx, __beta, __y, __incy))                  \
  ROW(P##gbmv, gbmv, (cublasOperation_t __trans, I __m, I __n, I __kl, I __ku, const T *__alpha,   \
       const T *__a, I __lda, const T *__x, I __incx, const T *__beta, T *__y, I __incy),          \
      (__trans, __m, __n, __kl, __ku, __alpha, __a, __lda, __x, __incx, __beta, __y, __incy))      \
  CUPORT_BLAS_TRIANGULAR(ROW, I, T, P##trmv, P##tbmv, P##tpmv, _Multiply)                          \
  CUPORT_BLAS_TRIANGULAR(ROW, I, T, P##trsv, P##tbsv, P##tpsv, _Solve)                             \
  CUPORT_BLAS_SQUARE(ROW, I, T, T, P##sy, _Symmetric)

#define CUPORT_BLAS_REAL_MATRIX_VECTOR(ROW, I, P, T)                                               \
  CUPORT_BLAS_COMPACT(ROW, I, T, T, P##s, _Symmetric)                                              \
  CUPORT_BLAS_GER(ROW, I, T, P##ger, _Symmetric)

#define CUPORT_BLAS_COMPLEX_MATRIX_VECTOR(ROW, I, P, T, R)                                         \
  CUPORT_BLAS_SQUARE(ROW, I, T, R, P##he, _Hermitian)                                              \
  CUPORT_BLAS_COMPACT(ROW, I, T, R, P##h, _Hermitian)                                              \
  CUPORT_BLAS_GER(ROW, I, T, P##geru, _Symmetric)                                                  \
  CUPORT_BLAS_GER(ROW, I, T, P##gerc, _Hermitian)

#define CUPORT_BLAS_LEVEL2(ROW, I)                                                                 \
  CUPORT_BLAS_ALL(CUPORT_BLAS_MATRIX_VECTOR, ROW, I)                                               \
  CUPORT_BLAS_REAL(CUPORT_BLAS_REAL_MATRIX_VECTOR, ROW, I)                                         \
  CUPORT_BLAS_COMPLEX(CUPORT_BLAS_COMPLEX_MATRIX_VECTOR, ROW, I)

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
