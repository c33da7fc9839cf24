// The shapes of tile for products without tensor cores.
#include "tiles.h"

namespace cuport::blas {

template <int Rows, int Columns, class T>
static void enqueueTiles(const Call &call, const Product<T> &product) {
  // Two buffers must fit in 32 KiB, which is all that some GPUs have.
  constexpr int depth = sizeof(T) == 16 && Columns == 64  ? 4
                        : sizeof(T) == 8 && Columns == 64 ? 8
                                                          : 16;
  using Shape = TileShape<T, Rows, Columns, depth, Rows / 16, Columns / 16>;
  constexpr Grain any = Grain::Unknown;
  bool lists = product.hasLists();
  enqueueProduct(call,
                 lists ? multiplyInTiles<Shape, any, any, true>
                       : multiplyInTiles<Shape, any, any, false>,
                 {Rows, Columns}, Shape::threads, product);
}

template <class T> void multiplyTiles(const Call &call, const Product<T> &product, TileSize tile) {
  if (tile.rows == smallTile.rows)
    return enqueueTiles<smallTile.rows, smallTile.columns>(call, product);
  if constexpr (sizeof(T) < 16)
    if (tile.columns == narrowTile.columns)
      return enqueueTiles<narrowTile.rows, narrowTile.columns>(call, product);
  enqueueTiles<squareTile.rows, squareTile.columns>(call, product);
}

template <class T> void multiplyWideTiles(const Call &call, const Product<T> &product) {
  enqueueAlignedTiles<TileShape<T, wideTile.rows, wideTile.columns, 8, 64 / sizeof(T), 8>>(call,
                                                                                           product);
}

#define INSTANTIATE(T) template void multiplyTiles(const Call &, const Product<T> &, TileSize);
CUPORT_EACH_NUMBER(INSTANTIATE)
INSTANTIATE(int)
template void multiplyWideTiles(const Call &, const Product<float> &);
template void multiplyWideTiles(const Call &, const Product<double> &);

} // namespace cuport::blas
