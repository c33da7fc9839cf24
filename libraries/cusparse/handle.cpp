// The handle, the descriptor of the routines that take plain arrays, and shared checks.
#include "descriptors.h"
#include "device_array.h"

#include <iterator>

using namespace cuport::sparse;

namespace cuport::sparse {

bool isFloating(cudaDataType type) {
  return type == CUDA_R_32F || type == CUDA_R_64F || type == CUDA_C_32F || type == CUDA_C_64F;
}

bool canCompute(cudaDataType input, cudaDataType output, cudaDataType type) {
  if (input == CUDA_R_8I)
    return output == type && (type == CUDA_R_32I || type == CUDA_R_32F);
  if (input == CUDA_R_16F || input == CUDA_R_16BF)
    return type == CUDA_R_32F && (output == input || output == type);
  return isFloating(type) && input == type && output == type;
}

Factor factorAt(cusparseHandle_t handle, const void *pointer, cudaDataType type) {
  require(pointer);
  if (handle->pointerMode == CUSPARSE_POINTER_MODE_DEVICE)
    return {0, 0, pointer};
  const auto *floats = static_cast<const float *>(pointer);
  const auto *doubles = static_cast<const double *>(pointer);
  if (type == CUDA_R_32I)
    return {double(*static_cast<const int *>(pointer))};
  if (type == CUDA_R_32F || type == CUDA_C_32F)
    return {floats[0], type == CUDA_C_32F ? floats[1] : 0};
  return {doubles[0], type == CUDA_C_64F ? doubles[1] : 0};
}

Scaling scalingOf(cusparseHandle_t handle, const void *alpha, const void *beta, cudaDataType type) {
  return {factorAt(handle, alpha, type), factorAt(handle, beta, type), type};
}

Sparse applied(cusparseOperation_t operation, const Sparse *matrix) {
  Sparse result = given(matrix);
  if (upTo(operation, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE) != CUSPARSE_OPERATION_NON_TRANSPOSE)
    result.isTransposed = !result.isTransposed;
  result.values.isConjugated = operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
  return result;
}

Dense applied(cusparseOperation_t operation, const Dense *matrix) {
  Dense result = given(matrix);
  if (upTo(operation, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE) != CUSPARSE_OPERATION_NON_TRANSPOSE)
    result = transposed(result);
  result.values.isConjugated = operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
  return result;
}

void requireArrays(const Sparse &matrix) {
  require(matrix.entries == 0 || (matrix.rowData.at && matrix.columnOf.at && matrix.values.at));
}

Sparse csrOf(int rows, int columns, int entries, const int *offsets, const int *indices,
             cusparseIndexBase_t base) {
  require(rows >= 0 && columns >= 0 && entries >= 0 && (entries == 0 || (offsets && indices)));
  upTo(base, CUSPARSE_INDEX_BASE_ONE);
  return {rows, columns, entries, narrow(offsets, base), narrow(indices, base), {}};
}

cusparseIndexBase_t baseOf(const cusparseMatDescr *descriptor) {
  require(given(descriptor).type == CUSPARSE_MATRIX_TYPE_GENERAL,
          CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
  return descriptor->base;
}

void deliver(cusparseHandle_t handle, void *to, const void *from, size_t bytes) {
  bool waits = handle->pointerMode == CUSPARSE_POINTER_MODE_HOST;
  if (waits)
    requireNoCapture(handle->stream);
  copy(handle->stream, to, from, bytes);
  if (waits)
    check(cudaStreamSynchronize(handle->stream));
}

} // namespace cuport::sparse

namespace {

struct StatusText {
  const char *name, *meaning;
};

StatusText textOf(cusparseStatus_t status) {
  static const StatusText texts[] = {
      {"CUSPARSE_STATUS_SUCCESS", "success"},
      {"CUSPARSE_STATUS_NOT_INITIALIZED", "initialization error"},
      {"CUSPARSE_STATUS_ALLOC_FAILED", "out of memory"},
      {"CUSPARSE_STATUS_INVALID_VALUE", "invalid value"},
      {"CUSPARSE_STATUS_ARCH_MISMATCH", "architecture mismatch"},
      {"CUSPARSE_STATUS_MAPPING_ERROR", "texture memory mapping error"},
      {"CUSPARSE_STATUS_EXECUTION_FAILED", "kernel launch failure"},
      {"CUSPARSE_STATUS_INTERNAL_ERROR", "internal error"},
      {"CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED", "matrix type not supported"},
      {"CUSPARSE_STATUS_ZERO_PIVOT", "zero pivot"},
      {"CUSPARSE_STATUS_NOT_SUPPORTED", "operation not supported"},
      {"CUSPARSE_STATUS_INSUFFICIENT_RESOURCES", "insufficient resources"}};
  if (unsigned(status) < std::size(texts))
    return texts[status];
  return {"unrecognized error code", "unrecognized error code"};
}

} // namespace

const char *cusparseGetErrorName(cusparseStatus_t status) { return textOf(status).name; }
const char *cusparseGetErrorString(cusparseStatus_t status) { return textOf(status).meaning; }

cusparseStatus_t cusparseCreate(cusparseHandle_t *handle) { return createHandle(handle); }

cusparseStatus_t cusparseDestroy(cusparseHandle_t handle) { return destroy(handle); }

cusparseStatus_t cusparseGetVersion(cusparseHandle_t handle, int *version) {
  return routine(handle, [&](cudaStream_t) { given(version) = CUSPARSE_VERSION; });
}

cusparseStatus_t cusparseGetProperty(libraryPropertyType part, int *value) {
  const int parts[] = {CUSPARSE_VER_MAJOR, CUSPARSE_VER_MINOR, CUSPARSE_VER_PATCH};
  return guarded([&] { given(value) = parts[upTo<int>(part, PATCH_LEVEL)]; });
}

cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream) {
  return routine(handle, [&](cudaStream_t) { handle->stream = stream; });
}

cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t *stream) {
  return routine(handle, [&](cudaStream_t own) { given(stream) = own; });
}

cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode) {
  return routine(handle, [&](cudaStream_t) {
    handle->pointerMode = upTo(mode, CUSPARSE_POINTER_MODE_DEVICE);
  });
}

cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t *mode) {
  return routine(handle, [&](cudaStream_t) { given(mode) = handle->pointerMode; });
}

cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t *matrix) { return create(matrix); }
cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t matrix) { return destroy(matrix); }

#define CUPORT_SPARSE_SETTING(Name, member, last)                                                  \
  cusparseStatus_t cusparseSetMat##Name(cusparseMatDescr_t matrix, decltype(last) value) {         \
    return guarded([&] { given(matrix).member = upTo(value, last); });                             \
  }                                                                                                \
  decltype(last) cusparseGetMat##Name(cusparseMatDescr_t matrix) {                                 \
    return (matrix ? *matrix : cusparseMatDescr()).member;                                         \
  }

CUPORT_SPARSE_SETTING(Type, type, CUSPARSE_MATRIX_TYPE_TRIANGULAR)
CUPORT_SPARSE_SETTING(FillMode, fill, CUSPARSE_FILL_MODE_UPPER)
CUPORT_SPARSE_SETTING(DiagType, diagonal, CUSPARSE_DIAG_TYPE_UNIT)
CUPORT_SPARSE_SETTING(IndexBase, base, CUSPARSE_INDEX_BASE_ONE)
