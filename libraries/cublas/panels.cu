// Products on a CPU. A thread keeps a tile in vector registers, and reads its two panels in order.
#include "tile.h"

namespace cuport::blas {

template <class T>
__global__ void multiplyPanelPair(Tiling<T> tiling, Plan<T> plan, const void *alphaAt,
                                  const void *a, const void *b, const void *betaAt, void *c,
                                  const void *bias) {
  constexpr int rows = panelTile<T>.rows, columns = panelTile<T>.columns;
  Tile<T> tile = tileOf(tiling, alphaAt, rows, columns);
  const T *left = plan.a.template matrix<T, false>(a, tile.batch) + tile.row * tiling.depth;
  const T *right = plan.b.template matrix<T, false>(b, tile.batch) + tile.column * tiling.depth;

  T sums[columns][rows] = {};
  for (int step = 0; step < tile.depth; step++, left += rows, right += columns)
#pragma unroll
    for (int j = 0; j < columns; j++)
#pragma unroll
      for (int i = 0; i < rows; i++)
        sums[j][i] = multiplyAdd(left[i], right[j], sums[j][i]);

  // Stores to neighbouring places are what leads LLVM to use vectors in the loop above.
  T kept[columns][rows];
#pragma unroll
  for (int j = 0; j < columns; j++)
#pragma unroll
    for (int i = 0; i < rows; i++)
      kept[j][i] = sums[j][i];

  T beta = valueOf(plan.beta, betaAt), *result = plan.c.template matrix<T, false>(c, tile.batch);
  for (Index j = tile.column; j < least(tile.column + columns, plan.columns); j++) {
    Index end = least(least(tile.row + rows, plan.rows), j + plan.band.below + 1);
    for (Index i = most(tile.row, j - plan.band.above); i < end; i++) {
      T sum = tile.alpha * kept[j - tile.column][i - tile.row];
      if (!isZero(beta))
        sum = multiplyAdd(beta, result[plan.c.at(i, j)], sum);
      if (plan.biased)
        sum = sum + static_cast<const T *>(bias)[i];
      result[plan.c.at(i, j)] = plan.realDiagonal && i == j ? fromReal<T>(realPart(sum)) : sum;
    }
  }
}

/// With one thread in a block, drivers do not try to put threads side by side in a vector.
template <class T> void multiplyPanels(const Call &call, const Product<T> &product) {
  enqueueProduct(call, multiplyPanelPair<T>, panelTile<T>, 1, product);
}

#define INSTANTIATE(T) template void multiplyPanels(const Call &, const Product<T> &);
CUPORT_EACH_NUMBER(INSTANTIATE)
INSTANTIATE(int)

} // namespace cuport::blas
