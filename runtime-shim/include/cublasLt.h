// cuBLASLt: products that are described by objects. docs/cublas.md says what is here.
#pragma once

#include <cublas_api.h>

#include <stddef.h>
#include <stdio.h>

typedef struct cublasLtContext *cublasLtHandle_t;

/// Descriptors hold no memory of their own, so a program may keep one anywhere and `Init` it.
#define CUPORT_BLAS_OPAQUE(words)                                                                  \
  struct {                                                                                         \
    uint64_t data[words];                                                                          \
  }
typedef CUPORT_BLAS_OPAQUE(8) cublasLtMatrixLayoutOpaque_t, *cublasLtMatrixLayout_t;
typedef CUPORT_BLAS_OPAQUE(32) cublasLtMatmulDescOpaque_t, *cublasLtMatmulDesc_t;
typedef CUPORT_BLAS_OPAQUE(8) cublasLtMatmulPreferenceOpaque_t, *cublasLtMatmulPreference_t;
typedef CUPORT_BLAS_OPAQUE(8) cublasLtMatrixTransformDescOpaque_t, *cublasLtMatrixTransformDesc_t;
typedef CUPORT_BLAS_OPAQUE(8) cublasLtMatmulAlgo_t;

typedef struct {
  cublasLtMatmulAlgo_t algo;
  size_t workspaceSize;
  cublasStatus_t state;
  float wavesCount;
  int reserved[4];
} cublasLtMatmulHeuristicResult_t;

typedef enum {
  CUBLASLT_ORDER_COL,
  CUBLASLT_ORDER_ROW,
  CUBLASLT_ORDER_COL32,
  CUBLASLT_ORDER_COL4_4R2_8C,
  CUBLASLT_ORDER_COL32_2R_4R4
} cublasLtOrder_t;

typedef enum {
  CUBLASLT_POINTER_MODE_HOST,
  CUBLASLT_POINTER_MODE_DEVICE,
  CUBLASLT_POINTER_MODE_DEVICE_VECTOR,
  CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO,
  CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST
} cublasLtPointerMode_t;

typedef enum {
  CUBLASLT_EPILOGUE_DEFAULT = 1,
  CUBLASLT_EPILOGUE_RELU = 2,
  CUBLASLT_EPILOGUE_BIAS = 4,
  CUBLASLT_EPILOGUE_RELU_BIAS = 6,
  CUBLASLT_EPILOGUE_GELU = 32,
  CUBLASLT_EPILOGUE_GELU_BIAS = 36,
  CUBLASLT_EPILOGUE_RELU_AUX = 130,
  CUBLASLT_EPILOGUE_RELU_AUX_BIAS = 134,
  CUBLASLT_EPILOGUE_DRELU = 136,
  CUBLASLT_EPILOGUE_DRELU_BGRAD = 152,
  CUBLASLT_EPILOGUE_GELU_AUX = 160,
  CUBLASLT_EPILOGUE_GELU_AUX_BIAS = 164,
  CUBLASLT_EPILOGUE_DGELU = 192,
  CUBLASLT_EPILOGUE_DGELU_BGRAD = 208,
  CUBLASLT_EPILOGUE_BGRADA = 256,
  CUBLASLT_EPILOGUE_BGRADB = 512
} cublasLtEpilogue_t;

typedef enum {
  CUBLASLT_REDUCTION_SCHEME_NONE = 0,
  CUBLASLT_REDUCTION_SCHEME_INPLACE = 1,
  CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE = 2,
  CUBLASLT_REDUCTION_SCHEME_OUTPUT_TYPE = 4,
  CUBLASLT_REDUCTION_SCHEME_MASK = 7
} cublasLtReductionScheme_t;

typedef enum {
  CUBLASLT_SEARCH_BEST_FIT,
  CUBLASLT_SEARCH_LIMITED_BY_ALGO_ID
} cublasLtMatmulSearch_t;

typedef enum {
  CUBLASLT_MATRIX_LAYOUT_TYPE,
  CUBLASLT_MATRIX_LAYOUT_ORDER,
  CUBLASLT_MATRIX_LAYOUT_ROWS,
  CUBLASLT_MATRIX_LAYOUT_COLS,
  CUBLASLT_MATRIX_LAYOUT_LD,
  CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
  CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,
  CUBLASLT_MATRIX_LAYOUT_PLANE_OFFSET
} cublasLtMatrixLayoutAttribute_t;

typedef enum {
  CUBLASLT_MATMUL_DESC_COMPUTE_TYPE,
  CUBLASLT_MATMUL_DESC_SCALE_TYPE,
  CUBLASLT_MATMUL_DESC_POINTER_MODE,
  CUBLASLT_MATMUL_DESC_TRANSA,
  CUBLASLT_MATMUL_DESC_TRANSB,
  CUBLASLT_MATMUL_DESC_TRANSC,
  CUBLASLT_MATMUL_DESC_FILL_MODE,
  CUBLASLT_MATMUL_DESC_EPILOGUE,
  CUBLASLT_MATMUL_DESC_BIAS_POINTER,
  CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE = 10,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE,
  CUBLASLT_MATMUL_DESC_ALPHA_VECTOR_BATCH_STRIDE,
  CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET,
  CUBLASLT_MATMUL_DESC_A_SCALE_POINTER = 17,
  CUBLASLT_MATMUL_DESC_B_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_C_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_D_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_AMAX_D_POINTER,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE,
  CUBLASLT_MATMUL_DESC_FAST_ACCUM = 25,
  CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE
} cublasLtMatmulDescAttributes_t;

