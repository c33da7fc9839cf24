// The routines of the old cublas.h, each in terms of its new form.
#pragma once

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define CUPORT_BLAS_TRANS(letter) (cublasOperation_t)__cuportBlasChoice(letter, "NTC")
#define CUPORT_BLAS_UPLO(letter) (cublasFillMode_t)__cuportBlasChoice(letter, "LU")
#define CUPORT_BLAS_SIDE(letter) (cublasSideMode_t)__cuportBlasChoice(letter, "LR")
#define CUPORT_BLAS_DIAG(letter) (cublasDiagType_t)__cuportBlasChoice(letter, "NU")

#define CUPORT_BLAS_OLD(name, parameters, arguments)                                               \
  static inline void name parameters {                                                             \
    __cuportBlasRecord(name##_v2(__cuportBlasHandle(), CUPORT_BLAS_LIST arguments));               \
  }

#define CUPORT_BLAS_OLD_FUNCTION(Result, name, parameters, arguments)                              \
  static inline Result name parameters {                                                           \
    Result __result;                                                                               \
    __builtin_memset(&__result, 0, sizeof __result);                                               \
    __cuportBlasRecord(name##_v2(__cuportBlasHandle(), CUPORT_BLAS_LIST arguments, &__result));    \
    return __result;                                                                               \
  }

#define CUPORT_BLAS_OLD_TRIANGULAR(T, FULL, BANDED, PACKED)                                        \
  CUPORT_BLAS_OLD(FULL, (char __uplo, char __trans, char __diag, int __n, const T *__a,            \
       int __lda, T *__x, int __incx),                                                             \
      (CUPORT_BLAS_UPLO(__uplo), CUPORT_BLAS_TRANS(__trans), CUPORT_BLAS_DIAG(__diag), __n, __a,   \
       __lda, __x, __incx))                                                                        \
  CUPORT_BLAS_OLD(BANDED, (char __uplo, char __trans, char __diag, int __n, int __k,               \
       const T *__a, int __lda, T *__x, int __incx),                                               \
      (CUPORT_BLAS_UPLO(__uplo), CUPORT_BLAS_TRANS(__trans), CUPORT_BLAS_DIAG(__diag), __n, __k,   \
       __a, __lda, __x, __incx))                                                                   \
  CUPORT_BLAS_OLD(PACKED, (char __uplo, char __trans, char __diag, int __n, const T *__a, T *__x,  \
       int __incx),                                                                                \
      (CUPORT_BLAS_UPLO(__uplo), CUPORT_BLAS_TRANS(__trans), CUPORT_BLAS_DIAG(__diag), __n, __a,   \
       __x, __incx))

#define CUPORT_BLAS_OLD_MIRRORED(T, R, P)                                                          \
  CUPORT_BLAS_OLD(P##mm, (char __side, char __uplo, int __m, int __n, T __alpha, const T *__a,     \
       int __lda, const T *__b, int __ldb, T __beta, T *__c, int __ldc),                           \
      (CUPORT_BLAS_SIDE(__side), CUPORT_BLAS_UPLO(__uplo), __m, __n, &__alpha, __a, __lda, __b,    \
       __ldb, &__beta, __c, __ldc))                                                                \
  CUPORT_BLAS_OLD(P##rk, (char __uplo, char __trans, int __n, int __k, R __alpha, const T *__a,    \
       int __lda, R __beta, T *__c, int __ldc),                                                    \
      (CUPORT_BLAS_UPLO(__uplo), CUPORT_BLAS_TRANS(__trans), __n, __k, &__alpha, __a, __lda,       \
       &__beta, __c, __ldc))                                                                       \
  CUPORT_BLAS_OLD(P##r2k, (char __uplo, char __trans, int __n, int __k, T __alpha, const T *__a,   \
       int __lda, const T *__b, int __ldb, R __beta, T *__c, int __ldc),                           \
      (CUPORT_BLAS_UPLO(__uplo), CUPORT_BLAS_TRANS(__trans), __n, __k, &__alpha, __a, __lda, __b,  \
       __ldb, &__beta, __c, __ldc))

