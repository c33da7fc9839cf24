// cuBLAS's products of general matrices. routines.h explains the rows.
#pragma once

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define CUPORT_BLAS_GEMM(ROW, I, P, T, R)                                                          \
  ROW(P##gemm, gemm, (cublasOperation_t __transa, cublasOperation_t __transb, I __m, I __n,        \
       I __k, const T *__alpha, const T *__a, I __lda, const T *__b, I __ldb, const T *__beta,     \
       T *__c, I __ldc),                                                                           \
      (__transa, __transb, __m, __n, __k, __alpha, __a, __lda, __b, __ldb, __beta, __c, __ldc))

#define CUPORT_BLAS_PRODUCTS(ROW, I)                                                               \
  CUPORT_BLAS_ALL(CUPORT_BLAS_GEMM, ROW, I)

#define CUPORT_BLAS_GEMM_BATCHES(ROW, I, P, T, R)                                                  \
  ROW(P##gemmBatched, gemmBatched, (cublasOperation_t __transa, cublasOperation_t __transb,        \
       I __m, I __n, I __k, const T *__alpha, const T *const *__a, I __lda, const T *const *__b,   \
       I __ldb, const T *__beta, T *const *__c, I __ldc, I __count),                               \
      (__transa, __transb, __m, __n, __k, __alpha, __a, __lda, __b, __ldb, __beta, __c, __ldc,     \
       __count))                                                                                   \
  ROW(P##gemmStridedBatched, gemmStridedBatched, (cublasOperation_t __transa,                      \
       cublasOperation_t __transb, I __m, I __n, I __k, const T *__alpha, const T *__a, I __lda,   \
       long long __strideA, const T *__b, I __ldb, long long __strideB, const T *__beta, T *__c,   \
       I __ldc, long long __strideC, I __count),                                                   \
      (__transa, __transb, __m, __n, __k, __alpha, __a, __lda, __strideA, __b, __ldb, __strideB,   \
       __beta, __c, __ldc, __strideC, __count))

#define CUPORT_BLAS_GEMV_BATCHES(ROW, I, P, T, R)                                                  \
  ROW(P##gemvBatched, gemvBatched, (cublasOperation_t __trans, I __m, I __n, const T *__alpha,     \
       const T *const *__a, I __lda, const T *const *__x, I __incx, const T *__beta,               \
       T *const *__y, I __incy, I __count),                                                        \
      (__trans, __m, __n, __alpha, __a, __lda, __x, __incx, __beta, __y, __incy, __count))         \
  ROW(P##gemvStridedBatched, gemvStridedBatched, (cublasOperation_t __trans, I __m, I __n,         \
       const T *__alpha, const T *__a, I __lda, long long __strideA, const T *__x, I __incx,       \
       long long __strideX, const T *__beta, T *__y, I __incy, long long __strideY, I __count),    \
      (__trans, __m, __n, __alpha, __a, __lda, __strideA, __x, __incx, __strideX, __beta, __y,     \
       __incy, __strideY, __count))

#define CUPORT_BLAS_GEMM3M(ROW, I, P, T, R)                                                        \
  ROW(P##gemm3m, gemm, (cublasOperation_t __transa, cublasOperation_t __transb, I __m, I __n,      \
       I __k, const T *__alpha, const T *__a, I __lda, const T *__b, I __ldb, const T *__beta,     \
       T *__c, I __ldc),                                                                           \
      (__transa, __transb, __m, __n, __k, __alpha, __a, __lda, __b, __ldb, __beta, __c, __ldc))

#define CUPORT_BLAS_GEMM_EX(ROW, I, P, T)                                                          \
  ROW(P##gemmEx, gemmEx, (cublasOperation_t __transa, cublasOperation_t __transb, I __m, I __n,    \
       I __k, const T *__alpha, const void *__a, cudaDataType __aType, I __lda, const void *__b,   \
       cudaDataType __bType, I __ldb, const T *__beta, void *__c, cudaDataType __cType, I __ldc),  \
      (__transa, __transb, __m, __n, __k, __alpha, __a, __aType, __lda, __b, __bType, __ldb,       \
       __beta, __c, __cType, __ldc))

#define CUPORT_BLAS_PRODUCT_EXTRAS(ROW, I)                                                         \
  CUPORT_BLAS_ALL(CUPORT_BLAS_GEMM_BATCHES, ROW, I)                                                \
  CUPORT_BLAS_ALL(CUPORT_BLAS_GEMV_BATCHES, ROW, I)                                                \
  CUPORT_BLAS_COMPLEX(CUPORT_BLAS_GEMM3M, ROW, I)                                                  \
  CUPORT_BLAS_GEMM_EX(ROW, I, cublasS, float)                                                      \
  CUPORT_BLAS_GEMM_EX(ROW, I, cublasC, cuComplex)                                                  \
  ROW(cublasGemmEx, gemmEx, (cublasOperation_t __transa, cublasOperation_t __transb, I __m,        \
       I __n, I __k, const void *__alpha, const void *__a, cudaDataType __aType, I __lda,          \
       const void *__b, cudaDataType __bType, I __ldb, const void *__beta, void *__c,              \
       cudaDataType __cType, I __ldc, cublasComputeType_t __compute,                               \
       cublasGemmAlgo_t __algorithm),                                                              \
      (__transa, __transb, __m, __n, __k, __alpha, __a, __aType, __lda, __b, __bType, __ldb,       \
       __beta, __c, __cType, __ldc, __compute, __algorithm))                                       \
  ROW(cublasGemmBatchedEx, gemmBatchedEx, (cublasOperation_t __transa,                             \
       cublasOperation_t __transb, I __m, I __n, I __k, const void *__alpha,                       \
       const void *const *__a, cudaDataType __aType, I __lda, const void *const *__b,              \
       cudaDataType __bType, I __ldb, const void *__beta, void *const *__c, cudaDataType __cType,  \
       I __ldc, I __count, cublasComputeType_t __compute, cublasGemmAlgo_t __algorithm),           \
      (__transa, __transb, __m, __n, __k, __alpha, __a, __aType, __lda, __b, __bType, __ldb,       \
       __beta, __c, __cType, __ldc, __count, __compute, __algorithm))                              \
  ROW(cublasGemmStridedBatchedEx, gemmStridedBatchedEx, (cublasOperation_t __transa,               \
       cublasOperation_t __transb, I __m, I __n, I __k, const void *__alpha, const void *__a,      \
       cudaDataType __aType, I __lda, long long __strideA, const void *__b, cudaDataType __bType,  \
       I __ldb, long long __strideB, const void *__beta, void *__c, cudaDataType __cType,          \
       I __ldc, long long __strideC, I __count, cublasComputeType_t __compute,                     \
       cublasGemmAlgo_t __algorithm),                                                              \
      (__transa, __transb, __m, __n, __k, __alpha, __a, __aType, __lda, __strideA, __b, __bType,   \
       __ldb, __strideB, __beta, __c, __cType, __ldc, __strideC, __count, __compute,               \
       __algorithm))

#define CUPORT_BLAS_HALF_PRODUCTS(ROW, I)                                                          \
  CUPORT_BLAS_GEMM(ROW, I, cublasH, __half, __half)                                                \
  CUPORT_BLAS_GEMM_BATCHES(ROW, I, cublasH, __half, __half)

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