typedef enum {
  CUBLASLT_MATMUL_PREF_SEARCH_MODE,
  CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
  CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK = 3,
  CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES = 5,
  CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES,
  CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES,
  CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES,
  CUBLASLT_MATMUL_PREF_MAX_WAVES_COUNT,
  CUBLASLT_MATMUL_PREF_IMPL_MASK = 12
} cublasLtMatmulPreferenceAttributes_t;

typedef enum {
  CUBLASLT_MATRIX_TRANSFORM_DESC_SCALE_TYPE,
  CUBLASLT_MATRIX_TRANSFORM_DESC_POINTER_MODE,
  CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA,
  CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSB
} cublasLtMatrixTransformDescAttributes_t;

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasLtCreate(cublasLtHandle_t *__handle);
cublasStatus_t cublasLtDestroy(cublasLtHandle_t __handle);
size_t cublasLtGetVersion(void);
size_t cublasLtGetCudartVersion(void);
cublasStatus_t cublasLtGetProperty(libraryPropertyType __type, int *__value);
const char *cublasLtGetStatusName(cublasStatus_t __status);
const char *cublasLtGetStatusString(cublasStatus_t __status);

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *__layout, cudaDataType __type,
                                          uint64_t __rows, uint64_t __columns, int64_t __leading);
cublasStatus_t cublasLtMatrixLayoutInit(cublasLtMatrixLayout_t __layout, cudaDataType __type,
                                        uint64_t __rows, uint64_t __columns, int64_t __leading);
cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *__product,
                                        cublasComputeType_t __compute, cudaDataType __scaleType);
cublasStatus_t cublasLtMatmulDescInit(cublasLtMatmulDesc_t __product, cublasComputeType_t __compute,
                                      cudaDataType __scaleType);
cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *__preference);
cublasStatus_t cublasLtMatmulPreferenceInit(cublasLtMatmulPreference_t __preference);
cublasStatus_t cublasLtMatrixTransformDescCreate(cublasLtMatrixTransformDesc_t *__transform,
                                                 cudaDataType __scaleType);
cublasStatus_t cublasLtMatrixTransformDescInit(cublasLtMatrixTransformDesc_t __transform,
                                               cudaDataType __scaleType);

#define CUPORT_BLAS_DESCRIPTOR(name, Attribute)                                                    \
  cublasStatus_t name##Destroy(name##_t __object);                                                 \
  cublasStatus_t name##SetAttribute(name##_t __object, Attribute __which, const void *__value,     \
                                    size_t __size);                                                \
  cublasStatus_t name##GetAttribute(name##_t __object, Attribute __which, void *__value,           \
                                    size_t __size, size_t *__written);
CUPORT_BLAS_DESCRIPTOR(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t)
CUPORT_BLAS_DESCRIPTOR(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t)
CUPORT_BLAS_DESCRIPTOR(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t)
CUPORT_BLAS_DESCRIPTOR(cublasLtMatrixTransformDesc, cublasLtMatrixTransformDescAttributes_t)

cublasStatus_t
cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t __handle, cublasLtMatmulDesc_t __product,
                               cublasLtMatrixLayout_t __a, cublasLtMatrixLayout_t __b,
                               cublasLtMatrixLayout_t __c, cublasLtMatrixLayout_t __d,
                               cublasLtMatmulPreference_t __preference, int __wanted,
                               cublasLtMatmulHeuristicResult_t *__results, int *__found);
cublasStatus_t cublasLtMatmulAlgoCheck(cublasLtHandle_t __handle, cublasLtMatmulDesc_t __product,
                                       cublasLtMatrixLayout_t __a, cublasLtMatrixLayout_t __b,
                                       cublasLtMatrixLayout_t __c, cublasLtMatrixLayout_t __d,
                                       const cublasLtMatmulAlgo_t *__algorithm,
                                       cublasLtMatmulHeuristicResult_t *__result);
cublasStatus_t cublasLtMatmul(cublasLtHandle_t __handle, cublasLtMatmulDesc_t __product,
                              const void *__alpha, const void *__a,
                              cublasLtMatrixLayout_t __aLayout, const void *__b,
                              cublasLtMatrixLayout_t __bLayout, const void *__beta, const void *__c,
                              cublasLtMatrixLayout_t __cLayout, void *__d,
                              cublasLtMatrixLayout_t __dLayout,
                              const cublasLtMatmulAlgo_t *__algorithm, void *__workspace,
                              size_t __workspaceBytes, cudaStream_t __stream);
cublasStatus_t cublasLtMatrixTransform(cublasLtHandle_t __handle,
                                       cublasLtMatrixTransformDesc_t __transform,
                                       const void *__alpha, const void *__a,
                                       cublasLtMatrixLayout_t __aLayout, const void *__beta,
                                       const void *__b, cublasLtMatrixLayout_t __bLayout, void *__c,
                                       cublasLtMatrixLayout_t __cLayout, cudaStream_t __stream);

#ifdef __cplusplus
}
#endif
