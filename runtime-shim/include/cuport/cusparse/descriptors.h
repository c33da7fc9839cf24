// cuSPARSE's handle, and the descriptors of its vectors and matrices.
#pragma once

#include "types.h"

CUPORT_BEGIN_C
const char *cusparseGetErrorName(cusparseStatus_t __status);
const char *cusparseGetErrorString(cusparseStatus_t __status);
cusparseStatus_t cusparseCreate(cusparseHandle_t *__handle);
cusparseStatus_t cusparseDestroy(cusparseHandle_t __handle);
cusparseStatus_t cusparseGetVersion(cusparseHandle_t __handle, int *__version);
cusparseStatus_t cusparseGetProperty(libraryPropertyType __part, int *__value);
cusparseStatus_t cusparseSetStream(cusparseHandle_t __handle, cudaStream_t __stream);
cusparseStatus_t cusparseGetStream(cusparseHandle_t __handle, cudaStream_t *__stream);
cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t __handle, cusparsePointerMode_t __mode);
cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t __handle, cusparsePointerMode_t *__mode);

cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t *__matrix);
cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t __matrix);
cusparseStatus_t cusparseSetMatType(cusparseMatDescr_t __matrix, cusparseMatrixType_t __value);
cusparseMatrixType_t cusparseGetMatType(cusparseMatDescr_t __matrix);
cusparseStatus_t cusparseSetMatFillMode(cusparseMatDescr_t __matrix, cusparseFillMode_t __value);
cusparseFillMode_t cusparseGetMatFillMode(cusparseMatDescr_t __matrix);
cusparseStatus_t cusparseSetMatDiagType(cusparseMatDescr_t __matrix, cusparseDiagType_t __value);
cusparseDiagType_t cusparseGetMatDiagType(cusparseMatDescr_t __matrix);
cusparseStatus_t cusparseSetMatIndexBase(cusparseMatDescr_t __matrix, cusparseIndexBase_t __value);
cusparseIndexBase_t cusparseGetMatIndexBase(cusparseMatDescr_t __matrix);

cusparseStatus_t cusparseCreateDnVec(cusparseDnVecDescr_t *__vec, int64_t __size, void *__values,
                                     cudaDataType __type);
cusparseStatus_t cusparseCreateConstDnVec(cusparseConstDnVecDescr_t *__vec, int64_t __size,
                                          const void *__values, cudaDataType __type);
cusparseStatus_t cusparseDnVecGet(cusparseDnVecDescr_t __vec, int64_t *__size, void **__values,
                                  cudaDataType *__type);
cusparseStatus_t cusparseConstDnVecGet(cusparseConstDnVecDescr_t __vec, int64_t *__size,
                                       const void **__values, cudaDataType *__type);
cusparseStatus_t cusparseDnVecGetValues(cusparseDnVecDescr_t __vec, void **__values);
cusparseStatus_t cusparseConstDnVecGetValues(cusparseConstDnVecDescr_t __vec,
                                             const void **__values);
cusparseStatus_t cusparseDnVecSetValues(cusparseDnVecDescr_t __vec, void *__values);
cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t __vec);

cusparseStatus_t cusparseCreateSpVec(cusparseSpVecDescr_t *__vec, int64_t __size, int64_t __entries,
                                     void *__indices, void *__values,
                                     cusparseIndexType_t __indexType, cusparseIndexBase_t __base,
                                     cudaDataType __type);
cusparseStatus_t cusparseCreateConstSpVec(cusparseConstSpVecDescr_t *__vec, int64_t __size,
                                          int64_t __entries, const void *__indices,
                                          const void *__values, cusparseIndexType_t __indexType,
                                          cusparseIndexBase_t __base, cudaDataType __type);
cusparseStatus_t cusparseSpVecGet(cusparseSpVecDescr_t __vec, int64_t *__size, int64_t *__entries,
                                  void **__indices, void **__values,
                                  cusparseIndexType_t *__indexType, cusparseIndexBase_t *__base,
                                  cudaDataType *__type);
cusparseStatus_t cusparseConstSpVecGet(cusparseConstSpVecDescr_t __vec, int64_t *__size,
                                       int64_t *__entries, const void **__indices,
                                       const void **__values, cusparseIndexType_t *__indexType,
                                       cusparseIndexBase_t *__base, cudaDataType *__type);
