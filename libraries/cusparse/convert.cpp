// Conversions between formats, and sorts.
#include "descriptors.h"
#include "rearrange.h"

using namespace cuport::sparse;

namespace {

cusparseStatus_t tokenSize(cusparseHandle_t handle, size_t *bytes, int rows, int columns,
                           int entries) {
  return plainRoutine(handle, [&](cudaStream_t) {
    require(rows >= 0 && columns >= 0 && entries >= 0);
    given(bytes) = tokenBufferBytes;
  });
}

/// The dense matrix, turned so that its rows are those that the sparse one stores.
Dense matching(const Dense *dense, const Sparse *sparse, int algorithm) {
  require(given(dense).rows == given(sparse).height() && dense->columns == sparse->width() &&
          algorithm == 0);
  requireSupport(dense->values.type == sparse->values.type);
  return sparse->isTransposed ? transposed(*dense) : *dense;
}

void clear(cudaStream_t stream, const cusparseDnMatDescr &matrix) {
  Dense lines = matrix.order == CUSPARSE_ORDER_ROW ? Dense(matrix) : transposed(matrix);
  size_t bytes = bytesOf(lines.values.type);
  if (lines.rows > 0 && lines.columns > 0)
    check(cudaMemset2DAsync(lines.values.at, lines.rowStride * bytes, 0, lines.columns * bytes,
                            lines.rows, stream));
}

void sortInPlace(cudaStream_t stream, const Sparse &a, const Sparse &to, int *permutation) {
  if (a.entries == 0)
    return;
  Temporary<Index> origins(stream, a.entries);
  sortEntries(stream, a, to, origins);
  if (!permutation)
    return;
  Temporary<int> permuted(stream, a.entries);
  gather(stream, permuted, {permutation, CUDA_R_32I}, wide(origins), a.entries);
  copy(stream, permutation, permuted, a.entries * sizeof(int));
}

cusparseStatus_t sortCoo(cusparseHandle_t handle, int rows, int columns, int entries, int *first,
                         int *second, int *permutation) {
  return plainRoutine(handle, [&](cudaStream_t stream) {
    Sparse a = csrOf(rows, columns, entries, first, second, CUSPARSE_INDEX_BASE_ZERO);
    // The base is not told, so there is room for any index.
    a.columns = Index(INT32_MAX) + 1;
    a.isCompressed = false;
    sortInPlace(stream, a, a, permutation);
  });
}

cusparseStatus_t countNonzeros(cusparseHandle_t handle, cusparseDirection_t direction,
                               const Dense &a, const cusparseMatDescr *descriptor, int *counts,
                               int *total) {
  return plainRoutine(handle, [&](cudaStream_t stream) {
    baseOf(descriptor);
    bool byRows = upTo(direction, CUSPARSE_DIRECTION_COLUMN) == CUSPARSE_DIRECTION_ROW;
    require(a.rows >= 0 && a.columns >= 0 && a.columnStride >= a.rows && total);
    require(a.rows == 0 || a.columns == 0 || (a.values.at && counts));
    Nonzeros nonzeros(stream, byRows ? a : transposed(a));
    if (counts)
      nonzeros.writeCounts(narrow(counts));
    deliver(handle, total, nonzeros.total(), sizeof(int));
  });
}

} // namespace

cusparseStatus_t cusparseSparseToDense_bufferSize(cusparseHandle_t handle,
                                                  cusparseConstSpMatDescr_t from,
                                                  cusparseDnMatDescr_t to,
                                                  cusparseSparseToDenseAlg_t algorithm,
                                                  size_t *bytes) {
  return routine(handle, [&](cudaStream_t) {
    matching(to, from, algorithm);
    given(bytes) = tokenBufferBytes;
  });
}

