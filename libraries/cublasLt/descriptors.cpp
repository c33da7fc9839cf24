// cuBLASLt's handle and descriptors.
#include "descriptors.h"

#include "libraries/cublas/handle.h"

#include <algorithm>

using namespace cuport::blas;

namespace {

struct Field {
  int attribute;
  size_t offset, size;
};

#define FIELD(attribute, member) {attribute, offsetof(Settings, member), sizeof(Settings::member)}

Field find(int attribute, std::initializer_list<Field> fields) {
  const Field *found = std::find_if(fields.begin(), fields.end(), [&](const Field &field) {
    return field.attribute == attribute;
  });
  require(found != fields.end());
  return *found;
}

Field fieldOf(cublasLtMatrixLayoutAttribute_t attribute) {
  using Settings = LayoutSettings;
  return find(attribute,
              {FIELD(CUBLASLT_MATRIX_LAYOUT_TYPE, type), FIELD(CUBLASLT_MATRIX_LAYOUT_ORDER, order),
               FIELD(CUBLASLT_MATRIX_LAYOUT_ROWS, rows),
               FIELD(CUBLASLT_MATRIX_LAYOUT_COLS, columns),
               FIELD(CUBLASLT_MATRIX_LAYOUT_LD, leading),
               FIELD(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, batches),
               FIELD(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, batchStep),
               FIELD(CUBLASLT_MATRIX_LAYOUT_PLANE_OFFSET, planeOffset)});
}

// NOLINTBEGIN(bugprone-sizeof-expression): some attributes are pointers.
Field fieldOf(cublasLtMatmulDescAttributes_t attribute) {
  using Settings = MatmulSettings;
  return find(attribute, {FIELD(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, compute),
                          FIELD(CUBLASLT_MATMUL_DESC_SCALE_TYPE, scaleType),
                          FIELD(CUBLASLT_MATMUL_DESC_POINTER_MODE, pointerMode),
                          FIELD(CUBLASLT_MATMUL_DESC_TRANSA, transa),
                          FIELD(CUBLASLT_MATMUL_DESC_TRANSB, transb),
                          FIELD(CUBLASLT_MATMUL_DESC_TRANSC, transc),
                          FIELD(CUBLASLT_MATMUL_DESC_FILL_MODE, fill),
                          FIELD(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue),
                          FIELD(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias),
                          FIELD(CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE, biasBatchStep),
                          FIELD(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, auxiliary),
                          FIELD(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, auxiliaryLeading),
                          FIELD(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE, auxiliaryBatchStep),
                          FIELD(CUBLASLT_MATMUL_DESC_ALPHA_VECTOR_BATCH_STRIDE, alphaBatchStep),
                          FIELD(CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET, multiprocessorTarget),
                          FIELD(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, scaleA),
                          FIELD(CUBLASLT_MATMUL_DESC_B_SCALE_POINTER, scaleB),
                          FIELD(CUBLASLT_MATMUL_DESC_C_SCALE_POINTER, scaleC),
                          FIELD(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER, scaleD),
                          FIELD(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER, largest),
                          FIELD(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE, auxiliaryType),
                          FIELD(CUBLASLT_MATMUL_DESC_FAST_ACCUM, fastSums),
                          FIELD(CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, biasType)});
}
// NOLINTEND(bugprone-sizeof-expression)

Field fieldOf(cublasLtMatmulPreferenceAttributes_t attribute) {
  using Settings = PreferenceSettings;
  return find(attribute, {FIELD(CUBLASLT_MATMUL_PREF_SEARCH_MODE, searchMode),
                          FIELD(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, workspaceBytes),
                          FIELD(CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK, reductions),
                          FIELD(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, alignmentA),
                          FIELD(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, alignmentB),
                          FIELD(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, alignmentC),
                          FIELD(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, alignmentD),
                          FIELD(CUBLASLT_MATMUL_PREF_MAX_WAVES_COUNT, waves),
                          FIELD(CUBLASLT_MATMUL_PREF_IMPL_MASK, implementations)});
}

Field fieldOf(cublasLtMatrixTransformDescAttributes_t attribute) {
  using Settings = TransformSettings;
  return find(attribute, {FIELD(CUBLASLT_MATRIX_TRANSFORM_DESC_SCALE_TYPE, scaleType),
                          FIELD(CUBLASLT_MATRIX_TRANSFORM_DESC_POINTER_MODE, pointerMode),
                          FIELD(CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA, transa),
                          FIELD(CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSB, transb)});
}

template <class Opaque, class Settings>
cublasStatus_t initialize(Opaque *object, const Settings &settings) {
  if (!object)
    return CUBLAS_STATUS_INVALID_VALUE;
  std::memcpy(object, &settings, sizeof settings);
  return CUBLAS_STATUS_SUCCESS;
}

template <class Opaque, class... Arguments>
cublasStatus_t create(Opaque **object, cublasStatus_t (*init)(Opaque *, Arguments...),
                      Arguments... arguments) {
  return statusOf([&] {
    require(object);
    init(*object = new Opaque{}, arguments...);
  });
}

} // namespace

