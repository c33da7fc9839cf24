// cuSOLVER's direct solvers and orderings for sparse matrices. docs/cusolver.md has the limits.
#pragma once

#include "cublas_v2.h"
#include "cusolver_common.h"
#include "cusparse.h"

typedef struct cusolverSpContext *cusolverSpHandle_t;

CUPORT_BEGIN_C
cusolverStatus_t cusolverSpCreate(cusolverSpHandle_t *__handle);
cusolverStatus_t cusolverSpDestroy(cusolverSpHandle_t __handle);
cusolverStatus_t cusolverSpSetStream(cusolverSpHandle_t __handle, cudaStream_t __stream);
cusolverStatus_t cusolverSpGetStream(cusolverSpHandle_t __handle, cudaStream_t *__stream);

cusolverStatus_t cusolverSpXcsrissymHost(cusolverSpHandle_t __handle, int __n, int __entries,
                                         cusparseMatDescr_t __matrix, const int *__starts,
                                         const int *__ends, const int *__indices,
                                         int *__isSymmetric);
cusolverStatus_t cusolverSpXcsrsymrcmHost(cusolverSpHandle_t __handle, int __n, int __entries,
                                          cusparseMatDescr_t __matrix, const int *__offsets,
                                          const int *__indices, int *__order);
cusolverStatus_t cusolverSpXcsrsymamdHost(cusolverSpHandle_t __handle, int __n, int __entries,
                                          cusparseMatDescr_t __matrix, const int *__offsets,
                                          const int *__indices, int *__order);
cusolverStatus_t cusolverSpXcsrsymmdqHost(cusolverSpHandle_t __handle, int __n, int __entries,
                                          cusparseMatDescr_t __matrix, const int *__offsets,
                                          const int *__indices, int *__order);
cusolverStatus_t cusolverSpXcsrmetisndHost(cusolverSpHandle_t __handle, int __n, int __entries,
                                           cusparseMatDescr_t __matrix, const int *__offsets,
                                           const int *__indices, const int64_t *__options,
                                           int *__order);
cusolverStatus_t cusolverSpXcsrperm_bufferSizeHost(cusolverSpHandle_t __handle, int __m, int __n,
                                                   int __entries, cusparseMatDescr_t __matrix,
                                                   const int *__offsets, const int *__indices,
                                                   const int *__rowOrder, const int *__columnOrder,
                                                   size_t *__bytes);
cusolverStatus_t cusolverSpXcsrpermHost(cusolverSpHandle_t __handle, int __m, int __n,
                                        int __entries, cusparseMatDescr_t __matrix, int *__offsets,
                                        int *__indices, const int *__rowOrder,
                                        const int *__columnOrder, int *__map, void *__buffer);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_SOLVER_DECLARE(Letter, Value, Real)                                                 \
  cusolverStatus_t cusolverSp##Letter##csrlsvluHost(                                               \
      cusolverSpHandle_t __handle, int __n, int __entries, cusparseMatDescr_t __matrix,            \
      const Value *__values, const int *__offsets, const int *__indices, const Value *__b,         \
      Real __tolerance, int __reorder, Value *__x, int *__singularity);                            \
  cusolverStatus_t cusolverSp##Letter##csrlsvchol(                                                 \
      cusolverSpHandle_t __handle, int __n, int __entries, cusparseMatDescr_t __matrix,            \
      const Value *__values, const int *__offsets, const int *__indices, const Value *__b,         \
      Real __tolerance, int __reorder, Value *__x, int *__singularity);                            \
  cusolverStatus_t cusolverSp##Letter##csrlsvcholHost(                                             \
      cusolverSpHandle_t __handle, int __n, int __entries, cusparseMatDescr_t __matrix,            \
      const Value *__values, const int *__offsets, const int *__indices, const Value *__b,         \
      Real __tolerance, int __reorder, Value *__x, int *__singularity);                            \
  cusolverStatus_t cusolverSp##Letter##csrlsvqr(                                                   \
      cusolverSpHandle_t __handle, int __n, int __entries, cusparseMatDescr_t __matrix,            \
      const Value *__values, const int *__offsets, const int *__indices, const Value *__b,         \
      Real __tolerance, int __reorder, Value *__x, int *__singularity);                            \
  cusolverStatus_t cusolverSp##Letter##csrlsvqrHost(                                               \
      cusolverSpHandle_t __handle, int __n, int __entries, cusparseMatDescr_t __matrix,            \
      const Value *__values, const int *__offsets, const int *__indices, const Value *__b,         \
      Real __tolerance, int __reorder, Value *__x, int *__singularity);
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_SOLVER_DECLARE(S, float, float)
CUPORT_SOLVER_DECLARE(D, double, double)
CUPORT_SOLVER_DECLARE(C, cuComplex, float)
CUPORT_SOLVER_DECLARE(Z, cuDoubleComplex, double)
#undef CUPORT_SOLVER_DECLARE
CUPORT_END_C
