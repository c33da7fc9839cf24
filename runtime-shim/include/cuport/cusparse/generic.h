// cuSPARSE's generic routines, which take descriptors.
#pragma once

#include "types.h"

CUPORT_BEGIN_C
cusparseStatus_t cusparseGather(cusparseHandle_t __handle, cusparseConstDnVecDescr_t __y,
                                cusparseSpVecDescr_t __x);
cusparseStatus_t cusparseScatter(cusparseHandle_t __handle, cusparseConstSpVecDescr_t __x,
                                 cusparseDnVecDescr_t __y);
cusparseStatus_t cusparseAxpby(cusparseHandle_t __handle, const void *__alpha,
                               cusparseConstSpVecDescr_t __x, const void *__beta,
                               cusparseDnVecDescr_t __y);
cusparseStatus_t cusparseSpVV_bufferSize(cusparseHandle_t __handle, cusparseOperation_t __op,
                                         cusparseConstSpVecDescr_t __x,
                                         cusparseConstDnVecDescr_t __y, const void *__result,
                                         cudaDataType __type, size_t *__bytes);
cusparseStatus_t cusparseSpVV(cusparseHandle_t __handle, cusparseOperation_t __op,
                              cusparseConstSpVecDescr_t __x, cusparseConstDnVecDescr_t __y,
                              void *__result, cudaDataType __type, void *__buffer);

cusparseStatus_t cusparseSpMV_bufferSize(cusparseHandle_t __handle, cusparseOperation_t __op,
                                         const void *__alpha, cusparseConstSpMatDescr_t __a,
                                         cusparseConstDnVecDescr_t __x, const void *__beta,
                                         cusparseDnVecDescr_t __y, cudaDataType __type,
                                         cusparseSpMVAlg_t __algorithm, size_t *__bytes);
cusparseStatus_t cusparseSpMV_preprocess(cusparseHandle_t __handle, cusparseOperation_t __op,
                                         const void *__alpha, cusparseConstSpMatDescr_t __a,
                                         cusparseConstDnVecDescr_t __x, const void *__beta,
                                         cusparseDnVecDescr_t __y, cudaDataType __type,
                                         cusparseSpMVAlg_t __algorithm, void *__buffer);
cusparseStatus_t cusparseSpMV(cusparseHandle_t __handle, cusparseOperation_t __op,
                              const void *__alpha, cusparseConstSpMatDescr_t __a,
                              cusparseConstDnVecDescr_t __x, const void *__beta,
                              cusparseDnVecDescr_t __y, cudaDataType __type,
                              cusparseSpMVAlg_t __algorithm, void *__buffer);

cusparseStatus_t cusparseSpMM_bufferSize(cusparseHandle_t __handle, cusparseOperation_t __opA,
                                         cusparseOperation_t __opB, const void *__alpha,
                                         cusparseConstSpMatDescr_t __a,
                                         cusparseConstDnMatDescr_t __b, const void *__beta,
                                         cusparseDnMatDescr_t __c, cudaDataType __type,
                                         cusparseSpMMAlg_t __algorithm, size_t *__bytes);
cusparseStatus_t cusparseSpMM_preprocess(cusparseHandle_t __handle, cusparseOperation_t __opA,
                                         cusparseOperation_t __opB, const void *__alpha,
                                         cusparseConstSpMatDescr_t __a,
                                         cusparseConstDnMatDescr_t __b, const void *__beta,
                                         cusparseDnMatDescr_t __c, cudaDataType __type,
                                         cusparseSpMMAlg_t __algorithm, void *__buffer);
cusparseStatus_t cusparseSpMM(cusparseHandle_t __handle, cusparseOperation_t __opA,
                              cusparseOperation_t __opB, const void *__alpha,
                              cusparseConstSpMatDescr_t __a, cusparseConstDnMatDescr_t __b,
                              const void *__beta, cusparseDnMatDescr_t __c, cudaDataType __type,
                              cusparseSpMMAlg_t __algorithm, void *__buffer);

cusparseStatus_t cusparseSDDMM_bufferSize(cusparseHandle_t __handle, cusparseOperation_t __opA,
                                          cusparseOperation_t __opB, const void *__alpha,
                                          cusparseConstDnMatDescr_t __a,
                                          cusparseConstDnMatDescr_t __b, const void *__beta,
                                          cusparseSpMatDescr_t __c, cudaDataType __type,
                                          cusparseSDDMMAlg_t __algorithm, size_t *__bytes);
cusparseStatus_t cusparseSDDMM_preprocess(cusparseHandle_t __handle, cusparseOperation_t __opA,
                                          cusparseOperation_t __opB, const void *__alpha,
                                          cusparseConstDnMatDescr_t __a,
                                          cusparseConstDnMatDescr_t __b, const void *__beta,
                                          cusparseSpMatDescr_t __c, cudaDataType __type,
                                          cusparseSDDMMAlg_t __algorithm, void *__buffer);
