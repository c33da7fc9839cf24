// The overloads of GemmEx and its kin that name the type of the sum with a cudaDataType.
#pragma once

extern "C" cublasStatus_t cublasMigrateComputeType(cublasHandle_t __handle, cudaDataType __type,
                                                   cublasComputeType_t *__compute);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists.
#define CUPORT_BLAS_OVERLOAD(name, parameters, arguments)                                          \
  static inline cublasStatus_t name(cublasHandle_t __handle, cublasOperation_t __transa,           \
                                    cublasOperation_t __transb, int __m, int __n, int __k,         \
                                    const void *__alpha, CUPORT_BLAS_LIST parameters,              \
                                    cudaDataType __type, cublasGemmAlgo_t __algorithm) {           \
    cublasComputeType_t __compute = CUBLAS_COMPUTE_32F;                                            \
    cublasStatus_t __status = cublasMigrateComputeType(__handle, __type, &__compute);              \
    return __status ? __status                                                                     \
                    : name(__handle, __transa, __transb, __m, __n, __k, __alpha,                   \
                           CUPORT_BLAS_LIST arguments, __compute, __algorithm);                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_BLAS_OVERLOAD(cublasGemmEx,
                     (const void *__a, cudaDataType __aType, int __lda, const void *__b,
                      cudaDataType __bType, int __ldb, const void *__beta, void *__c,
                      cudaDataType __cType, int __ldc),
                     (__a, __aType, __lda, __b, __bType, __ldb, __beta, __c, __cType, __ldc))
CUPORT_BLAS_OVERLOAD(cublasGemmBatchedEx,
                     (const void *const *__a, cudaDataType __aType, int __lda,
                      const void *const *__b, cudaDataType __bType, int __ldb, const void *__beta,
                      void *const *__c, cudaDataType __cType, int __ldc, int __count),
                     (__a, __aType, __lda, __b, __bType, __ldb, __beta, __c, __cType, __ldc,
                      __count))
CUPORT_BLAS_OVERLOAD(cublasGemmStridedBatchedEx,
                     (const void *__a, cudaDataType __aType, int __lda, long long __strideA,
                      const void *__b, cudaDataType __bType, int __ldb, long long __strideB,
                      const void *__beta, void *__c, cudaDataType __cType, int __ldc,
                      long long __strideC, int __count),
                     (__a, __aType, __lda, __strideA, __b, __bType, __ldb, __strideB, __beta, __c,
                      __cType, __ldc, __strideC, __count))
