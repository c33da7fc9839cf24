// cuBLAS, under the names of its symbols. docs/cublas.md says what is here.
#ifndef CUBLAS_API_H_ // Programs test for this name.
#define CUBLAS_API_H_

#include <cuport/blas/routines.h>

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasCreate_v2(cublasHandle_t *__handle);
cublasStatus_t cublasDestroy_v2(cublasHandle_t __handle);
cublasStatus_t cublasGetVersion_v2(cublasHandle_t __handle, int *__version);
cublasStatus_t cublasGetProperty(libraryPropertyType __type, int *__value);
size_t cublasGetCudartVersion(void);
const char *cublasGetStatusName(cublasStatus_t __status);
const char *cublasGetStatusString(cublasStatus_t __status);

cublasStatus_t cublasSetStream_v2(cublasHandle_t __handle, cudaStream_t __stream);
cublasStatus_t cublasGetStream_v2(cublasHandle_t __handle, cudaStream_t *__stream);
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t __handle, void *__workspace, size_t __bytes);
cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t __handle, cublasPointerMode_t __mode);
cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t __handle, cublasPointerMode_t *__mode);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t __handle, cublasAtomicsMode_t __mode);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t __handle, cublasAtomicsMode_t *__mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t __handle, cublasMath_t __mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t __handle, cublasMath_t *__mode);
cublasStatus_t cublasSetSmCountTarget(cublasHandle_t __handle, int __count);
cublasStatus_t cublasGetSmCountTarget(cublasHandle_t __handle, int *__count);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define CUPORT_BLAS_TRANSFERS(I, VECTOR, MATRIX, WIDTH)                                            \
  cublasStatus_t VECTOR##WIDTH(I __n, I __size, const void *__x, I __incx, void *__y, I __incy);   \
  cublasStatus_t VECTOR##Async##WIDTH(I __n, I __size, const void *__x, I __incx, void *__y,       \
                                      I __incy, cudaStream_t __stream);                            \
  cublasStatus_t MATRIX##WIDTH(I __m, I __n, I __size, const void *__a, I __lda, void *__b,        \
                               I __ldb);                                                           \
  cublasStatus_t MATRIX##Async##WIDTH(I __m, I __n, I __size, const void *__a, I __lda, void *__b, \
                                      I __ldb, cudaStream_t __stream);
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_BLAS_TRANSFERS(int, cublasSetVector, cublasSetMatrix, )
CUPORT_BLAS_TRANSFERS(int, cublasGetVector, cublasGetMatrix, )
CUPORT_BLAS_TRANSFERS(int64_t, cublasSetVector, cublasSetMatrix, _64)
CUPORT_BLAS_TRANSFERS(int64_t, cublasGetVector, cublasGetMatrix, _64)

#define CUPORT_BLAS_DECLARE(name, function, parameters, arguments)                                 \
  cublasStatus_t name(cublasHandle_t __handle, CUPORT_BLAS_LIST parameters);
#define CUPORT_BLAS_DECLARE_64(name, ...) CUPORT_BLAS_DECLARE(name##_64, __VA_ARGS__)
#define CUPORT_BLAS_DECLARE_V2(name, ...) CUPORT_BLAS_DECLARE(name##_v2, __VA_ARGS__)
#define CUPORT_BLAS_DECLARE_V2_64(name, ...) CUPORT_BLAS_DECLARE(name##_v2_64, __VA_ARGS__)

CUPORT_BLAS_CLASSICS(CUPORT_BLAS_DECLARE_V2, int)
CUPORT_BLAS_CLASSICS(CUPORT_BLAS_DECLARE_V2_64, int64_t)
CUPORT_BLAS_ROTATIONS(CUPORT_BLAS_DECLARE_V2, int)
CUPORT_BLAS_EXTRAS(CUPORT_BLAS_DECLARE, int)
CUPORT_BLAS_EXTRAS(CUPORT_BLAS_DECLARE_64, int64_t)
CUPORT_BLAS_ALL(CUPORT_BLAS_PACKING, CUPORT_BLAS_DECLARE, int)
CUPORT_BLAS_ALL(CUPORT_BLAS_FACTORS, CUPORT_BLAS_DECLARE, int)

#ifdef __cplusplus
CUPORT_BLAS_HALF_PRODUCTS(CUPORT_BLAS_DECLARE, int)
CUPORT_BLAS_HALF_PRODUCTS(CUPORT_BLAS_DECLARE_64, int64_t)
}

#include <cuport/blas/old_compute_types.h>
#endif

#endif
