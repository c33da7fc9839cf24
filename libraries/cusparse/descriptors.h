// What cuSPARSE's handles stand for, and the checks of arguments that its routines share.
#pragma once

#include "operands.h"
#include "status.h"

struct cusparseContext {
  cudaStream_t stream = nullptr;
  cusparsePointerMode_t pointerMode = CUSPARSE_POINTER_MODE_HOST;
};

struct cusparseMatDescr {
  cusparseMatrixType_t type = CUSPARSE_MATRIX_TYPE_GENERAL;
  cusparseFillMode_t fill = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
  cusparseIndexBase_t base = CUSPARSE_INDEX_BASE_ZERO;
};

struct cusparseDnVecDescr : cuport::sparse::Dense {};

struct cusparseDnMatDescr : cuport::sparse::Dense {
  cusparseOrder_t order = CUSPARSE_ORDER_COL;
};

/// A matrix of one row.
struct cusparseSpVecDescr : cuport::sparse::Sparse {};

struct cusparseSpMatDescr : cuport::sparse::Sparse {
  cusparseFillMode_t fill = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
  /// The buffer in which `cusparseSpMV_preprocess` left this pattern's tiles.
  mutable const void *tiles = nullptr;
};

namespace cuport::sparse {

/// What a routine that allocates for itself asks of its caller. It is not 0, since `cudaMalloc`
/// would then give a null buffer, which some routines take as the question for its size.
constexpr size_t tokenBufferBytes = 16;

/// Runs `body` with the handle's stream.
template <class Body> cusparseStatus_t routine(cusparseHandle_t handle, Body body) {
  return guarded([&] { body(given(handle).stream); });
}

/// The same for a routine that takes plain arrays, which has another status for a null handle.
template <class Body> cusparseStatus_t plainRoutine(cusparseHandle_t handle, Body body) {
  return handle ? routine(handle, body) : CUSPARSE_STATUS_NOT_INITIALIZED;
}

template <class T> inline constexpr cudaDataType typeOf = CUDA_R_32F;
template <> inline constexpr cudaDataType typeOf<double> = CUDA_R_64F;
template <> inline constexpr cudaDataType typeOf<cuComplex> = CUDA_C_32F;
template <> inline constexpr cudaDataType typeOf<cuDoubleComplex> = CUDA_C_64F;

template <class T> Values valuesOf(const T *at) { return {const_cast<T *>(at), typeOf<T>}; }

/// Expands a macro for each of the four types of the routines with a letter in their name.
#define CUPORT_SPARSE_TYPES(DEFINE)                                                                \
  DEFINE(S, float) DEFINE(D, double) DEFINE(C, cuComplex) DEFINE(Z, cuDoubleComplex)

/// Whether `type` is one of those four.
bool isFloating(cudaDataType type);

/// Whether operands of type `input` may give a result of type `output` by arithmetic in `type`.
bool canCompute(cudaDataType input, cudaDataType output, cudaDataType type);

Factor factorAt(cusparseHandle_t handle, const void *pointer, cudaDataType type);
Scaling scalingOf(cusparseHandle_t handle, const void *alpha, const void *beta, cudaDataType type);

Sparse applied(cusparseOperation_t operation, const Sparse *matrix);
Dense applied(cusparseOperation_t operation, const Dense *matrix);

/// Require the arrays that the sizes call for. A descriptor may lack them until it is used.
void requireArrays(const Sparse &matrix);
inline void requireValues(const Dense &matrix) {
  require(matrix.values.at || matrix.rows == 0 || matrix.columns == 0);
}

/// Requires that the indices of `matrix` can count that many entries.
inline void requireRoom(const Sparse &matrix, Index entries) {
  require(matrix.rowData.isWide || entries < INT32_MAX, CUSPARSE_STATUS_INSUFFICIENT_RESOURCES);
}

/// A CSR matrix from the arguments of a routine that takes plain arrays.
Sparse csrOf(int rows, int columns, int entries, const int *offsets, const int *indices,
             cusparseIndexBase_t base);

/// The base of a descriptor, which must be that of a general matrix.
cusparseIndexBase_t baseOf(const cusparseMatDescr *descriptor);

/// Copies a result from the device to the caller, and waits if the pointer mode is the host's.
/// The first bytes of an `Index` are its value as an `int`.
void deliver(cusparseHandle_t handle, void *to, const void *from, size_t bytes);

} // namespace cuport::sparse
