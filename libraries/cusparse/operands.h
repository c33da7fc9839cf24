// Vectors and matrices as kernels see them. Types and layouts are values, not template parameters,
// so that one kernel for each type of arithmetic serves every combination.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <utility>

namespace cuport::sparse {

using Index = long long;

/// An array of 32-bit or 64-bit integers, read and written as if counted from 0.
struct Indices {
  void *at = nullptr;
  bool isWide = false;
  int base = 0;

  __host__ __device__ Index operator[](Index i) const {
    return isWide ? static_cast<Index *>(at)[i] - base : Index(static_cast<int *>(at)[i] - base);
  }

  __device__ void set(Index i, Index value) const {
    if (isWide)
      static_cast<Index *>(at)[i] = value + base;
    else
      static_cast<int *>(at)[i] = int(value) + base;
  }

  int bytesEach() const { return isWide ? 8 : 4; }
};

inline Indices narrow(const int *at, int base = 0) { return {const_cast<int *>(at), false, base}; }
inline Indices wide(const Index *at) { return {const_cast<Index *>(at), true, 0}; }

struct Values {
  void *at = nullptr;
  cudaDataType type = CUDA_R_32F;
  bool isConjugated = false;
};

/// The bytes of one element, or 0 for a type that cuSPARSE does not take.
__host__ __device__ constexpr int bytesOf(cudaDataType type) {
  if (type == CUDA_R_32F || type == CUDA_R_32I || type == CUDA_C_16F || type == CUDA_C_16BF)
    return 4;
  if (type == CUDA_R_64F || type == CUDA_C_32F)
    return 8;
  if (type == CUDA_R_16F || type == CUDA_R_16BF)
    return 2;
  return type == CUDA_C_64F ? 16 : type == CUDA_R_8I;
}

/// A matrix stored row by row. CSC is the transpose of such a one.
struct Sparse {
  Index rows = 0, columns = 0, entries = 0;
  /// Where each row starts if `isCompressed`, else the row of each entry.
  Indices rowData;
  Indices columnOf;
  Values values;
  bool isCompressed = true;
  /// The matrix that is meant is the transpose of the one that the other members describe.
  bool isTransposed = false;
  int batches = 1;
  Index rowDataStride = 0, entryStride = 0;

  Index height() const { return isTransposed ? columns : rows; }
  Index width() const { return isTransposed ? rows : columns; }
};

/// A vector is a matrix of one column.
struct Dense {
  Index rows = 0, columns = 1;
  Values values;
  Index rowStride = 1, columnStride = 0;
  int batches = 1;
  Index batchStride = 0;

  __host__ __device__ Index place(Index row, Index column, Index batch = 0) const {
    return row * rowStride + column * columnStride + batch * batchStride;
  }
};

inline Dense transposed(Dense matrix) {
  std::swap(matrix.rows, matrix.columns);
  std::swap(matrix.rowStride, matrix.columnStride);
  return matrix;
}

/// A factor such as alpha: its value, or where the device finds it. Doubles hold the values of
/// every type.
struct Factor {
  double real = 0, imaginary = 0;
  const void *onDevice = nullptr;
};

/// `alpha * product + beta * old`, computed in `type`.
struct Scaling {
  Factor alpha, beta;
  cudaDataType type = CUDA_R_32F;
};

} // namespace cuport::sparse
