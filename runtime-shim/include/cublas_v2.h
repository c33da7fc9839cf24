// cuBLAS. The tables in cuport/blas list its routines.
#ifndef CUBLAS_V2_H_
#define CUBLAS_V2_H_

#ifdef CUBLAS_H_
#error "cublas.h and cublas_v2.h give the same names other parameters; include only one"
#endif

#include <cublas_api.h>

#define cublasCreate cublasCreate_v2
#define cublasDestroy cublasDestroy_v2
#define cublasGetVersion cublasGetVersion_v2
#define cublasSetWorkspace cublasSetWorkspace_v2
#define cublasSetStream cublasSetStream_v2
#define cublasGetStream cublasGetStream_v2
#define cublasSetPointerMode cublasSetPointerMode_v2
#define cublasGetPointerMode cublasGetPointerMode_v2

#define CUPORT_BLAS_FORWARD(name, symbol, parameters, arguments)                                   \
  static inline cublasStatus_t name(cublasHandle_t __handle, CUPORT_BLAS_LIST parameters) {        \
    return symbol(__handle, CUPORT_BLAS_LIST arguments);                                           \
  }
#define CUPORT_BLAS_NAME(name, function, ...) CUPORT_BLAS_FORWARD(name, name##_v2, __VA_ARGS__)
#define CUPORT_BLAS_NAME_64(name, function, ...)                                                   \
  CUPORT_BLAS_FORWARD(name##_64, name##_v2_64, __VA_ARGS__)

CUPORT_BLAS_CLASSICS(CUPORT_BLAS_NAME, int)
CUPORT_BLAS_CLASSICS(CUPORT_BLAS_NAME_64, int64_t)
CUPORT_BLAS_ROTATIONS(CUPORT_BLAS_NAME, int)

#endif
