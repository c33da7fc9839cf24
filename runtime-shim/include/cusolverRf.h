// cuSOLVER's LU for a series of sparse matrices with one pattern. docs/cusolver.md has the limits.
#pragma once

#include "cusolver_common.h"

typedef struct cusolverRfCommon *cusolverRfHandle_t;

typedef CUPORT_ENUM(cusolverRfResetValuesFastMode_t){
    CUSOLVERRF_RESET_VALUES_FAST_MODE_OFF,
    CUSOLVERRF_RESET_VALUES_FAST_MODE_ON} cusolverRfResetValuesFastMode_t;
typedef CUPORT_ENUM(cusolverRfMatrixFormat_t){
    CUSOLVERRF_MATRIX_FORMAT_CSR, CUSOLVERRF_MATRIX_FORMAT_CSC} cusolverRfMatrixFormat_t;
typedef CUPORT_ENUM(cusolverRfUnitDiagonal_t){
    CUSOLVERRF_UNIT_DIAGONAL_STORED_L, CUSOLVERRF_UNIT_DIAGONAL_STORED_U,
    CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_L,
    CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_U} cusolverRfUnitDiagonal_t;
typedef CUPORT_ENUM(cusolverRfFactorization_t){
    CUSOLVERRF_FACTORIZATION_ALG0, CUSOLVERRF_FACTORIZATION_ALG1,
    CUSOLVERRF_FACTORIZATION_ALG2} cusolverRfFactorization_t;
typedef CUPORT_ENUM(cusolverRfTriangularSolve_t){
    CUSOLVERRF_TRIANGULAR_SOLVE_ALG1 = 1, CUSOLVERRF_TRIANGULAR_SOLVE_ALG2,
    CUSOLVERRF_TRIANGULAR_SOLVE_ALG3} cusolverRfTriangularSolve_t;
typedef CUPORT_ENUM(cusolverRfNumericBoostReport_t){
    CUSOLVERRF_NUMERIC_BOOST_NOT_USED,
    CUSOLVERRF_NUMERIC_BOOST_USED} cusolverRfNumericBoostReport_t;

CUPORT_BEGIN_C
cusolverStatus_t cusolverRfCreate(cusolverRfHandle_t *__handle);
cusolverStatus_t cusolverRfDestroy(cusolverRfHandle_t __handle);
cusolverStatus_t cusolverRfSetMatrixFormat(cusolverRfHandle_t __handle,
                                           cusolverRfMatrixFormat_t __format,
                                           cusolverRfUnitDiagonal_t __diagonal);
cusolverStatus_t cusolverRfSetNumericProperties(cusolverRfHandle_t __handle, double __zero,
                                                double __boost);
cusolverStatus_t cusolverRfGetNumericBoostReport(cusolverRfHandle_t __handle,
                                                 cusolverRfNumericBoostReport_t *__report);
cusolverStatus_t cusolverRfSetAlgs(cusolverRfHandle_t __handle,
                                   cusolverRfFactorization_t __factoring,
                                   cusolverRfTriangularSolve_t __solving);
cusolverStatus_t cusolverRfSetResetValuesFastMode(cusolverRfHandle_t __handle,
                                                  cusolverRfResetValuesFastMode_t __mode);

cusolverStatus_t cusolverRfSetupHost(int __n, int __entriesA, int *__offsetsA, int *__indicesA,
                                     double *__valuesA, int __entriesL, int *__offsetsL,
                                     int *__indicesL, double *__valuesL, int __entriesU,
                                     int *__offsetsU, int *__indicesU, double *__valuesU,
                                     int *__rowOrder, int *__columnOrder,
                                     cusolverRfHandle_t __handle);
cusolverStatus_t cusolverRfSetupDevice(int __n, int __entriesA, int *__offsetsA, int *__indicesA,
                                       double *__valuesA, int __entriesL, int *__offsetsL,
                                       int *__indicesL, double *__valuesL, int __entriesU,
                                       int *__offsetsU, int *__indicesU, double *__valuesU,
                                       int *__rowOrder, int *__columnOrder,
                                       cusolverRfHandle_t __handle);
cusolverStatus_t cusolverRfResetValues(int __n, int __entries, int *__offsets, int *__indices,
                                       double *__values, int *__rowOrder, int *__columnOrder,
                                       cusolverRfHandle_t __handle);
cusolverStatus_t cusolverRfAnalyze(cusolverRfHandle_t __handle);
cusolverStatus_t cusolverRfRefactor(cusolverRfHandle_t __handle);
cusolverStatus_t cusolverRfSolve(cusolverRfHandle_t __handle, int *__rowOrder, int *__columnOrder,
                                 int __nrhs, double *__work, int __ldwork, double *__x, int __ldx);
CUPORT_END_C
