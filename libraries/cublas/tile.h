// What the kernels of a product share: their parameters, their order of tiles, and their last step.
#pragma once

#include "product.h"

namespace cuport::blas {

/// A product as its kernel sees it. `b` is transposed, so the columns of both operands go along
/// the depth.
template <class T> struct Plan {
  Factor<T> beta;
  Layout a, b, c;
  Band band;
  Index rows, columns;
  bool realDiagonal, biased;
};

/// What a block's work follows from. Kernels use it, and the `Tile`, only by value: the translator
/// then sees that all threads go round the loop equally often, and adds no votes.
template <class T> struct Tiling {
  Factor<T> alpha;
  Band band;
  unsigned down, across;
  int depth, wholeDepth;
};

template <class T>
using ProductKernel = void (*)(Tiling<T> tiling, Plan<T> plan, const void *alphaAt, const void *a,
                               const void *b, const void *betaAt, void *c, const void *bias);

template <class T> Tiling<T> tilingOf(const Product<T> &product, TileSize tile) {
  return {product.alpha.factor,
          product.band,
          unsigned(piecesOf(product.extent.rows, tile.rows)),
          unsigned(piecesOf(product.extent.columns, tile.columns)),
          int(product.depth),
          int(product.wholeDepth)};
}

template <class T> Plan<T> planOf(const Product<T> &product) {
  return {product.beta.factor,    product.a,           product.b.transposed(), product.c,
          product.band,           product.extent.rows, product.extent.columns, product.realDiagonal,
          product.bias != nullptr};
}

template <class T>
void enqueueProduct(const Call &call, Same<ProductKernel<T>> kernel, TileSize tile, int threads,
                    const Product<T> &product) {
  const Tiling<T> tiling = tilingOf(product, tile);
  enqueue(call, kernel, product.extent.batches * tiling.down * tiling.across, threads, tiling,
          planOf(product), product.alpha.at, product.a.pointer, product.b.pointer, product.beta.at,
          product.c.pointer, product.bias);
}

/// A block's work.
template <class T> struct Tile {
  Index batch, row, column;
  /// 0 if the operands must not be read.
  int depth;
  T alpha;
};

template <class T>
__device__ Tile<T> tileOf(Tiling<T> tiling, const void *alphaAt, int rows, int columns) {
  // Blocks that run together cover a patch, and so share both operands in the cache.
  constexpr unsigned patchHeight = 8;
  unsigned each = tiling.down * tiling.across, batch = blockIdx.x / each, index = blockIdx.x % each;
  unsigned top = index / (patchHeight * tiling.across) * patchHeight;
  unsigned height = min(patchHeight, tiling.down - top), inPatch = index - top * tiling.across;
  Index row = Index(top + inPatch % height) * rows, column = Index(inPatch / height) * columns;

  T alpha = valueOf(tiling.alpha, alphaAt);
  bool isInBand =
      row - column - columns < tiling.band.below && column - row - rows < tiling.band.above;
  int depth = tiling.wholeDepth ? min(tiling.depth, tiling.wholeDepth - int(batch) * tiling.depth)
                                : tiling.depth;
  return {batch, row, column, isInBand && !isZero(alpha) ? depth : 0, alpha};
}

/// Where a thread's sums lie along one side of a tile: in runs of `Run`, `Gap` apart.
template <int Run, int Gap> struct Spread {
  static __device__ int at(int index) { return index / Run * Gap + index % Run; }
};

/// Scales a thread's sums, whose first is at `row` and `column`, and adds them to the result. This
/// unrolls to much code, so large tiles pass a `rowStep` of 1, which makes most addresses constant.
template <class Down, class Across, class Out, class T, int Rows, int Columns>
__device__ __forceinline__ void storeSums(T (&sums)[Rows][Columns], const Plan<T> &plan, T alpha,
                                          T beta, Index row, Index column, Out *c, Index rowStep,
                                          const void *bias) {
  constexpr Index far = 1 << 20;
  int rowsLeft = most(least(plan.rows - row, far), 0),
      columnsLeft = least(plan.columns - column, far);
  int below = most(least(plan.band.below - row + column, far), -far);
  int above = most(least(plan.band.above + row - column, far), -far);
  c += row * rowStep + column * plan.c.columnStep;

  // Gives `visit` each sum, its place, whether that is in the result, and its row less its column.
  auto forEach = [&](auto visit) {
#pragma unroll
    for (int j = 0; j < Columns; j++) {
      int across = Across::at(j), first = max(across - above, 0);
      unsigned count = across < columnsLeft ? max(min(across + below + 1, rowsLeft) - first, 0) : 0;
      Out *line = c + across * plan.c.columnStep;
#pragma unroll
      for (int i = 0; i < Rows; i++)
        visit(sums[i][j], line + Down::at(i) * rowStep, unsigned(Down::at(i) - first) < count,
              Down::at(i) - across);
    }
  };

#pragma unroll
  for (int i = 0; i < Rows; i++) {
    T added{};
    if (plan.biased && Down::at(i) < rowsLeft)
      added = T(static_cast<const Out *>(bias)[row + Down::at(i)]);
#pragma unroll
    for (int j = 0; j < Columns; j++)
      sums[i][j] = multiplyAdd(alpha, sums[i][j], added);
  }
  // A large share that is all in the result and replaces it goes without the tests.
  if constexpr (!isComplex<T> && Rows * Columns >= 32) {
    int lastRow = Down::at(Rows - 1), lastColumn = Across::at(Columns - 1);
    if (isZero(beta) && lastRow < min(rowsLeft, below) && lastColumn < min(columnsLeft, above))
      return forEach([](T sum, Out *place, bool, int) { *place = Out(sum); });
  }
  // All loads come before the first store, which they could not pass.
  if (!isZero(beta))
    forEach([&](T &sum, const Out *place, bool belongs, int) {
      Out old{};
      if (belongs)
        old = *place;
      sum = multiplyAdd(beta, T(old), sum);
    });
  forEach([&](T sum, Out *place, bool belongs, int diagonal) {
    Out value(isComplex<T> && plan.realDiagonal && diagonal == column - row
                  ? fromReal<T>(realPart(sum))
                  : sum);
    if (belongs)
      *place = value;
  });
}

} // namespace cuport::blas