cusparseStatus_t cusparseSparseToDense(cusparseHandle_t handle, cusparseConstSpMatDescr_t from,
                                       cusparseDnMatDescr_t to,
                                       cusparseSparseToDenseAlg_t algorithm, void *) {
  return routine(handle, [&](cudaStream_t stream) {
    matching(to, from, algorithm);
    requireArrays(*from);
    requireValues(*to);
    clear(stream, *to);
    scatter(stream, *from, *to);
  });
}

cusparseStatus_t cusparseDenseToSparse_bufferSize(cusparseHandle_t handle,
                                                  cusparseConstDnMatDescr_t from,
                                                  cusparseSpMatDescr_t to,
                                                  cusparseDenseToSparseAlg_t algorithm,
                                                  size_t *bytes) {
  return routine(handle, [&](cudaStream_t) {
    matching(from, to, algorithm);
    given(bytes) = tokenBufferBytes;
  });
}

cusparseStatus_t cusparseDenseToSparse_analysis(cusparseHandle_t handle,
                                                cusparseConstDnMatDescr_t from,
                                                cusparseSpMatDescr_t to,
                                                cusparseDenseToSparseAlg_t algorithm, void *) {
  return routine(handle, [&](cudaStream_t stream) {
    requireNoCapture(stream);
    requireValues(given(from));
    Nonzeros nonzeros(stream, matching(from, to, algorithm));
    Index entries = download(stream, nonzeros.total(), 1)[0];
    requireRoom(*to, entries);
    if (to->isCompressed && to->rowData.at)
      nonzeros.writeOffsets(to->rowData);
    to->entries = entries;
    to->tiles = nullptr;
  });
}

