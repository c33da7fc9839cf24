// cuSOLVER's dense routines with 64-bit sizes and types as arguments. Part of cusolverDn.h.
#pragma once

CUPORT_BEGIN_C
cusolverStatus_t cusolverDnXgetrf_bufferSize(cusolverDnHandle_t __handle,
                                             cusolverDnParams_t __options, int64_t __m, int64_t __n,
                                             cudaDataType __typeA, const void *__a, int64_t __lda,
                                             cudaDataType __type, size_t *__deviceBytes,
                                             size_t *__hostBytes);
cusolverStatus_t cusolverDnXgetrf(cusolverDnHandle_t __handle, cusolverDnParams_t __options,
                                  int64_t __m, int64_t __n, cudaDataType __typeA, void *__a,
                                  int64_t __lda, int64_t *__pivots, cudaDataType __type,
                                  void *__deviceWork, size_t __deviceBytes, void *__hostWork,
                                  size_t __hostBytes, int *__info);
cusolverStatus_t cusolverDnXgetrs(cusolverDnHandle_t __handle, cusolverDnParams_t __options,
                                  cublasOperation_t __trans, int64_t __n, int64_t __nrhs,
                                  cudaDataType __typeA, const void *__a, int64_t __lda,
                                  const int64_t *__pivots, cudaDataType __typeB, void *__b,
                                  int64_t __ldb, int *__info);

cusolverStatus_t cusolverDnXpotrf_bufferSize(cusolverDnHandle_t __handle,
                                             cusolverDnParams_t __options, cublasFillMode_t __uplo,
                                             int64_t __n, cudaDataType __typeA, const void *__a,
                                             int64_t __lda, cudaDataType __type,
                                             size_t *__deviceBytes, size_t *__hostBytes);
cusolverStatus_t cusolverDnXpotrf(cusolverDnHandle_t __handle, cusolverDnParams_t __options,
                                  cublasFillMode_t __uplo, int64_t __n, cudaDataType __typeA,
                                  void *__a, int64_t __lda, cudaDataType __type, void *__deviceWork,
                                  size_t __deviceBytes, void *__hostWork, size_t __hostBytes,
                                  int *__info);
cusolverStatus_t cusolverDnXpotrs(cusolverDnHandle_t __handle, cusolverDnParams_t __options,
                                  cublasFillMode_t __uplo, int64_t __n, int64_t __nrhs,
                                  cudaDataType __typeA, const void *__a, int64_t __lda,
                                  cudaDataType __typeB, void *__b, int64_t __ldb, int *__info);

cusolverStatus_t cusolverDnXtrtri_bufferSize(cusolverDnHandle_t __handle, cublasFillMode_t __uplo,
                                             cublasDiagType_t __diag, int64_t __n,
                                             cudaDataType __typeA, void *__a, int64_t __lda,
                                             size_t *__deviceBytes, size_t *__hostBytes);
cusolverStatus_t cusolverDnXtrtri(cusolverDnHandle_t __handle, cublasFillMode_t __uplo,
                                  cublasDiagType_t __diag, int64_t __n, cudaDataType __typeA,
                                  void *__a, int64_t __lda, void *__deviceWork,
                                  size_t __deviceBytes, void *__hostWork, size_t __hostBytes,
                                  int *__info);

cusolverStatus_t cusolverDnXgeqrf_bufferSize(cusolverDnHandle_t __handle,
                                             cusolverDnParams_t __options, int64_t __m, int64_t __n,
                                             cudaDataType __typeA, const void *__a, int64_t __lda,
                                             cudaDataType __typeTau, const void *__tau,
                                             cudaDataType __type, size_t *__deviceBytes,
                                             size_t *__hostBytes);
cusolverStatus_t cusolverDnXgeqrf(cusolverDnHandle_t __handle, cusolverDnParams_t __options,
                                  int64_t __m, int64_t __n, cudaDataType __typeA, void *__a,
                                  int64_t __lda, cudaDataType __typeTau, void *__tau,
                                  cudaDataType __type, void *__deviceWork, size_t __deviceBytes,
                                  void *__hostWork, size_t __hostBytes, int *__info);

