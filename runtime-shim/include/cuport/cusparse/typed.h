// cuSPARSE's routines that take plain arrays, with 32-bit indices.
#pragma once

#include "types.h"

CUPORT_BEGIN_C
cusparseStatus_t cusparseXcoo2csr(cusparseHandle_t __handle, const int *__rowIndices, int __entries,
                                  int __rows, int *__offsets, cusparseIndexBase_t __base);
cusparseStatus_t cusparseXcsr2coo(cusparseHandle_t __handle, const int *__offsets, int __entries,
                                  int __rows, int *__rowIndices, cusparseIndexBase_t __base);
cusparseStatus_t cusparseCsr2cscEx2_bufferSize(
    cusparseHandle_t __handle, int __rows, int __columns, int __entries, const void *__values,
    const int *__offsets, const int *__indices, void *__newValues, int *__newOffsets,
    int *__newIndices, cudaDataType __type, cusparseAction_t __action, cusparseIndexBase_t __base,
    cusparseCsr2CscAlg_t __algorithm, size_t *__bytes);
cusparseStatus_t cusparseCsr2cscEx2(cusparseHandle_t __handle, int __rows, int __columns,
                                    int __entries, const void *__values, const int *__offsets,
                                    const int *__indices, void *__newValues, int *__newOffsets,
                                    int *__newIndices, cudaDataType __type,
                                    cusparseAction_t __action, cusparseIndexBase_t __base,
                                    cusparseCsr2CscAlg_t __algorithm, void *__buffer);

cusparseStatus_t cusparseCreateIdentityPermutation(cusparseHandle_t __handle, int __size,
                                                   int *__permutation);
cusparseStatus_t cusparseXcoosort_bufferSizeExt(cusparseHandle_t __handle, int __rows,
                                                int __columns, int __entries,
                                                const int *__rowIndices, const int *__columnIndices,
                                                size_t *__bytes);
cusparseStatus_t cusparseXcoosortByRow(cusparseHandle_t __handle, int __rows, int __columns,
                                       int __entries, int *__rowIndices, int *__columnIndices,
                                       int *__permutation, void *__buffer);
cusparseStatus_t cusparseXcoosortByColumn(cusparseHandle_t __handle, int __rows, int __columns,
                                          int __entries, int *__rowIndices, int *__columnIndices,
                                          int *__permutation, void *__buffer);
cusparseStatus_t cusparseXcsrsort_bufferSizeExt(cusparseHandle_t __handle, int __rows,
                                                int __columns, int __entries, const int *__offsets,
                                                const int *__indices, size_t *__bytes);
cusparseStatus_t cusparseXcsrsort(cusparseHandle_t __handle, int __rows, int __columns,
                                  int __entries, cusparseMatDescr_t __matrix, const int *__offsets,
                                  int *__indices, int *__permutation, void *__buffer);
cusparseStatus_t cusparseXcscsort_bufferSizeExt(cusparseHandle_t __handle, int __rows,
                                                int __columns, int __entries, const int *__offsets,
                                                const int *__indices, size_t *__bytes);
cusparseStatus_t cusparseXcscsort(cusparseHandle_t __handle, int __rows, int __columns,
                                  int __entries, cusparseMatDescr_t __matrix, const int *__offsets,
                                  int *__indices, int *__permutation, void *__buffer);

cusparseStatus_t cusparseXcsrgeam2Nnz(cusparseHandle_t __handle, int __rows, int __columns,
                                      cusparseMatDescr_t __a, int __entriesA, const int *__offsetsA,
                                      const int *__indicesA, cusparseMatDescr_t __b, int __entriesB,
                                      const int *__offsetsB, const int *__indicesB,
                                      cusparseMatDescr_t __c, int *__offsetsC, int *__entriesC,
                                      void *__buffer);

cusparseStatus_t cusparseCreateCsrilu02Info(csrilu02Info_t *__plan);
cusparseStatus_t cusparseDestroyCsrilu02Info(csrilu02Info_t __plan);
cusparseStatus_t cusparseXcsrilu02_zeroPivot(cusparseHandle_t __handle, csrilu02Info_t __plan,
                                             int *__position);