cusparseStatus_t cusparseDenseToSparse_convert(cusparseHandle_t handle,
                                               cusparseConstDnMatDescr_t from,
                                               cusparseSpMatDescr_t to,
                                               cusparseDenseToSparseAlg_t algorithm, void *) {
  return routine(handle, [&](cudaStream_t stream) {
    Dense dense = matching(from, to, algorithm);
    requireArrays(*to);
    requireValues(dense);
    Nonzeros nonzeros(stream, dense);
    if (to->isCompressed && to->rowData.at)
      nonzeros.writeOffsets(to->rowData);
    nonzeros.writeEntries(*to);
  });
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_NNZ(Letter, Value)                                                                  \
  cusparseStatus_t cusparse##Letter##nnz(                                                          \
      cusparseHandle_t handle, cusparseDirection_t direction, int rows, int columns,               \
      cusparseMatDescr_t matrix, const Value *values, int leading, int *counts, int *total) {      \
    return countNonzeros(handle, direction, {rows, columns, valuesOf(values), 1, leading}, matrix, \
                         counts, total);                                                           \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_SPARSE_TYPES(CUPORT_NNZ)

cusparseStatus_t cusparseXcoo2csr(cusparseHandle_t handle, const int *rowIndices, int entries,
                                  int rows, int *offsets, cusparseIndexBase_t base) {
  return plainRoutine(handle, [&](cudaStream_t stream) {
    Sparse a = csrOf(rows, 0, entries, rowIndices, offsets, base);
    require(offsets || rows == 0);
    if (offsets)
      compressRows(stream, a, narrow(offsets, base));
  });
}

cusparseStatus_t cusparseXcsr2coo(cusparseHandle_t handle, const int *offsets, int entries,
                                  int rows, int *rowIndices, cusparseIndexBase_t base) {
  return plainRoutine(handle, [&](cudaStream_t stream) {
    expandRows(stream, csrOf(rows, 0, entries, offsets, rowIndices, base),
               narrow(rowIndices, base));
  });
}

cusparseStatus_t cusparseCsr2cscEx2_bufferSize(cusparseHandle_t handle, int rows, int columns,
                                               int entries, const void *, const int *, const int *,
                                               void *, int *, int *, cudaDataType, cusparseAction_t,
                                               cusparseIndexBase_t, cusparseCsr2CscAlg_t,
                                               size_t *bytes) {
  return tokenSize(handle, bytes, rows, columns, entries);
}

cusparseStatus_t cusparseCsr2cscEx2(cusparseHandle_t handle, int rows, int columns, int entries,
                                    const void *values, const int *offsets, const int *indices,
                                    void *newValues, int *newOffsets, int *newIndices,
                                    cudaDataType type, cusparseAction_t action,
                                    cusparseIndexBase_t base, cusparseCsr2CscAlg_t algorithm,
                                    void *) {
  return plainRoutine(handle, [&](cudaStream_t stream) {
    Sparse from = csrOf(rows, columns, entries, offsets, indices, base);
    Sparse to = csrOf(columns, rows, entries, newOffsets, newIndices, base);
    to.isTransposed = true;
    bool hasValues =
        upTo(action, CUSPARSE_ACTION_NUMERIC) == CUSPARSE_ACTION_NUMERIC && entries > 0;
    require(algorithm == CUSPARSE_CSR2CSC_ALG1 && bytesOf(type) > 0);
    require(!hasValues || (values && newValues));
    Temporary<Index> origins(stream, entries);
    sortEntries(stream, from, to, origins);
    if (hasValues)
      gather(stream, newValues, {const_cast<void *>(values), type}, wide(origins), entries);
  });
}

cusparseStatus_t cusparseCreateIdentityPermutation(cusparseHandle_t handle, int size,
                                                   int *permutation) {
  return plainRoutine(handle, [&](cudaStream_t stream) {
    require(size >= 0 && (permutation || size == 0));
    copyIndices(stream, narrow(permutation), {}, size);
  });
}

cusparseStatus_t cusparseXcoosort_bufferSizeExt(cusparseHandle_t handle, int rows, int columns,
                                                int entries, const int *, const int *,
                                                size_t *bytes) {
  return tokenSize(handle, bytes, rows, columns, entries);
}

cusparseStatus_t cusparseXcoosortByRow(cusparseHandle_t handle, int rows, int columns, int entries,
                                       int *rowIndices, int *columnIndices, int *permutation,
                                       void *) {
  return sortCoo(handle, rows, columns, entries, rowIndices, columnIndices, permutation);
}

cusparseStatus_t cusparseXcoosortByColumn(cusparseHandle_t handle, int rows, int columns,
                                          int entries, int *rowIndices, int *columnIndices,
                                          int *permutation, void *) {
  return sortCoo(handle, rows, columns, entries, columnIndices, rowIndices, permutation);
}

cusparseStatus_t cusparseXcsrsort_bufferSizeExt(cusparseHandle_t handle, int rows, int columns,
                                                int entries, const int *, const int *,
                                                size_t *bytes) {
  return tokenSize(handle, bytes, rows, columns, entries);
}

cusparseStatus_t cusparseXcsrsort(cusparseHandle_t handle, int rows, int columns, int entries,
                                  cusparseMatDescr_t matrix, const int *offsets, int *indices,
                                  int *permutation, void *) {
  return plainRoutine(handle, [&](cudaStream_t stream) {
    Sparse from = csrOf(rows, columns, entries, offsets, indices, given(matrix).base), to = from;
    to.rowData = {};
    sortInPlace(stream, from, to, permutation);
  });
}

cusparseStatus_t cusparseXcscsort_bufferSizeExt(cusparseHandle_t handle, int rows, int columns,
                                                int entries, const int *, const int *,
                                                size_t *bytes) {
  return tokenSize(handle, bytes, rows, columns, entries);
}

cusparseStatus_t cusparseXcscsort(cusparseHandle_t handle, int rows, int columns, int entries,
                                  cusparseMatDescr_t matrix, const int *offsets, int *indices,
                                  int *permutation, void *buffer) {
  return cusparseXcsrsort(handle, columns, rows, entries, matrix, offsets, indices, permutation,
                          buffer);
}