#define DEFINE(name, Attribute)                                                                    \
  cublasStatus_t name##Destroy(name##_t object) {                                                  \
    delete object;                                                                                 \
    return CUBLAS_STATUS_SUCCESS;                                                                  \
  }                                                                                                \
  cublasStatus_t name##SetAttribute(name##_t object, Attribute which, const void *value,           \
                                    size_t size) {                                                 \
    return statusOf([&] {                                                                          \
      Field field = fieldOf(which);                                                                \
      require(object && value && size == field.size);                                              \
      std::memcpy(reinterpret_cast<char *>(object) + field.offset, value, size);                   \
    });                                                                                            \
  }                                                                                                \
  cublasStatus_t name##GetAttribute(name##_t object, Attribute which, void *value, size_t size,    \
                                    size_t *written) {                                             \
    return statusOf([&] {                                                                          \
      Field field = fieldOf(which);                                                                \
      require(object && (size == 0 ? written != nullptr : value && size == field.size));           \
      if (size > 0)                                                                                \
        std::memcpy(value, reinterpret_cast<char *>(object) + field.offset, size);                 \
      if (written)                                                                                 \
        *written = field.size;                                                                     \
    });                                                                                            \
  }
DEFINE(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t)
DEFINE(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t)
DEFINE(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t)
DEFINE(cublasLtMatrixTransformDesc, cublasLtMatrixTransformDescAttributes_t)

cublasStatus_t cublasLtMatrixLayoutInit(cublasLtMatrixLayout_t layout, cudaDataType type,
                                        uint64_t rows, uint64_t columns, int64_t leading) {
  return initialize(layout, LayoutSettings{rows, columns, leading, 0, 0, type});
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *layout, cudaDataType type,
                                          uint64_t rows, uint64_t columns, int64_t leading) {
  return create(layout, cublasLtMatrixLayoutInit, type, rows, columns, leading);
}

cublasStatus_t cublasLtMatmulDescInit(cublasLtMatmulDesc_t product, cublasComputeType_t compute,
                                      cudaDataType scaleType) {
  return initialize(product, MatmulSettings{compute, scaleType});
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *product, cublasComputeType_t compute,
                                        cudaDataType scaleType) {
  return create(product, cublasLtMatmulDescInit, compute, scaleType);
}

cublasStatus_t cublasLtMatmulPreferenceInit(cublasLtMatmulPreference_t preference) {
  return initialize(preference, PreferenceSettings{});
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *preference) {
  return create(preference, cublasLtMatmulPreferenceInit);
}

cublasStatus_t cublasLtMatrixTransformDescInit(cublasLtMatrixTransformDesc_t transform,
                                               cudaDataType scaleType) {
  return initialize(transform, TransformSettings{scaleType});
}

cublasStatus_t cublasLtMatrixTransformDescCreate(cublasLtMatrixTransformDesc_t *transform,
                                                 cudaDataType scaleType) {
  return create(transform, cublasLtMatrixTransformDescInit, scaleType);
}

cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle) {
  return statusOf([&] {
    require(handle);
    *handle = reinterpret_cast<cublasLtHandle_t>(new cublasContext);
  });
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
  return cublasDestroy_v2(reinterpret_cast<cublasHandle_t>(handle));
}

size_t cublasLtGetVersion() { return CUBLAS_VERSION; }
size_t cublasLtGetCudartVersion() { return cublasGetCudartVersion(); }
cublasStatus_t cublasLtGetProperty(libraryPropertyType type, int *value) {
  return cublasGetProperty(type, value);
}
const char *cublasLtGetStatusName(cublasStatus_t status) { return cublasGetStatusName(status); }
const char *cublasLtGetStatusString(cublasStatus_t status) { return cublasGetStatusString(status); }
