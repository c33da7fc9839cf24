// cuSOLVER's dense routines, as far as cuport supplies them. docs/cusolver.md has the limits.
#pragma once

#include "cublas_v2.h"
#include "cusolver_common.h"

#include <stdio.h>

typedef struct cusolverDnContext *cusolverDnHandle_t;
typedef struct cusolverDnParams *cusolverDnParams_t;
typedef struct syevjInfo *syevjInfo_t;
typedef struct gesvdjInfo *gesvdjInfo_t;

typedef CUPORT_ENUM(cusolverDnFunction_t){CUSOLVERDN_GETRF, CUSOLVERDN_POTRF} cusolverDnFunction_t;

CUPORT_BEGIN_C
cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *__handle);
cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t __handle);
cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t __handle, cudaStream_t __stream);
cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t __handle, cudaStream_t *__stream);
cusolverStatus_t cusolverDnSetDeterministicMode(cusolverDnHandle_t __handle,
                                                cusolverDeterministicMode_t __mode);
cusolverStatus_t cusolverDnGetDeterministicMode(cusolverDnHandle_t __handle,
                                                cusolverDeterministicMode_t *__mode);
cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t *__options);
cusolverStatus_t cusolverDnDestroyParams(cusolverDnParams_t __options);
cusolverStatus_t cusolverDnSetAdvOptions(cusolverDnParams_t __options,
                                         cusolverDnFunction_t __routine,
                                         cusolverAlgMode_t __algorithm);

cusolverStatus_t cusolverDnCreateSyevjInfo(syevjInfo_t *__jacobi);
cusolverStatus_t cusolverDnDestroySyevjInfo(syevjInfo_t __jacobi);
cusolverStatus_t cusolverDnXsyevjSetTolerance(syevjInfo_t __jacobi, double __tolerance);
cusolverStatus_t cusolverDnXsyevjSetMaxSweeps(syevjInfo_t __jacobi, int __sweeps);
cusolverStatus_t cusolverDnXsyevjSetSortEig(syevjInfo_t __jacobi, int __sorts);
cusolverStatus_t cusolverDnXsyevjGetResidual(cusolverDnHandle_t __handle, syevjInfo_t __jacobi,
                                             double *__residual);
cusolverStatus_t cusolverDnXsyevjGetSweeps(cusolverDnHandle_t __handle, syevjInfo_t __jacobi,
                                           int *__sweeps);

cusolverStatus_t cusolverDnCreateGesvdjInfo(gesvdjInfo_t *__jacobi);
cusolverStatus_t cusolverDnDestroyGesvdjInfo(gesvdjInfo_t __jacobi);
cusolverStatus_t cusolverDnXgesvdjSetTolerance(gesvdjInfo_t __jacobi, double __tolerance);
cusolverStatus_t cusolverDnXgesvdjSetMaxSweeps(gesvdjInfo_t __jacobi, int __sweeps);
cusolverStatus_t cusolverDnXgesvdjSetSortEig(gesvdjInfo_t __jacobi, int __sorts);
cusolverStatus_t cusolverDnXgesvdjGetResidual(cusolverDnHandle_t __handle, gesvdjInfo_t __jacobi,
                                              double *__residual);
cusolverStatus_t cusolverDnXgesvdjGetSweeps(cusolverDnHandle_t __handle, gesvdjInfo_t __jacobi,
                                            int *__sweeps);
CUPORT_END_C

#include "cuport/cusolver/dense.h"
#include "cuport/cusolver/dense_64.h"