cusparseStatus_t cusparseSpVecGetValues(cusparseSpVecDescr_t __vec, void **__values);
cusparseStatus_t cusparseConstSpVecGetValues(cusparseConstSpVecDescr_t __vec,
                                             const void **__values);
cusparseStatus_t cusparseSpVecSetValues(cusparseSpVecDescr_t __vec, void *__values);
cusparseStatus_t cusparseDestroySpVec(cusparseConstSpVecDescr_t __vec);
cusparseStatus_t cusparseSpVecGetIndexBase(cusparseConstSpVecDescr_t __vec,
                                           cusparseIndexBase_t *__base);

cusparseStatus_t cusparseCreateDnMat(cusparseDnMatDescr_t *__matrix, int64_t __rows,
                                     int64_t __columns, int64_t __leading, void *__values,
                                     cudaDataType __type, cusparseOrder_t __order);
cusparseStatus_t cusparseCreateConstDnMat(cusparseConstDnMatDescr_t *__matrix, int64_t __rows,
                                          int64_t __columns, int64_t __leading,
                                          const void *__values, cudaDataType __type,
                                          cusparseOrder_t __order);
cusparseStatus_t cusparseDnMatGet(cusparseDnMatDescr_t __matrix, int64_t *__rows,
                                  int64_t *__columns, int64_t *__leading, void **__values,
                                  cudaDataType *__type, cusparseOrder_t *__order);
cusparseStatus_t cusparseConstDnMatGet(cusparseConstDnMatDescr_t __matrix, int64_t *__rows,
                                       int64_t *__columns, int64_t *__leading,
                                       const void **__values, cudaDataType *__type,
                                       cusparseOrder_t *__order);
cusparseStatus_t cusparseDnMatGetValues(cusparseDnMatDescr_t __matrix, void **__values);
cusparseStatus_t cusparseConstDnMatGetValues(cusparseConstDnMatDescr_t __matrix,
                                             const void **__values);
cusparseStatus_t cusparseDnMatSetValues(cusparseDnMatDescr_t __matrix, void *__values);
cusparseStatus_t cusparseDestroyDnMat(cusparseConstDnMatDescr_t __matrix);
cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t __matrix, int __count,
                                              int64_t __stride);
cusparseStatus_t cusparseDnMatGetStridedBatch(cusparseConstDnMatDescr_t __matrix, int *__count,
                                              int64_t *__stride);

cusparseStatus_t cusparseCreateCsr(cusparseSpMatDescr_t *__matrix, int64_t __rows,
                                   int64_t __columns, int64_t __entries, void *__offsets,
                                   void *__indices, void *__values,
                                   cusparseIndexType_t __offsetType,
                                   cusparseIndexType_t __indexType, cusparseIndexBase_t __base,
                                   cudaDataType __type);
cusparseStatus_t cusparseCreateConstCsr(cusparseConstSpMatDescr_t *__matrix, int64_t __rows,
                                        int64_t __columns, int64_t __entries, const void *__offsets,
                                        const void *__indices, const void *__values,
                                        cusparseIndexType_t __offsetType,
                                        cusparseIndexType_t __indexType, cusparseIndexBase_t __base,
                                        cudaDataType __type);
cusparseStatus_t cusparseCsrGet(cusparseSpMatDescr_t __matrix, int64_t *__rows, int64_t *__columns,
                                int64_t *__entries, void **__offsets, void **__indices,
                                void **__values, cusparseIndexType_t *__offsetType,
                                cusparseIndexType_t *__indexType, cusparseIndexBase_t *__base,
                                cudaDataType *__type);
cusparseStatus_t cusparseConstCsrGet(cusparseConstSpMatDescr_t __matrix, int64_t *__rows,
                                     int64_t *__columns, int64_t *__entries, const void **__offsets,
                                     const void **__indices, const void **__values,
                                     cusparseIndexType_t *__offsetType,
                                     cusparseIndexType_t *__indexType, cusparseIndexBase_t *__base,
                                     cudaDataType *__type);
cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t __matrix, void *__offsets,
                                        void *__indices, void *__values);
cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t __matrix, int __count,
                                            int64_t __offsetStride, int64_t __entryStride);

