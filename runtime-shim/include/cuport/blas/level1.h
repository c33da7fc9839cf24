// cuBLAS's routines for vectors. routines.h explains the rows.
#pragma once

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define CUPORT_BLAS_VECTORS(ROW, I, P, T, R, AMAX, AMIN, ASUM, NRM2)                               \
  ROW(P##axpy, axpy, (I __n, const T *__alpha, const T *__x, I __incx, T *__y, I __incy),          \
      (__n, __alpha, __x, __incx, __y, __incy))                                                    \
  ROW(P##copy, copy, (I __n, const T *__x, I __incx, T *__y, I __incy),                            \
      (__n, __x, __incx, __y, __incy))                                                             \
  ROW(P##swap, swap, (I __n, T *__x, I __incx, T *__y, I __incy),                                  \
      (__n, __x, __incx, __y, __incy))                                                             \
  ROW(P##scal, scal, (I __n, const T *__alpha, T *__x, I __incx), (__n, __alpha, __x, __incx))     \
  ROW(P##rot, rot, (I __n, T *__x, I __incx, T *__y, I __incy, const R *__c, const T *__s),        \
      (__n, __x, __incx, __y, __incy, __c, __s))                                                   \
  ROW(AMAX, amax, (I __n, const T *__x, I __incx, I *__result), (__n, __x, __incx, __result))      \
  ROW(AMIN, amin, (I __n, const T *__x, I __incx, I *__result), (__n, __x, __incx, __result))      \
  ROW(ASUM, asum, (I __n, const T *__x, I __incx, R *__result), (__n, __x, __incx, __result))      \
  ROW(NRM2, nrm2, (I __n, const T *__x, I __incx, R *__result), (__n, __x, __incx, __result))

#define CUPORT_BLAS_REAL_VECTORS(ROW, I, P, T)                                                     \
  ROW(P##dot, dot, (I __n, const T *__x, I __incx, const T *__y, I __incy, T *__result),           \
      (__n, __x, __incx, __y, __incy, __result))                                                   \
  ROW(P##rotm, rotm, (I __n, T *__x, I __incx, T *__y, I __incy, const T *__param),                \
      (__n, __x, __incx, __y, __incy, __param))

#define CUPORT_BLAS_COMPLEX_VECTORS(ROW, I, P, T, R, MIXED)                                        \
  ROW(P##dotu, dot, (I __n, const T *__x, I __incx, const T *__y, I __incy, T *__result),          \
      (__n, __x, __incx, __y, __incy, __result))                                                   \
  ROW(P##dotc, dotc, (I __n, const T *__x, I __incx, const T *__y, I __incy, T *__result),         \
      (__n, __x, __incx, __y, __incy, __result))                                                   \
  ROW(MIXED##scal, scal, (I __n, const R *__alpha, T *__x, I __incx),                              \
      (__n, __alpha, __x, __incx))                                                                 \
  ROW(MIXED##rot, rot, (I __n, T *__x, I __incx, T *__y, I __incy, const R *__c, const R *__s),    \
      (__n, __x, __incx, __y, __incy, __c, __s))

#define CUPORT_BLAS_LEVEL1(ROW, I)                                                                 \
  CUPORT_BLAS_VECTORS(ROW, I, cublasS, float, float,                                               \
                      cublasIsamax, cublasIsamin, cublasSasum, cublasSnrm2)                        \
  CUPORT_BLAS_VECTORS(ROW, I, cublasD, double, double,                                             \
                      cublasIdamax, cublasIdamin, cublasDasum, cublasDnrm2)                        \
  CUPORT_BLAS_VECTORS(ROW, I, cublasC, cuComplex, float,                                           \
                      cublasIcamax, cublasIcamin, cublasScasum, cublasScnrm2)                      \
  CUPORT_BLAS_VECTORS(ROW, I, cublasZ, cuDoubleComplex, double,                                    \
                      cublasIzamax, cublasIzamin, cublasDzasum, cublasDznrm2)                      \
  CUPORT_BLAS_REAL(CUPORT_BLAS_REAL_VECTORS, ROW, I)                                               \
  CUPORT_BLAS_COMPLEX_VECTORS(ROW, I, cublasC, cuComplex, float, cublasCs)                         \
  CUPORT_BLAS_COMPLEX_VECTORS(ROW, I, cublasZ, cuDoubleComplex, double, cublasZd)

#define CUPORT_BLAS_ROTG(ROW, I, P, T, R)                                                          \
  ROW(P##rotg, rotg, (T *__a, T *__b, R *__c, T *__s), (__a, __b, __c, __s))

#define CUPORT_BLAS_ROTMG(ROW, I, P, T)                                                            \
  ROW(P##rotmg, rotmg, (T *__d1, T *__d2, T *__x1, const T *__y1, T *__param),                     \
      (__d1, __d2, __x1, __y1, __param))

#define CUPORT_BLAS_ROTATIONS(ROW, I)                                                              \
  CUPORT_BLAS_ALL(CUPORT_BLAS_ROTG, ROW, I)                                                        \
  CUPORT_BLAS_REAL(CUPORT_BLAS_ROTMG, ROW, I)

#define CUPORT_BLAS_LEVEL1_EXTRAS(ROW, I)                                                          \
  ROW(cublasAxpyEx, axpyEx, (I __n, const void *__alpha, cudaDataType __alphaType,                 \
       const void *__x, cudaDataType __xType, I __incx, void *__y, cudaDataType __yType,           \
       I __incy, cudaDataType __sumType),                                                          \
      (__n, __alpha, __alphaType, __x, __xType, __incx, __y, __yType, __incy, __sumType))          \
  ROW(cublasScalEx, scalEx, (I __n, const void *__alpha, cudaDataType __alphaType, void *__x,      \
       cudaDataType __xType, I __incx, cudaDataType __sumType),                                    \
      (__n, __alpha, __alphaType, __x, __xType, __incx, __sumType))                                \
  ROW(cublasDotEx, dotEx<false>, (I __n, const void *__x, cudaDataType __xType, I __incx,          \
       const void *__y, cudaDataType __yType, I __incy, void *__result,                            \
       cudaDataType __resultType, cudaDataType __sumType),                                         \
      (__n, __x, __xType, __incx, __y, __yType, __incy, __result, __resultType, __sumType))        \
  ROW(cublasDotcEx, dotEx<true>, (I __n, const void *__x, cudaDataType __xType, I __incx,          \
       const void *__y, cudaDataType __yType, I __incy, void *__result,                            \
       cudaDataType __resultType, cudaDataType __sumType),                                         \
      (__n, __x, __xType, __incx, __y, __yType, __incy, __result, __resultType, __sumType))        \
  ROW(cublasNrm2Ex, nrm2Ex, (I __n, const void *__x, cudaDataType __xType, I __incx,               \
       void *__result, cudaDataType __resultType, cudaDataType __sumType),                         \
      (__n, __x, __xType, __incx, __result, __resultType, __sumType))

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