cusparseStatus_t cusparseSDDMM(cusparseHandle_t __handle, cusparseOperation_t __opA,
                               cusparseOperation_t __opB, const void *__alpha,
                               cusparseConstDnMatDescr_t __a, cusparseConstDnMatDescr_t __b,
                               const void *__beta, cusparseSpMatDescr_t __c, cudaDataType __type,
                               cusparseSDDMMAlg_t __algorithm, void *__buffer);

cusparseStatus_t cusparseSpSV_createDescr(cusparseSpSVDescr_t *__plan);
cusparseStatus_t cusparseSpSV_destroyDescr(cusparseSpSVDescr_t __plan);
cusparseStatus_t cusparseSpSV_bufferSize(cusparseHandle_t __handle, cusparseOperation_t __op,
                                         const void *__alpha, cusparseConstSpMatDescr_t __a,
                                         cusparseConstDnVecDescr_t __x, cusparseDnVecDescr_t __y,
                                         cudaDataType __type, cusparseSpSVAlg_t __algorithm,
                                         cusparseSpSVDescr_t __plan, size_t *__bytes);
cusparseStatus_t cusparseSpSV_analysis(cusparseHandle_t __handle, cusparseOperation_t __op,
                                       const void *__alpha, cusparseConstSpMatDescr_t __a,
                                       cusparseConstDnVecDescr_t __x, cusparseDnVecDescr_t __y,
                                       cudaDataType __type, cusparseSpSVAlg_t __algorithm,
                                       cusparseSpSVDescr_t __plan, void *__buffer);
cusparseStatus_t cusparseSpSV_solve(cusparseHandle_t __handle, cusparseOperation_t __op,
                                    const void *__alpha, cusparseConstSpMatDescr_t __a,
                                    cusparseConstDnVecDescr_t __x, cusparseDnVecDescr_t __y,
                                    cudaDataType __type, cusparseSpSVAlg_t __algorithm,
                                    cusparseSpSVDescr_t __plan);
cusparseStatus_t cusparseSpSV_updateMatrix(cusparseHandle_t __handle, cusparseSpSVDescr_t __plan,
                                           void *__values, cusparseSpSVUpdate_t __part);

cusparseStatus_t cusparseSpSM_createDescr(cusparseSpSMDescr_t *__plan);
cusparseStatus_t cusparseSpSM_destroyDescr(cusparseSpSMDescr_t __plan);
cusparseStatus_t cusparseSpSM_bufferSize(cusparseHandle_t __handle, cusparseOperation_t __opA,
                                         cusparseOperation_t __opB, const void *__alpha,
                                         cusparseConstSpMatDescr_t __a,
                                         cusparseConstDnMatDescr_t __b, cusparseDnMatDescr_t __c,
                                         cudaDataType __type, cusparseSpSMAlg_t __algorithm,
                                         cusparseSpSMDescr_t __plan, size_t *__bytes);
cusparseStatus_t cusparseSpSM_analysis(cusparseHandle_t __handle, cusparseOperation_t __opA,
                                       cusparseOperation_t __opB, const void *__alpha,
                                       cusparseConstSpMatDescr_t __a, cusparseConstDnMatDescr_t __b,
                                       cusparseDnMatDescr_t __c, cudaDataType __type,
                                       cusparseSpSMAlg_t __algorithm, cusparseSpSMDescr_t __plan,
                                       void *__buffer);
cusparseStatus_t cusparseSpSM_solve(cusparseHandle_t __handle, cusparseOperation_t __opA,
                                    cusparseOperation_t __opB, const void *__alpha,
                                    cusparseConstSpMatDescr_t __a, cusparseConstDnMatDescr_t __b,
                                    cusparseDnMatDescr_t __c, cudaDataType __type,
                                    cusparseSpSMAlg_t __algorithm, cusparseSpSMDescr_t __plan);
cusparseStatus_t cusparseSpSM_updateMatrix(cusparseHandle_t __handle, cusparseSpSMDescr_t __plan,
                                           void *__values, cusparseSpSMUpdate_t __part);

cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t *__plan);
cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t __plan);
cusparseStatus_t cusparseSpGEMM_workEstimation(
    cusparseHandle_t __handle, cusparseOperation_t __opA, cusparseOperation_t __opB,
    const void *__alpha, cusparseConstSpMatDescr_t __a, cusparseConstSpMatDescr_t __b,
    const void *__beta, cusparseSpMatDescr_t __c, cudaDataType __type,
    cusparseSpGEMMAlg_t __algorithm, cusparseSpGEMMDescr_t __plan, size_t *__bytes, void *__buffer);
