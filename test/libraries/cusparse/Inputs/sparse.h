// Sparse matrices and descriptors for the tests of cuSPARSE.
#pragma once

#include "matrices.h"

#include <cusparse.h>

#define SPARSE(type, name, arguments)                                                              \
  TYPED(type, cusparseS##name, cusparseD##name, cusparseC##name, cusparseZ##name, arguments)

constexpr auto plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
constexpr auto csr = CUSPARSE_FORMAT_CSR, csc = CUSPARSE_FORMAT_CSC, coo = CUSPARSE_FORMAT_COO;

inline cusparseHandle_t handle;

inline void startSparse() {
  cudaStream_t stream = nullptr;
  OK(cusparseCreate(&handle));
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  OK(cusparseSetStream(handle, stream));
}

inline cusparseOperation_t anyOperation(cudaDataType type) {
  return cusparseOperation_t(below(isComplex(type) ? 3 : 2));
}

/// About `perRow` entries in a row, but some rows are empty and one is full.
inline Matrix anySparse(int rows, int columns, int perRow, cudaDataType type) {
  Matrix result{rows, columns};
  for (int row = 0; row < rows; row++) {
    for (int i = below(5) ? below(2 * perRow + 1) : 0; i > 0; i--)
      result(row, below(columns)) = anyNumber(type);
    for (int column = 0; row == rows / 3 && column < columns; column++)
      result(row, column) = anyNumber(type);
  }
  return result;
}

/// The arrays of a format. `lines` has offsets, or the rows for COO.
struct Arrays {
  Numbers lines, indices, values;

  Arrays(const Matrix &host, cusparseFormat_t format, int base) {
    Matrix stored = host.applied(format == csc);
    if (format != coo)
      lines.emplace_back(base);
    for (int row = 0; row < stored.rows; row++) {
      for (int column = 0; column < stored.columns; column++) {
        if (stored(row, column) == 0.0)
          continue;
        indices.emplace_back(column + base);
        values.push_back(stored(row, column));
        if (format == coo)
          lines.emplace_back(row + base);
      }
      if (format != coo)
        lines.emplace_back(values.size() + base);
    }
  }
};

struct SparseMatrix {
  SparseMatrix(const Matrix &host, cudaDataType type, cusparseFormat_t format,
               bool isWide = below(2), int base = below(2))
      : base(cusparseIndexBase_t(base)),
        indexType(isWide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I), host(host, format, base),
        entries(int(this->host.values.size())),
        lines(this->host.lines, isWide ? CUDA_R_64I : CUDA_R_32I),
        indices(this->host.indices, lines.type), values(this->host.values, type) {
    if (format == coo)
      OK(cusparseCreateCoo(&descriptor, host.rows, host.columns, entries, lines, indices, values,
                           indexType, this->base, type));
    else
      OK((format == csr ? cusparseCreateCsr : cusparseCreateCsc)(
          &descriptor, host.rows, host.columns, entries, lines, indices, values, indexType,
          indexType, this->base, type));
    OK(cusparseCreateMatDescr(&general));
    OK(cusparseSetMatIndexBase(general, this->base));
  }
  ~SparseMatrix() {
    OK(cusparseDestroySpMat(descriptor));
    OK(cusparseDestroyMatDescr(general));
  }
  operator cusparseSpMatDescr_t() const { return descriptor; }

  cusparseIndexBase_t base;
  cusparseIndexType_t indexType;
  Arrays host;
  int entries;
  Array lines, indices, values;
  cusparseSpMatDescr_t descriptor = nullptr;
  cusparseMatDescr_t general = nullptr;
};

struct DenseMatrix : DeviceMatrix {
  DenseMatrix(const Matrix &host, cudaDataType type, bool byRows = below(2))
      : DeviceMatrix(host, type, byRows) {
    OK(cusparseCreateDnMat(&descriptor, rows, columns, leading, array, type,
                           byRows ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL));
  }
  ~DenseMatrix() { OK(cusparseDestroyDnMat(descriptor)); }
  operator cusparseDnMatDescr_t() const { return descriptor; }

  cusparseDnMatDescr_t descriptor = nullptr;
};

struct DenseVector : DeviceMatrix {
  DenseVector(const Matrix &host, cudaDataType type) : DeviceMatrix(host, type) {
    OK(cusparseCreateDnVec(&descriptor, rows, array, type));
  }
  ~DenseVector() { OK(cusparseDestroyDnVec(descriptor)); }
  operator cusparseDnVecDescr_t() const { return descriptor; }

  cusparseDnVecDescr_t descriptor = nullptr;
};

/// Alpha and beta, in a pointer mode that it picks and sets.
struct Factors {
  explicit Factors(cudaDataType type, bool hasBeta = below(2))
      : alphaValue(anyNumber(type)), betaValue(hasBeta ? anyNumber(type) : 0),
        host(encode({alphaValue, betaValue}, type)), device({alphaValue, betaValue}, type) {
    bool onDevice = below(2);
    OK(cusparseSetPointerMode(handle, cusparsePointerMode_t(onDevice)));
    char *first = onDevice ? static_cast<char *>(device) : host.data();
    alpha = first;
    beta = first + host.size() / 2;
  }

  Number alphaValue, betaValue;
  std::vector<char> host;
  Array device;
  const void *alpha, *beta;
};

struct Buffer : Array {
  explicit Buffer(size_t bytes) : Array(bytes, CUDA_R_8I) {}
  ~Buffer() { read(); }
};
