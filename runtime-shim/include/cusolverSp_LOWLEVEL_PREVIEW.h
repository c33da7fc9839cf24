// The steps of cuSOLVER's direct solvers for sparse matrices, one by one.
#pragma once

#include "cusolverSp.h"

typedef struct csrluInfoHost *csrluInfoHost_t;
typedef struct csrcholInfoHost *csrcholInfoHost_t;
typedef struct csrcholInfo *csrcholInfo_t;
typedef struct csrqrInfoHost *csrqrInfoHost_t;
typedef struct csrqrInfo *csrqrInfo_t;

CUPORT_BEGIN_C
cusolverStatus_t cusolverSpCreateCsrluInfoHost(csrluInfoHost_t *__plan);
cusolverStatus_t cusolverSpDestroyCsrluInfoHost(csrluInfoHost_t __plan);
cusolverStatus_t cusolverSpXcsrluAnalysisHost(cusolverSpHandle_t __handle, int __n, int __entries,
                                              cusparseMatDescr_t __matrix, const int *__offsets,
                                              const int *__indices, csrluInfoHost_t __plan);
cusolverStatus_t cusolverSpCreateCsrcholInfoHost(csrcholInfoHost_t *__plan);
cusolverStatus_t cusolverSpDestroyCsrcholInfoHost(csrcholInfoHost_t __plan);
cusolverStatus_t cusolverSpXcsrcholAnalysisHost(cusolverSpHandle_t __handle, int __n, int __entries,
                                                cusparseMatDescr_t __matrix, const int *__offsets,
                                                const int *__indices, csrcholInfoHost_t __plan);
cusolverStatus_t cusolverSpCreateCsrcholInfo(csrcholInfo_t *__plan);
cusolverStatus_t cusolverSpDestroyCsrcholInfo(csrcholInfo_t __plan);
cusolverStatus_t cusolverSpXcsrcholAnalysis(cusolverSpHandle_t __handle, int __n, int __entries,
                                            cusparseMatDescr_t __matrix, const int *__offsets,
                                            const int *__indices, csrcholInfo_t __plan);
cusolverStatus_t cusolverSpCreateCsrqrInfoHost(csrqrInfoHost_t *__plan);
cusolverStatus_t cusolverSpDestroyCsrqrInfoHost(csrqrInfoHost_t __plan);
cusolverStatus_t cusolverSpXcsrqrAnalysisHost(cusolverSpHandle_t __handle, int __m, int __n,
                                              int __entries, cusparseMatDescr_t __matrix,
                                              const int *__offsets, const int *__indices,
                                              csrqrInfoHost_t __plan);
cusolverStatus_t cusolverSpCreateCsrqrInfo(csrqrInfo_t *__plan);
cusolverStatus_t cusolverSpDestroyCsrqrInfo(csrqrInfo_t __plan);
cusolverStatus_t cusolverSpXcsrqrAnalysis(cusolverSpHandle_t __handle, int __m, int __n,
                                          int __entries, cusparseMatDescr_t __matrix,
                                          const int *__offsets, const int *__indices,
                                          csrqrInfo_t __plan);