cusparseStatus_t cusparseSpGEMM_getNumProducts(cusparseSpGEMMDescr_t __plan, int64_t *__products);
cusparseStatus_t cusparseSpGEMM_estimateMemory(
    cusparseHandle_t __handle, cusparseOperation_t __opA, cusparseOperation_t __opB,
    const void *__alpha, cusparseConstSpMatDescr_t __a, cusparseConstSpMatDescr_t __b,
    const void *__beta, cusparseSpMatDescr_t __c, cudaDataType __type,
    cusparseSpGEMMAlg_t __algorithm, cusparseSpGEMMDescr_t __plan, float __fraction,
    size_t *__bytes, void *__buffer, size_t *__computeBytes);
cusparseStatus_t cusparseSpGEMM_compute(
    cusparseHandle_t __handle, cusparseOperation_t __opA, cusparseOperation_t __opB,
    const void *__alpha, cusparseConstSpMatDescr_t __a, cusparseConstSpMatDescr_t __b,
    const void *__beta, cusparseSpMatDescr_t __c, cudaDataType __type,
    cusparseSpGEMMAlg_t __algorithm, cusparseSpGEMMDescr_t __plan, size_t *__bytes, void *__buffer);
cusparseStatus_t cusparseSpGEMM_copy(cusparseHandle_t __handle, cusparseOperation_t __opA,
                                     cusparseOperation_t __opB, const void *__alpha,
                                     cusparseConstSpMatDescr_t __a, cusparseConstSpMatDescr_t __b,
                                     const void *__beta, cusparseSpMatDescr_t __c,
                                     cudaDataType __type, cusparseSpGEMMAlg_t __algorithm,
                                     cusparseSpGEMMDescr_t __plan);
cusparseStatus_t cusparseSpGEMMreuse_workEstimation(
    cusparseHandle_t __handle, cusparseOperation_t __opA, cusparseOperation_t __opB,
    cusparseConstSpMatDescr_t __a, cusparseConstSpMatDescr_t __b, cusparseSpMatDescr_t __c,
    cusparseSpGEMMAlg_t __algorithm, cusparseSpGEMMDescr_t __plan, size_t *__bytes, void *__buffer);
cusparseStatus_t cusparseSpGEMMreuse_nnz(cusparseHandle_t __handle, cusparseOperation_t __opA,
                                         cusparseOperation_t __opB, cusparseConstSpMatDescr_t __a,
                                         cusparseConstSpMatDescr_t __b, cusparseSpMatDescr_t __c,
                                         cusparseSpGEMMAlg_t __algorithm,
                                         cusparseSpGEMMDescr_t __plan, size_t *__bytes2,
                                         void *__buffer2, size_t *__bytes3, void *__buffer3,
                                         size_t *__bytes4, void *__buffer4);
cusparseStatus_t cusparseSpGEMMreuse_copy(cusparseHandle_t __handle, cusparseOperation_t __opA,
                                          cusparseOperation_t __opB, cusparseConstSpMatDescr_t __a,
                                          cusparseConstSpMatDescr_t __b, cusparseSpMatDescr_t __c,
                                          cusparseSpGEMMAlg_t __algorithm,
                                          cusparseSpGEMMDescr_t __plan, size_t *__bytes,
                                          void *__buffer);
cusparseStatus_t cusparseSpGEMMreuse_compute(cusparseHandle_t __handle, cusparseOperation_t __opA,
                                             cusparseOperation_t __opB, const void *__alpha,
                                             cusparseConstSpMatDescr_t __a,
                                             cusparseConstSpMatDescr_t __b, const void *__beta,
                                             cusparseSpMatDescr_t __c, cudaDataType __type,
                                             cusparseSpGEMMAlg_t __algorithm,
                                             cusparseSpGEMMDescr_t __plan);

cusparseStatus_t cusparseSparseToDense_bufferSize(cusparseHandle_t __handle,
                                                  cusparseConstSpMatDescr_t __from,
                                                  cusparseDnMatDescr_t __to,
                                                  cusparseSparseToDenseAlg_t __algorithm,
                                                  size_t *__bytes);
cusparseStatus_t cusparseSparseToDense(cusparseHandle_t __handle, cusparseConstSpMatDescr_t __from,
                                       cusparseDnMatDescr_t __to,
                                       cusparseSparseToDenseAlg_t __algorithm, void *__buffer);
cusparseStatus_t cusparseDenseToSparse_bufferSize(cusparseHandle_t __handle,
                                                  cusparseConstDnMatDescr_t __from,
                                                  cusparseSpMatDescr_t __to,
                                                  cusparseDenseToSparseAlg_t __algorithm,
                                                  size_t *__bytes);
cusparseStatus_t cusparseDenseToSparse_analysis(cusparseHandle_t __handle,
                                                cusparseConstDnMatDescr_t __from,
                                                cusparseSpMatDescr_t __to,
                                                cusparseDenseToSparseAlg_t __algorithm,
                                                void *__buffer);
cusparseStatus_t cusparseDenseToSparse_convert(cusparseHandle_t __handle,
                                               cusparseConstDnMatDescr_t __from,
                                               cusparseSpMatDescr_t __to,
                                               cusparseDenseToSparseAlg_t __algorithm,
                                               void *__buffer);
CUPORT_END_C
