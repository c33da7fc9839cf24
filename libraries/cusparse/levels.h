// The order in which the rows of a triangle can be worked on, found on the host.
//
// A row needs only rows of lower levels. A wide level is a launch of its own, and a run of narrow
// ones is one block with a barrier after each, so no block ever waits for another.
#pragma once

#include "device_array.h"

namespace cuport::sparse {

/// The entries that lie strictly inside one triangle, row by row.
struct Triangle {
  bool isLower = true;
  std::vector<Index> offsets, columns;
  /// Where the matrix keeps each of those values, and that of each row's diagonal, or -1.
  std::vector<Index> origins, diagonals;
};

/// Reads the pattern of `a`, and so waits for the stream. `isLower` is said of the stored rows and
/// columns. An index outside the matrix is an invalid value.
Triangle readTriangle(cudaStream_t stream, const Sparse &a, bool isLower);

struct Levels {
  struct Step {
    Index firstLevel, endLevel;
    /// The rows of a wide level, or 1 for a run of narrow ones.
    Index rows;
  };

  void find(cudaStream_t stream, const Triangle &triangle);

  std::vector<Step> steps;
  /// The rows in order of level, and where each level starts among them.
  DeviceArray<Index> rows, starts;
};

/// A triangle with its own copy of the values, ready for solves.
struct Solver {
  Levels levels;
  Index size = 0, entries = 0;
  DeviceArray<Index> offsets, columns, origins, diagonalOrigins;
  DeviceArray<char> values, diagonal;
  cudaDataType type = CUDA_R_32F;
  bool isConjugated = false, hasUnitDiagonal = false;
};

/// `y = alpha solver^-1 x`. The two may be the same.
void solve(cudaStream_t stream, const Solver &solver, const Factor &alpha, const Dense &x,
           const Dense &y);

/// What an incomplete factorisation needs besides its matrix.
struct Factorisation {
  Levels levels;
  /// The place of each row's diagonal, or -1.
  DeviceArray<Index> diagonals;
  /// The first row whose pivot was zero, or `noRow`.
  DeviceArray<unsigned> zeroPivot;
  static constexpr unsigned noRow = ~0U;

  /// A pivot no larger than `tolerance` becomes `boost`.
  bool boosts = false;
  Factor tolerance, boost;
};

void factorLu(cudaStream_t stream, const Factorisation &plan, const Sparse &a);
void factorCholesky(cudaStream_t stream, const Factorisation &plan, const Sparse &a);

} // namespace cuport::sparse
