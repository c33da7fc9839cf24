// The old form of cuBLAS: no handle, letters for choices, scalars by value, and cublasGetError.
#ifndef CUBLAS_H_
#define CUBLAS_H_

#ifdef CUBLAS_V2_H_
#error "cublas.h and cublas_v2.h give the same names other parameters; include only one"
#endif

#include <cublas_api.h>

#define cublasStatus cublasStatus_t

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus cublasInit(void);
cublasStatus cublasShutdown(void);
/// The status of the last routine. Reading it clears it.
cublasStatus cublasGetError(void);
cublasStatus cublasGetVersion(int *__version);
cublasStatus cublasAlloc(int __n, int __size, void **__pointer);
cublasStatus cublasFree(void *__pointer);
cublasStatus cublasSetKernelStream(cudaStream_t __stream);

/// What the routines below are made of.
cublasHandle_t __cuportBlasHandle(void);
void __cuportBlasRecord(cublasStatus __status);
/// The place of a letter of either case in `__letters`, or else a value that no routine takes.
int __cuportBlasChoice(char __letter, const char *__letters);

#ifdef __cplusplus
}
#endif

#include <cuport/blas/old_routines.h>

#endif