cusparseStatus_t cusparseCreateCsric02Info(csric02Info_t *__plan);
cusparseStatus_t cusparseDestroyCsric02Info(csric02Info_t __plan);
cusparseStatus_t cusparseXcsric02_zeroPivot(cusparseHandle_t __handle, csric02Info_t __plan,
                                            int *__position);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_SPARSE_TYPED(Letter, Value)                                                         \
  cusparseStatus_t cusparse##Letter##nnz(                                                          \
      cusparseHandle_t __handle, cusparseDirection_t __direction, int __rows, int __columns,       \
      cusparseMatDescr_t __matrix, const Value *__values, int __leading, int *__counts,            \
      int *__total);                                                                               \
  cusparseStatus_t cusparse##Letter##csrgeam2_bufferSizeExt(                                       \
      cusparseHandle_t __handle, int __rows, int __columns, const Value *__alpha,                  \
      cusparseMatDescr_t __a, int __entriesA, const Value *__valuesA, const int *__offsetsA,       \
      const int *__indicesA, const Value *__beta, cusparseMatDescr_t __b, int __entriesB,          \
      const Value *__valuesB, const int *__offsetsB, const int *__indicesB,                        \
      cusparseMatDescr_t __c, const Value *__valuesC, const int *__offsetsC,                       \
      const int *__indicesC, size_t *__bytes);                                                     \
  cusparseStatus_t cusparse##Letter##csrgeam2(                                                     \
      cusparseHandle_t __handle, int __rows, int __columns, const Value *__alpha,                  \
      cusparseMatDescr_t __a, int __entriesA, const Value *__valuesA, const int *__offsetsA,       \
      const int *__indicesA, const Value *__beta, cusparseMatDescr_t __b, int __entriesB,          \
      const Value *__valuesB, const int *__offsetsB, const int *__indicesB,                        \
      cusparseMatDescr_t __c, Value *__valuesC, int *__offsetsC, int *__indicesC, void *__buffer); \
  cusparseStatus_t cusparse##Letter##csrilu02_numericBoost(cusparseHandle_t __handle,              \
                                                           csrilu02Info_t __plan, int __enable,    \
                                                           double *__tolerance, Value *__boost);   \
  cusparseStatus_t cusparse##Letter##csrilu02_bufferSize(                                          \
      cusparseHandle_t __handle, int __size, int __entries, cusparseMatDescr_t __matrix,           \
      Value *__values, const int *__offsets, const int *__indices, csrilu02Info_t __plan,          \
      int *__bytes);                                                                               \
  cusparseStatus_t cusparse##Letter##csrilu02_analysis(                                            \
      cusparseHandle_t __handle, int __size, int __entries, cusparseMatDescr_t __matrix,           \
      const Value *__values, const int *__offsets, const int *__indices, csrilu02Info_t __plan,    \
      cusparseSolvePolicy_t __policy, void *__buffer);                                             \
  cusparseStatus_t cusparse##Letter##csrilu02(                                                     \
      cusparseHandle_t __handle, int __size, int __entries, cusparseMatDescr_t __matrix,           \
      Value *__values, const int *__offsets, const int *__indices, csrilu02Info_t __plan,          \
      cusparseSolvePolicy_t __policy, void *__buffer);                                             \
  cusparseStatus_t cusparse##Letter##csric02_bufferSize(                                           \
      cusparseHandle_t __handle, int __size, int __entries, cusparseMatDescr_t __matrix,           \
      Value *__values, const int *__offsets, const int *__indices, csric02Info_t __plan,           \
      int *__bytes);                                                                               \
  cusparseStatus_t cusparse##Letter##csric02_analysis(                                             \
      cusparseHandle_t __handle, int __size, int __entries, cusparseMatDescr_t __matrix,           \
      const Value *__values, const int *__offsets, const int *__indices, csric02Info_t __plan,     \
      cusparseSolvePolicy_t __policy, void *__buffer);                                             \
  cusparseStatus_t cusparse##Letter##csric02(                                                      \
      cusparseHandle_t __handle, int __size, int __entries, cusparseMatDescr_t __matrix,           \
      Value *__values, const int *__offsets, const int *__indices, csric02Info_t __plan,           \
      cusparseSolvePolicy_t __policy, void *__buffer);
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_SPARSE_TYPED(S, float)
CUPORT_SPARSE_TYPED(D, double)
CUPORT_SPARSE_TYPED(C, cuComplex)
CUPORT_SPARSE_TYPED(Z, cuDoubleComplex)
#undef CUPORT_SPARSE_TYPED
CUPORT_END_C
