// The routines for sparse vectors, and SDDMM, which also goes entry by entry.
#include "descriptors.h"
#include "products.h"
#include "rearrange.h"

using namespace cuport::sparse;

namespace {

void requireMatch(const Sparse *x, const Dense *y) {
  require(given(x).columns == given(y).rows &&
          (x->entries == 0 || (x->columnOf.at && x->values.at)));
  requireValues(*y);
  requireSupport(x->values.type == y->values.type);
}

/// The type of the arithmetic on values of `type`, and of its factors.
cudaDataType arithmeticFor(cudaDataType type) { return bytesOf(type) == 2 ? CUDA_R_32F : type; }

Sparse rowFor(cusparseOperation_t operation, const Sparse *x, const Dense *y, const void *result,
              cudaDataType type) {
  Sparse row = applied(operation, x);
  requireMatch(x, y);
  require(result);
  requireSupport(canCompute(x->values.type, type, type));
  row.isTransposed = false;
  return row;
}

Scaling checkSampling(cusparseHandle_t handle, const void *alpha, const Dense &a, const Dense &b,
                      const void *beta, const Sparse &c, cudaDataType type,
                      cusparseSDDMMAlg_t algorithm) {
  require(a.columns == b.rows && a.rows == c.height() && b.columns == c.width());
  require((a.batches == 1 || a.batches == c.batches) && (b.batches == 1 || b.batches == c.batches));
  require(algorithm == CUSPARSE_SDDMM_ALG_DEFAULT);
  requireSupport(a.values.type == b.values.type && isFloating(type) &&
                 canCompute(a.values.type, c.values.type, type));
  return scalingOf(handle, alpha, beta, type);
}

} // namespace

cusparseStatus_t cusparseGather(cusparseHandle_t handle, cusparseConstDnVecDescr_t y,
                                cusparseSpVecDescr_t x) {
  return routine(handle, [&](cudaStream_t stream) {
    requireMatch(x, y);
    gather(stream, x->values.at, y->values, x->columnOf, x->entries);
  });
}

cusparseStatus_t cusparseScatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t x,
                                 cusparseDnVecDescr_t y) {
  return routine(handle, [&](cudaStream_t stream) {
    requireMatch(x, y);
    scatter(stream, *x, transposed(*y));
  });
}

cusparseStatus_t cusparseAxpby(cusparseHandle_t handle, const void *alpha,
                               cusparseConstSpVecDescr_t x, const void *beta,
                               cusparseDnVecDescr_t y) {
  return routine(handle, [&](cudaStream_t stream) {
    requireMatch(x, y);
    cudaDataType type = arithmeticFor(y->values.type);
    requireSupport(isFloating(type));
    combine(stream, scalingOf(handle, alpha, beta, type), *x, *y);
  });
}

cusparseStatus_t cusparseSpVV_bufferSize(cusparseHandle_t handle, cusparseOperation_t op,
                                         cusparseConstSpVecDescr_t x, cusparseConstDnVecDescr_t y,
                                         const void *result, cudaDataType type, size_t *bytes) {
  return routine(handle, [&](cudaStream_t) {
    rowFor(op, x, y, result, type);
    given(bytes) = tokenBufferBytes;
  });
}

cusparseStatus_t cusparseSpVV(cusparseHandle_t handle, cusparseOperation_t op,
                              cusparseConstSpVecDescr_t x, cusparseConstDnVecDescr_t y,
                              void *result, cudaDataType type, void *) {
  return routine(handle, [&](cudaStream_t stream) {
    Sparse row = rowFor(op, x, y, result, type);
    Temporary<Index> offsets(stream, 2);
    Temporary<char> tiles(stream, Index(tileBytes(row, type))), sum(stream, bytesOf(type));
    // The last row takes all that is left, so any indices that are not negative give its offsets.
    row.rowData = row.columnOf;
    compressRows(stream, row, wide(offsets));
    row.rowData = wide(offsets);
    multiplyByTiles(stream, {{1}, {0}, type}, row, *y, {1, 1, {sum, type}}, tiles, false);
    deliver(handle, result, sum, bytesOf(type));
  });
}

#define CUPORT_SDDMM_PARAMETERS                                                                    \
  cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha,    \
      cusparseConstDnMatDescr_t a, cusparseConstDnMatDescr_t b, const void *beta,                  \
      cusparseSpMatDescr_t c, cudaDataType type, cusparseSDDMMAlg_t algorithm

cusparseStatus_t cusparseSDDMM_bufferSize(CUPORT_SDDMM_PARAMETERS, size_t *bytes) {
  return routine(handle, [&](cudaStream_t) {
    checkSampling(handle, alpha, applied(opA, a), applied(opB, b), beta, given(c), type, algorithm);
    given(bytes) = tokenBufferBytes;
  });
}

cusparseStatus_t cusparseSDDMM_preprocess(CUPORT_SDDMM_PARAMETERS, void *) {
  size_t bytes = 0;
  return cusparseSDDMM_bufferSize(handle, opA, opB, alpha, a, b, beta, c, type, algorithm, &bytes);
}

cusparseStatus_t cusparseSDDMM(CUPORT_SDDMM_PARAMETERS, void *) {
  return routine(handle, [&](cudaStream_t stream) {
    Dense left = applied(opA, a), right = applied(opB, b);
    Scaling scaling = checkSampling(handle, alpha, left, right, beta, given(c), type, algorithm);
    requireValues(left);
    requireValues(right);
    requireArrays(*c);
    multiplyAtEntries(stream, scaling, left, right, *c);
  });
}