cusparseStatus_t cusparseCreateCsc(cusparseSpMatDescr_t *__matrix, int64_t __rows,
                                   int64_t __columns, int64_t __entries, void *__offsets,
                                   void *__indices, void *__values,
                                   cusparseIndexType_t __offsetType,
                                   cusparseIndexType_t __indexType, cusparseIndexBase_t __base,
                                   cudaDataType __type);
cusparseStatus_t cusparseCreateConstCsc(cusparseConstSpMatDescr_t *__matrix, int64_t __rows,
                                        int64_t __columns, int64_t __entries, const void *__offsets,
                                        const void *__indices, const void *__values,
                                        cusparseIndexType_t __offsetType,
                                        cusparseIndexType_t __indexType, cusparseIndexBase_t __base,
                                        cudaDataType __type);
cusparseStatus_t cusparseCscGet(cusparseSpMatDescr_t __matrix, int64_t *__rows, int64_t *__columns,
                                int64_t *__entries, void **__offsets, void **__indices,
                                void **__values, cusparseIndexType_t *__offsetType,
                                cusparseIndexType_t *__indexType, cusparseIndexBase_t *__base,
                                cudaDataType *__type);
cusparseStatus_t cusparseConstCscGet(cusparseConstSpMatDescr_t __matrix, int64_t *__rows,
                                     int64_t *__columns, int64_t *__entries, const void **__offsets,
                                     const void **__indices, const void **__values,
                                     cusparseIndexType_t *__offsetType,
                                     cusparseIndexType_t *__indexType, cusparseIndexBase_t *__base,
                                     cudaDataType *__type);
cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t __matrix, void *__offsets,
                                        void *__indices, void *__values);

cusparseStatus_t cusparseCreateCoo(cusparseSpMatDescr_t *__matrix, int64_t __rows,
                                   int64_t __columns, int64_t __entries, void *__rowIndices,
                                   void *__columnIndices, void *__values,
                                   cusparseIndexType_t __indexType, cusparseIndexBase_t __base,
                                   cudaDataType __type);
cusparseStatus_t cusparseCreateConstCoo(cusparseConstSpMatDescr_t *__matrix, int64_t __rows,
                                        int64_t __columns, int64_t __entries,
                                        const void *__rowIndices, const void *__columnIndices,
                                        const void *__values, cusparseIndexType_t __indexType,
                                        cusparseIndexBase_t __base, cudaDataType __type);
cusparseStatus_t cusparseCooGet(cusparseSpMatDescr_t __matrix, int64_t *__rows, int64_t *__columns,
                                int64_t *__entries, void **__rowIndices, void **__columnIndices,
                                void **__values, cusparseIndexType_t *__indexType,
                                cusparseIndexBase_t *__base, cudaDataType *__type);
cusparseStatus_t cusparseConstCooGet(cusparseConstSpMatDescr_t __matrix, int64_t *__rows,
                                     int64_t *__columns, int64_t *__entries,
                                     const void **__rowIndices, const void **__columnIndices,
                                     const void **__values, cusparseIndexType_t *__indexType,
                                     cusparseIndexBase_t *__base, cudaDataType *__type);
cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t __matrix, void *__rowIndices,
                                        void *__columnIndices, void *__values);
cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t __matrix, int __count,
                                            int64_t __stride);

cusparseStatus_t cusparseSpMatGetValues(cusparseSpMatDescr_t __matrix, void **__values);
cusparseStatus_t cusparseConstSpMatGetValues(cusparseConstSpMatDescr_t __matrix,
                                             const void **__values);
cusparseStatus_t cusparseSpMatSetValues(cusparseSpMatDescr_t __matrix, void *__values);
cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t __matrix);
cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t __matrix, int64_t *__rows,
                                      int64_t *__columns, int64_t *__entries);
cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t __matrix,
                                        cusparseFormat_t *__format);
cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t __matrix,
                                           cusparseIndexBase_t *__base);
cusparseStatus_t cusparseSpMatGetStridedBatch(cusparseConstSpMatDescr_t __matrix, int *__count);
cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t __matrix,
                                           cusparseSpMatAttribute_t __which, void *__value,
                                           size_t __bytes);
cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t __matrix,
                                           cusparseSpMatAttribute_t __which, void *__value,
                                           size_t __bytes);
CUPORT_END_C
