// Steps that move indices and values about without arithmetic. No block waits for another.
#pragma once

#include "device_array.h"

namespace cuport::sparse {

/// Replaces `count` numbers by the sums of those before each, and puts their total after them.
void prefixSums(cudaStream_t stream, Index *numbers, Index count);

/// Sorts `keys`, keeping equal ones in their order, and says in `origins` where each was.
void sortKeys(cudaStream_t stream, Index *keys, Index *origins, Index count);

/// Writes the entries of `from` to `to` in order of rows and columns, and says in `origins` where
/// each was. Each may be compressed or transposed, and they may be the same. Values are left alone.
void sortEntries(cudaStream_t stream, const Sparse &from, const Sparse &to, Index *origins);

/// Gives `to` the rows and columns of sorted keys, each `row * to.columns + column`. An array
/// that it lacks is left out.
void setPattern(cudaStream_t stream, const Index *keys, const Sparse &to);

/// The offsets of a matrix whose entries are in order of rows.
void compressRows(cudaStream_t stream, const Sparse &from, Indices offsets);
void expandRows(cudaStream_t stream, const Sparse &from, Indices rowOfEntry);

/// `to[i] = from[i]`, or `i` if `from` has no values.
void copyIndices(cudaStream_t stream, Indices to, Indices from, Index count);

/// `to[i] = from[places[i]]`, or zero where the place is negative.
void gather(cudaStream_t stream, void *to, Values from, Indices places, Index count);

/// Writes the entries of `from` into `to`, and leaves the rest of it alone.
void scatter(cudaStream_t stream, const Sparse &from, const Dense &to);

/// The elements of a dense matrix that are not zero, counted in pieces of rows.
class Nonzeros {
public:
  Nonzeros(cudaStream_t stream, const Dense &matrix);

  const Index *total() const { return starts + pieces * matrix.rows; }
  void writeOffsets(Indices offsets) const;
  void writeCounts(Indices counts) const;
  /// Writes no more entries than `to` has.
  void writeEntries(const Sparse &to) const;

private:
  cudaStream_t stream;
  Dense matrix;
  Index pieces;
  Temporary<Index> starts;
};

} // namespace cuport::sparse