cusolverStatus_t cusolverSpXcsrluNnzHost(cusolverSpHandle_t __handle, int *__entriesL,
                                         int *__entriesU, csrluInfoHost_t __plan);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_SOLVER_DECLARE(Letter, Value, Real)                                                 \
  cusolverStatus_t cusolverSp##Letter##csrluBufferInfoHost(                                        \
      cusolverSpHandle_t __handle, int __n, int __entries, cusparseMatDescr_t __matrix,            \
      const Value *__values, const int *__offsets, const int *__indices, csrluInfoHost_t __plan,   \
      size_t *__ownBytes, size_t *__bufferBytes);                                                  \
  cusolverStatus_t cusolverSp##Letter##csrluFactorHost(                                            \
      cusolverSpHandle_t __handle, int __n, int __entries, cusparseMatDescr_t __matrix,            \
      const Value *__values, const int *__offsets, const int *__indices, csrluInfoHost_t __plan,   \
      Real __threshold, void *__buffer);                                                           \
  cusolverStatus_t cusolverSp##Letter##csrluZeroPivotHost(                                         \
      cusolverSpHandle_t __handle, csrluInfoHost_t __plan, Real __tolerance, int *__position);     \
  cusolverStatus_t cusolverSp##Letter##csrluSolveHost(cusolverSpHandle_t __handle, int __n,        \
                                                      const Value *__b, Value *__x,                \
                                                      csrluInfoHost_t __plan, void *__buffer);     \
  cusolverStatus_t cusolverSp##Letter##csrcholBufferInfoHost(                                      \
      cusolverSpHandle_t __handle, int __n, int __entries, cusparseMatDescr_t __matrix,            \
      const Value *__values, const int *__offsets, const int *__indices, csrcholInfoHost_t __plan, \
      size_t *__ownBytes, size_t *__bufferBytes);                                                  \
  cusolverStatus_t cusolverSp##Letter##csrcholFactorHost(                                          \
      cusolverSpHandle_t __handle, int __n, int __entries, cusparseMatDescr_t __matrix,            \
      const Value *__values, const int *__offsets, const int *__indices, csrcholInfoHost_t __plan, \
      void *__buffer);                                                                             \
  cusolverStatus_t cusolverSp##Letter##csrcholZeroPivotHost(                                       \
      cusolverSpHandle_t __handle, csrcholInfoHost_t __plan, Real __tolerance, int *__position);   \
  cusolverStatus_t cusolverSp##Letter##csrcholSolveHost(cusolverSpHandle_t __handle, int __n,      \
                                                        const Value *__b, Value *__x,              \
                                                        csrcholInfoHost_t __plan, void *__buffer); \
  cusolverStatus_t cusolverSp##Letter##csrcholBufferInfo(                                          \
      cusolverSpHandle_t __handle, int __n, int __entries, cusparseMatDescr_t __matrix,            \
      const Value *__values, const int *__offsets, const int *__indices, csrcholInfo_t __plan,     \
      size_t *__ownBytes, size_t *__bufferBytes);                                                  \
  cusolverStatus_t cusolverSp##Letter##csrcholFactor(                                              \
      cusolverSpHandle_t __handle, int __n, int __entries, cusparseMatDescr_t __matrix,            \
      const Value *__values, const int *__offsets, const int *__indices, csrcholInfo_t __plan,     \
      void *__buffer);                                                                             \
  cusolverStatus_t cusolverSp##Letter##csrcholZeroPivot(                                           \
      cusolverSpHandle_t __handle, csrcholInfo_t __plan, Real __tolerance, int *__position);       \
  cusolverStatus_t cusolverSp##Letter##csrcholSolve(cusolverSpHandle_t __handle, int __n,          \
                                                    const Value *__b, Value *__x,                  \
                                                    csrcholInfo_t __plan, void *__buffer);         \
  cusolverStatus_t cusolverSp##Letter##csrqrBufferInfoHost(                                        \
      cusolverSpHandle_t __handle, int __m, int __n, int __entries, cusparseMatDescr_t __matrix,   \
      const Value *__values, const int *__offsets, const int *__indices, csrqrInfoHost_t __plan,   \
      size_t *__ownBytes, size_t *__bufferBytes);                                                  \
  cusolverStatus_t cusolverSp##Letter##csrqrSetupHost(                                             \
      cusolverSpHandle_t __handle, int __m, int __n, int __entries, cusparseMatDescr_t __matrix,   \
      const Value *__values, const int *__offsets, const int *__indices, Value __shift,            \
      csrqrInfoHost_t __plan);                                                                     \
  cusolverStatus_t cusolverSp##Letter##csrqrFactorHost(                                            \
      cusolverSpHandle_t __handle, int __m, int __n, int __entries, Value *__b, Value *__x,        \
      csrqrInfoHost_t __plan, void *__buffer);                                                     \
  cusolverStatus_t cusolverSp##Letter##csrqrZeroPivotHost(                                         \
      cusolverSpHandle_t __handle, csrqrInfoHost_t __plan, Real __tolerance, int *__position);     \
  cusolverStatus_t cusolverSp##Letter##csrqrSolveHost(cusolverSpHandle_t __handle, int __m,        \
                                                      int __n, Value *__b, Value *__x,             \
                                                      csrqrInfoHost_t __plan, void *__buffer);     \
  cusolverStatus_t cusolverSp##Letter##csrqrBufferInfo(                                            \
      cusolverSpHandle_t __handle, int __m, int __n, int __entries, cusparseMatDescr_t __matrix,   \
      const Value *__values, const int *__offsets, const int *__indices, csrqrInfo_t __plan,       \
      size_t *__ownBytes, size_t *__bufferBytes);                                                  \
  cusolverStatus_t cusolverSp##Letter##csrqrSetup(                                                 \
      cusolverSpHandle_t __handle, int __m, int __n, int __entries, cusparseMatDescr_t __matrix,   \
      const Value *__values, const int *__offsets, const int *__indices, Value __shift,            \
      csrqrInfo_t __plan);                                                                         \
  cusolverStatus_t cusolverSp##Letter##csrqrFactor(cusolverSpHandle_t __handle, int __m, int __n,  \
                                                   int __entries, Value *__b, Value *__x,          \
                                                   csrqrInfo_t __plan, void *__buffer);            \
  cusolverStatus_t cusolverSp##Letter##csrqrZeroPivot(                                             \
      cusolverSpHandle_t __handle, csrqrInfo_t __plan, Real __tolerance, int *__position);         \
  cusolverStatus_t cusolverSp##Letter##csrqrSolve(cusolverSpHandle_t __handle, int __m, int __n,   \
                                                  Value *__b, Value *__x, csrqrInfo_t __plan,      \
                                                  void *__buffer);                                 \
  cusolverStatus_t cusolverSp##Letter##csrluExtractHost(                                           \
      cusolverSpHandle_t __handle, int *__rowOrder, int *__columnOrder, cusparseMatDescr_t __l,    \
      Value *__valuesL, int *__offsetsL, int *__indicesL, cusparseMatDescr_t __u,                  \
      Value *__valuesU, int *__offsetsU, int *__indicesU, csrluInfoHost_t __plan, void *__buffer);
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_SOLVER_DECLARE(S, float, float)
CUPORT_SOLVER_DECLARE(D, double, double)
CUPORT_SOLVER_DECLARE(C, cuComplex, float)
CUPORT_SOLVER_DECLARE(Z, cuDoubleComplex, double)
#undef CUPORT_SOLVER_DECLARE
CUPORT_END_C