cusolverStatus_t cusolverDnXgesvd_bufferSize(
    cusolverDnHandle_t __handle, cusolverDnParams_t __options, signed char __jobu,
    signed char __jobvt, int64_t __m, int64_t __n, cudaDataType __typeA, const void *__a,
    int64_t __lda, cudaDataType __typeS, const void *__s, cudaDataType __typeU, const void *__u,
    int64_t __ldu, cudaDataType __typeVt, const void *__vt, int64_t __ldvt, cudaDataType __type,
    size_t *__deviceBytes, size_t *__hostBytes);
cusolverStatus_t cusolverDnXgesvd(cusolverDnHandle_t __handle, cusolverDnParams_t __options,
                                  signed char __jobu, signed char __jobvt, int64_t __m, int64_t __n,
                                  cudaDataType __typeA, void *__a, int64_t __lda,
                                  cudaDataType __typeS, void *__s, cudaDataType __typeU, void *__u,
                                  int64_t __ldu, cudaDataType __typeVt, void *__vt, int64_t __ldvt,
                                  cudaDataType __type, void *__deviceWork, size_t __deviceBytes,
                                  void *__hostWork, size_t __hostBytes, int *__info);

cusolverStatus_t cusolverDnXsyevd_bufferSize(cusolverDnHandle_t __handle,
                                             cusolverDnParams_t __options, cusolverEigMode_t __jobz,
                                             cublasFillMode_t __uplo, int64_t __n,
                                             cudaDataType __typeA, const void *__a, int64_t __lda,
                                             cudaDataType __typeW, const void *__w,
                                             cudaDataType __type, size_t *__deviceBytes,
                                             size_t *__hostBytes);
cusolverStatus_t cusolverDnXsyevd(cusolverDnHandle_t __handle, cusolverDnParams_t __options,
                                  cusolverEigMode_t __jobz, cublasFillMode_t __uplo, int64_t __n,
                                  cudaDataType __typeA, void *__a, int64_t __lda,
                                  cudaDataType __typeW, void *__w, cudaDataType __type,
                                  void *__deviceWork, size_t __deviceBytes, void *__hostWork,
                                  size_t __hostBytes, int *__info);

cusolverStatus_t
cusolverDnXsyevBatched_bufferSize(cusolverDnHandle_t __handle, cusolverDnParams_t __options,
                                  cusolverEigMode_t __jobz, cublasFillMode_t __uplo, int64_t __n,
                                  cudaDataType __typeA, const void *__a, int64_t __lda,
                                  cudaDataType __typeW, const void *__w, cudaDataType __type,
                                  size_t *__deviceBytes, size_t *__hostBytes, int64_t __batches);
cusolverStatus_t cusolverDnXsyevBatched(cusolverDnHandle_t __handle, cusolverDnParams_t __options,
                                        cusolverEigMode_t __jobz, cublasFillMode_t __uplo,
                                        int64_t __n, cudaDataType __typeA, void *__a, int64_t __lda,
                                        cudaDataType __typeW, void *__w, cudaDataType __type,
                                        void *__deviceWork, size_t __deviceBytes, void *__hostWork,
                                        size_t __hostBytes, int *__info, int64_t __batches);

cusolverStatus_t
cusolverDnXsyevdx_bufferSize(cusolverDnHandle_t __handle, cusolverDnParams_t __options,
                             cusolverEigMode_t __jobz, cusolverEigRange_t __range,
                             cublasFillMode_t __uplo, int64_t __n, cudaDataType __typeA,
                             const void *__a, int64_t __lda, void *__vl, void *__vu, int64_t __il,
                             int64_t __iu, int64_t *__found, cudaDataType __typeW, const void *__w,
                             cudaDataType __type, size_t *__deviceBytes, size_t *__hostBytes);
cusolverStatus_t cusolverDnXsyevdx(cusolverDnHandle_t __handle, cusolverDnParams_t __options,
                                   cusolverEigMode_t __jobz, cusolverEigRange_t __range,
                                   cublasFillMode_t __uplo, int64_t __n, cudaDataType __typeA,
                                   void *__a, int64_t __lda, void *__vl, void *__vu, int64_t __il,
                                   int64_t __iu, int64_t *__found, cudaDataType __typeW, void *__w,
                                   cudaDataType __type, void *__deviceWork, size_t __deviceBytes,
                                   void *__hostWork, size_t __hostBytes, int *__info);
CUPORT_END_C
