// Products of sparse and dense operands. The callers have checked shapes and types.
#pragma once

#include "operands.h"

namespace cuport::sparse {

/// The bytes that `findTiles` and `multiplyByTiles` need for `a`.
size_t tileBytes(const Sparse &a, cudaDataType type);

/// Divides the rows and entries of a compressed matrix evenly among blocks.
void findTiles(cudaStream_t stream, const Sparse &a, void *tiles);

/// `y = alpha a x + beta y`, for a compressed matrix that is not transposed. `isDivided` says that
/// `findTiles` has filled `tiles`.
void multiplyByTiles(cudaStream_t stream, const Scaling &scaling, const Sparse &a, const Dense &x,
                     const Dense &y, void *tiles, bool isDivided);

/// The common case, which has quicker kernels: 32-bit indices, and floats or doubles throughout.
inline bool isPlain(const Scaling &scaling, const Sparse &a) {
  return !a.rowData.isWide && !a.columnOf.isWide && a.values.type == scaling.type &&
         (scaling.type == CUDA_R_32F || scaling.type == CUDA_R_64F);
}

/// The same with atomics, for a plain matrix that is transposed or not compressed.
void addByTiles(cudaStream_t stream, const Scaling &scaling, const Sparse &a, const Dense &x,
                const Dense &y, void *tiles, bool isDivided);

/// `c = alpha a b + beta c`, for a compressed matrix that is not transposed.
void multiplyByRows(cudaStream_t stream, const Scaling &scaling, const Sparse &a, const Dense &b,
                    const Dense &c);

/// The same for any matrix. It adds with atomics, so the order of the sums varies.
void multiplyByEntries(cudaStream_t stream, const Scaling &scaling, const Sparse &a, const Dense &b,
                       const Dense &c);

/// `c = alpha a b + beta c`, at the entries of `c` only.
void multiplyAtEntries(cudaStream_t stream, const Scaling &scaling, const Dense &a, const Dense &b,
                       const Sparse &c);

/// `y = alpha x + beta y`, where `x` is zero if it has no values.
void combine(cudaStream_t stream, const Scaling &scaling, const Dense &x, const Dense &y);

/// `y = alpha x + beta y`, where `x` is a matrix of one row.
void combine(cudaStream_t stream, const Scaling &scaling, const Sparse &x, const Dense &y);

} // namespace cuport::sparse
