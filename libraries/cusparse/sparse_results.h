// Sums and products of two compressed matrices, whose pattern is found before their values.
#pragma once

#include "device_array.h"

namespace cuport::sparse {

/// Writes where each row of `a + b` starts. The rows of both are sorted.
void findSumOffsets(cudaStream_t stream, const Sparse &a, const Sparse &b, Index *offsets);

/// Writes the columns and values of `c = alpha a + beta b`.
void add(cudaStream_t stream, const Scaling &scaling, const Sparse &a, const Sparse &b,
         const Sparse &c);

/// Lists every term `a[i,k] b[k,j]` of a product, sorted by `i` and `j`.
class Terms {
public:
  /// These two wait for the stream.
  void count(cudaStream_t stream, const Sparse &a, const Sparse &b);
  void sort(cudaStream_t stream, const Sparse &a, const Sparse &b);

  void writePattern(cudaStream_t stream, const Sparse &c) const;
  /// `values = alpha a b + beta values`, for each entry of the product.
  void sum(cudaStream_t stream, const Scaling &scaling, const Sparse &a, const Sparse &b,
           Values values) const;

  /// Negative until they are known.
  Index terms = -1, entries = -1;

private:
  /// The number of the first term of each entry of `a`.
  DeviceArray<Index> firstTerms;
  /// The terms' numbers in sorted order, where each entry of the product starts there, and its key.
  DeviceArray<Index> sorted, starts, keys;
};

} // namespace cuport::sparse
