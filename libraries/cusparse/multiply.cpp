// SpMV and SpMM.
#include "descriptors.h"
#include "products.h"
#include "rearrange.h"

using namespace cuport::sparse;

namespace {

struct Product {
  Scaling scaling;
  Sparse a;
  Dense b, c;
  /// A COO matrix is known to be in order of rows, and its sums must have one order.
  bool isOrdered = false;

  void requireArrays() const {
    cuport::sparse::requireArrays(a);
    requireValues(b);
    requireValues(c);
  }
};

void requireShapes(const Product &product) {
  const auto &[scaling, a, b, c, isOrdered] = product;
  require(a.width() == b.rows && a.height() == c.rows && b.columns == c.columns);
  require(a.batches == 1 || a.batches == c.batches);
  require(b.batches == 1 || b.batches == c.batches);
}

/// A vector may be of a wider type than the matrix.
bool widens(cudaDataType from, cudaDataType to) {
  return (from == CUDA_R_32F && (to == CUDA_R_64F || to == CUDA_C_32F)) ||
         (from == CUDA_R_64F && to == CUDA_C_64F);
}

Product vectorProduct(cusparseHandle_t handle, cusparseOperation_t operation, const void *alpha,
                      const Sparse *a, const Dense *x, const void *beta, const Dense *y,
                      cudaDataType type, cusparseSpMVAlg_t algorithm) {
  Product product = {
      {}, applied(operation, a), given(x), given(y), algorithm == CUSPARSE_SPMV_COO_ALG2};
  requireShapes(product);
  bool isForCoo = algorithm == CUSPARSE_SPMV_COO_ALG1 || product.isOrdered;
  require(operation != CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE || type == CUDA_C_32F ||
          type == CUDA_C_64F);
  upTo(algorithm, CUSPARSE_SPMV_COO_ALG2);
  require(algorithm == CUSPARSE_SPMV_ALG_DEFAULT || isForCoo != a->isCompressed);
  requireSupport(a->values.type == x->values.type || widens(a->values.type, x->values.type));
  requireSupport(canCompute(x->values.type, y->values.type, type));
  product.scaling = scalingOf(handle, alpha, beta, type);
  return product;
}

Product matrixProduct(cusparseHandle_t handle, cusparseOperation_t onA, cusparseOperation_t onB,
                      const void *alpha, const Sparse *a, const Dense *b, const void *beta,
                      const Dense *c, cudaDataType type, cusparseSpMMAlg_t algorithm) {
  Product product = {
      {}, applied(onA, a), applied(onB, b), given(c), algorithm == CUSPARSE_SPMM_COO_ALG2};
  requireShapes(product);
  bool isForCsr = algorithm == CUSPARSE_SPMM_CSR_ALG1 || algorithm == CUSPARSE_SPMM_CSR_ALG2 ||
                  algorithm == CUSPARSE_SPMM_CSR_ALG3;
  if (!isForCsr)
    upTo(algorithm, CUSPARSE_SPMM_COO_ALG4);
  require(algorithm == CUSPARSE_SPMM_ALG_DEFAULT || isForCsr == a->isCompressed);
  requireSupport(a->values.type == b->values.type &&
                 canCompute(b->values.type, c->values.type, type));
  product.scaling = scalingOf(handle, alpha, beta, type);
  return product;
}

void multiply(cudaStream_t stream, const Product &product) {
  const auto &[scaling, a, b, c, isOrdered] = product;
  if (a.isTransposed || a.entries == 0 || !(a.isCompressed || isOrdered))
    return multiplyByEntries(stream, scaling, a, b, c);
  if (a.isCompressed)
    return multiplyByRows(stream, scaling, a, b, c);

  Temporary<Index> offsets(stream, (a.rows + 1) * a.batches);
  Sparse one = a, compressed = a;
  for (int batch = 0; batch < a.batches; batch++) {
    one.rowData.at =
        static_cast<char *>(a.rowData.at) + batch * a.rowDataStride * a.rowData.bytesEach();
    compressRows(stream, one, wide(offsets + batch * (a.rows + 1)));
  }
  compressed.rowData = wide(offsets);
  compressed.rowDataStride = a.batches > 1 ? a.rows + 1 : 0;
  compressed.isCompressed = true;
  multiplyByRows(stream, scaling, compressed, b, c);
}

} // namespace

#define CUPORT_SPMV_PARAMETERS                                                                     \
  cusparseHandle_t handle, cusparseOperation_t op, const void *alpha, cusparseConstSpMatDescr_t a, \
      cusparseConstDnVecDescr_t x, const void *beta, cusparseDnVecDescr_t y, cudaDataType type,    \
      cusparseSpMVAlg_t algorithm

cusparseStatus_t cusparseSpMV_bufferSize(CUPORT_SPMV_PARAMETERS, size_t *bytes) {
  return routine(handle, [&](cudaStream_t) {
    // The same for every operation, as programs ask once and then use the buffer for both.
    vectorProduct(handle, op, alpha, a, x, beta, y, type, algorithm);
    given(bytes) = tileBytes(*a, type);
  });
}

cusparseStatus_t cusparseSpMV_preprocess(CUPORT_SPMV_PARAMETERS, void *buffer) {
  return routine(handle, [&](cudaStream_t stream) {
    vectorProduct(handle, op, alpha, a, x, beta, y, type, algorithm);
    if (a->isCompressed && a->rowData.at && buffer) {
      findTiles(stream, *a, buffer);
      a->tiles = buffer;
    }
  });
}

cusparseStatus_t cusparseSpMV(CUPORT_SPMV_PARAMETERS, void *buffer) {
  return routine(handle, [&](cudaStream_t stream) {
    Product product = vectorProduct(handle, op, alpha, a, x, beta, y, type, algorithm);
    product.requireArrays();
    bool hasTiles = a->entries > 0 && buffer, isByRows = a->isCompressed && !product.a.isTransposed;
    if (hasTiles && isByRows)
      multiplyByTiles(stream, product.scaling, product.a, *x, *y, buffer, a->tiles == buffer);
    else if (hasTiles && isPlain(product.scaling, *a) && !product.isOrdered)
      addByTiles(stream, product.scaling, product.a, *x, *y, buffer, a->tiles == buffer);
    else
      multiply(stream, product);
  });
}

#define CUPORT_SPMM_PARAMETERS                                                                     \
  cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha,    \
      cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b, const void *beta,                  \
      cusparseDnMatDescr_t c, cudaDataType type, cusparseSpMMAlg_t algorithm

cusparseStatus_t cusparseSpMM_bufferSize(CUPORT_SPMM_PARAMETERS, size_t *bytes) {
  return routine(handle, [&](cudaStream_t) {
    matrixProduct(handle, opA, opB, alpha, a, b, beta, c, type, algorithm);
    given(bytes) = tokenBufferBytes;
  });
}

cusparseStatus_t cusparseSpMM_preprocess(CUPORT_SPMM_PARAMETERS, void *) {
  size_t bytes = 0;
  return cusparseSpMM_bufferSize(handle, opA, opB, alpha, a, b, beta, c, type, algorithm, &bytes);
}

cusparseStatus_t cusparseSpMM(CUPORT_SPMM_PARAMETERS, void *) {
  return routine(handle, [&](cudaStream_t stream) {
    Product product = matrixProduct(handle, opA, opB, alpha, a, b, beta, c, type, algorithm);
    product.requireArrays();
    multiply(stream, product);
  });
}