#define CUPORT_BLAS_OLD_SQUARE(T, R, FULL, P)                                                      \
  CUPORT_BLAS_OLD(FULL##mv, (char __uplo, int __n, T __alpha, const T *__a, int __lda,             \
       const T *__x, int __incx, T __beta, T *__y, int __incy),                                    \
      (CUPORT_BLAS_UPLO(__uplo), __n, &__alpha, __a, __lda, __x, __incx, &__beta, __y, __incy))    \
  CUPORT_BLAS_OLD(FULL##r, (char __uplo, int __n, R __alpha, const T *__x, int __incx, T *__a,     \
       int __lda),                                                                                 \
      (CUPORT_BLAS_UPLO(__uplo), __n, &__alpha, __x, __incx, __a, __lda))                          \
  CUPORT_BLAS_OLD(FULL##r2, (char __uplo, int __n, T __alpha, const T *__x, int __incx,            \
       const T *__y, int __incy, T *__a, int __lda),                                               \
      (CUPORT_BLAS_UPLO(__uplo), __n, &__alpha, __x, __incx, __y, __incy, __a, __lda))             \
  CUPORT_BLAS_OLD(P##bmv, (char __uplo, int __n, int __k, T __alpha, const T *__a, int __lda,      \
       const T *__x, int __incx, T __beta, T *__y, int __incy),                                    \
      (CUPORT_BLAS_UPLO(__uplo), __n, __k, &__alpha, __a, __lda, __x, __incx, &__beta, __y,        \
       __incy))                                                                                    \
  CUPORT_BLAS_OLD(P##pmv, (char __uplo, int __n, T __alpha, const T *__a, const T *__x,            \
       int __incx, T __beta, T *__y, int __incy),                                                  \
      (CUPORT_BLAS_UPLO(__uplo), __n, &__alpha, __a, __x, __incx, &__beta, __y, __incy))           \
  CUPORT_BLAS_OLD(P##pr, (char __uplo, int __n, R __alpha, const T *__x, int __incx, T *__a),      \
      (CUPORT_BLAS_UPLO(__uplo), __n, &__alpha, __x, __incx, __a))                                 \
  CUPORT_BLAS_OLD(P##pr2, (char __uplo, int __n, T __alpha, const T *__x, int __incx,              \
       const T *__y, int __incy, T *__a),                                                          \
      (CUPORT_BLAS_UPLO(__uplo), __n, &__alpha, __x, __incx, __y, __incy, __a))

#define CUPORT_BLAS_OLD_PAIRS(T, DOT, GER)                                                         \
  CUPORT_BLAS_OLD_FUNCTION(T, DOT, (int __n, const T *__x, int __incx, const T *__y, int __incy),  \
      (__n, __x, __incx, __y, __incy))                                                             \
  CUPORT_BLAS_OLD(GER, (int __m, int __n, T __alpha, const T *__x, int __incx, const T *__y,       \
       int __incy, T *__a, int __lda),                                                             \
      (__m, __n, &__alpha, __x, __incx, __y, __incy, __a, __lda))

#define CUPORT_BLAS_OLD_ALL(P, T, R, AMAX, AMIN, ASUM, NRM2)                                       \
  CUPORT_BLAS_OLD(P##axpy, (int __n, T __alpha, const T *__x, int __incx, T *__y, int __incy),     \
      (__n, &__alpha, __x, __incx, __y, __incy))                                                   \
  CUPORT_BLAS_OLD(P##copy, (int __n, const T *__x, int __incx, T *__y, int __incy),                \
      (__n, __x, __incx, __y, __incy))                                                             \
  CUPORT_BLAS_OLD(P##swap, (int __n, T *__x, int __incx, T *__y, int __incy),                      \
      (__n, __x, __incx, __y, __incy))                                                             \
  CUPORT_BLAS_OLD(P##scal, (int __n, T __alpha, T *__x, int __incx),                               \
      (__n, &__alpha, __x, __incx))                                                                \
  CUPORT_BLAS_OLD(P##rot, (int __n, T *__x, int __incx, T *__y, int __incy, R __c, T __s),         \
      (__n, __x, __incx, __y, __incy, &__c, &__s))                                                 \
  CUPORT_BLAS_OLD_FUNCTION(int, AMAX, (int __n, const T *__x, int __incx), (__n, __x, __incx))     \
  CUPORT_BLAS_OLD_FUNCTION(int, AMIN, (int __n, const T *__x, int __incx), (__n, __x, __incx))     \
  CUPORT_BLAS_OLD_FUNCTION(R, ASUM, (int __n, const T *__x, int __incx), (__n, __x, __incx))       \
  CUPORT_BLAS_OLD_FUNCTION(R, NRM2, (int __n, const T *__x, int __incx), (__n, __x, __incx))       \
  CUPORT_BLAS_OLD(P##gemv, (char __trans, int __m, int __n, T __alpha, const T *__a, int __lda,    \
       const T *__x, int __incx, T __beta, T *__y, int __incy),                                    \
      (CUPORT_BLAS_TRANS(__trans), __m, __n, &__alpha, __a, __lda, __x, __incx, &__beta, __y,      \
       __incy))                                                                                    \
  CUPORT_BLAS_OLD(P##gbmv, (char __trans, int __m, int __n, int __kl, int __ku, T __alpha,         \
       const T *__a, int __lda, const T *__x, int __incx, T __beta, T *__y, int __incy),           \
      (CUPORT_BLAS_TRANS(__trans), __m, __n, __kl, __ku, &__alpha, __a, __lda, __x, __incx,        \
       &__beta, __y, __incy))                                                                      \
  CUPORT_BLAS_OLD_TRIANGULAR(T, P##trmv, P##tbmv, P##tpmv)                                         \
  CUPORT_BLAS_OLD_TRIANGULAR(T, P##trsv, P##tbsv, P##tpsv)                                         \
  CUPORT_BLAS_OLD(P##gemm, (char __transa, char __transb, int __m, int __n, int __k, T __alpha,    \
       const T *__a, int __lda, const T *__b, int __ldb, T __beta, T *__c, int __ldc),             \
      (CUPORT_BLAS_TRANS(__transa), CUPORT_BLAS_TRANS(__transb), __m, __n, __k, &__alpha, __a,     \
       __lda, __b, __ldb, &__beta, __c, __ldc))                                                    \
  CUPORT_BLAS_OLD_MIRRORED(T, T, P##sy)                                                            \
  CUPORT_BLAS_OLD(P##trmm, (char __side, char __uplo, char __trans, char __diag, int __m,          \
       int __n, T __alpha, const T *__a, int __lda, T *__b, int __ldb),                            \
      (CUPORT_BLAS_SIDE(__side), CUPORT_BLAS_UPLO(__uplo), CUPORT_BLAS_TRANS(__trans),             \
       CUPORT_BLAS_DIAG(__diag), __m, __n, &__alpha, __a, __lda, __b, __ldb, __b, __ldb))          \
  CUPORT_BLAS_OLD(P##trsm, (char __side, char __uplo, char __trans, char __diag, int __m,          \
       int __n, T __alpha, const T *__a, int __lda, T *__b, int __ldb),                            \
      (CUPORT_BLAS_SIDE(__side), CUPORT_BLAS_UPLO(__uplo), CUPORT_BLAS_TRANS(__trans),             \
       CUPORT_BLAS_DIAG(__diag), __m, __n, &__alpha, __a, __lda, __b, __ldb))

#define CUPORT_BLAS_OLD_REAL(P, T)                                                                 \
  CUPORT_BLAS_OLD(P##rotg, (T *__a, T *__b, T *__c, T *__s), (__a, __b, __c, __s))                 \
  CUPORT_BLAS_OLD(P##rotm, (int __n, T *__x, int __incx, T *__y, int __incy, const T *__param),    \
      (__n, __x, __incx, __y, __incy, __param))                                                    \
  CUPORT_BLAS_OLD(P##rotmg, (T *__d1, T *__d2, T *__x1, const T *__y1, T *__param),                \
      (__d1, __d2, __x1, __y1, __param))                                                           \
  CUPORT_BLAS_OLD_PAIRS(T, P##dot, P##ger)                                                         \
  CUPORT_BLAS_OLD_SQUARE(T, T, P##sy, P##s)

#define CUPORT_BLAS_OLD_COMPLEX(P, T, R, MIXED)                                                    \
  CUPORT_BLAS_OLD(P##rotg, (T *__a, T __b, R *__c, T *__s), (__a, &__b, __c, __s))                 \
  CUPORT_BLAS_OLD(MIXED##scal, (int __n, R __alpha, T *__x, int __incx),                           \
      (__n, &__alpha, __x, __incx))                                                                \
  CUPORT_BLAS_OLD(MIXED##rot, (int __n, T *__x, int __incx, T *__y, int __incy, R __c, R __s),     \
      (__n, __x, __incx, __y, __incy, &__c, &__s))                                                 \
  CUPORT_BLAS_OLD_PAIRS(T, P##dotu, P##geru)                                                       \
  CUPORT_BLAS_OLD_PAIRS(T, P##dotc, P##gerc)                                                       \
  CUPORT_BLAS_OLD_SQUARE(T, R, P##he, P##h)                                                        \
  CUPORT_BLAS_OLD_MIRRORED(T, R, P##he)

CUPORT_BLAS_OLD_ALL(cublasS, float, float, cublasIsamax, cublasIsamin, cublasSasum, cublasSnrm2)
CUPORT_BLAS_OLD_ALL(cublasD, double, double, cublasIdamax, cublasIdamin, cublasDasum, cublasDnrm2)
CUPORT_BLAS_OLD_ALL(cublasC, cuComplex, float, cublasIcamax, cublasIcamin, cublasScasum,
                    cublasScnrm2)
CUPORT_BLAS_OLD_ALL(cublasZ, cuDoubleComplex, double, cublasIzamax, cublasIzamin, cublasDzasum,
                    cublasDznrm2)
CUPORT_BLAS_OLD_REAL(cublasS, float)
CUPORT_BLAS_OLD_REAL(cublasD, double)
CUPORT_BLAS_OLD_COMPLEX(cublasC, cuComplex, float, cublasCs)
CUPORT_BLAS_OLD_COMPLEX(cublasZ, cuDoubleComplex, double, cublasZd)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
