// The product of dense matrices, on which level 3 and cuBLASLt stand, and its families of kernels.
#pragma once

#include "matrix.h"

namespace cuport::blas {

/// How far a product may stray from plain multiplications and additions.
enum class Precision {
  /// No tensor cores, but for doubles.
  Pedantic,
  Full,
  /// Floats may be rounded to TF32.
  Reduced
};
Precision precisionOf(cublasMath_t math);
Precision precisionOf(cublasComputeType_t compute);

/// c = alpha * a * b + beta * c + bias, summed as `T`. `a` has `depth` columns.
template <class T> struct Product {
  Extent extent;
  Index depth;
  Scalar<T> alpha;
  Matrix a, b;
  Scalar<T> beta;
  Matrix c;
  Precision precision = Precision::Full;
  /// The part of `c` that changes.
  Band band = {};
  bool realDiagonal = false;
  /// One value for each row, of the type of `c`.
  const void *bias = nullptr;
  /// If not 0, the matrices of the batch are pieces of one product of this depth.
  Index wholeDepth = 0;

  bool hasLists() const { return a.listed || b.listed || c.listed; }
};

template <class T> void multiply(Call &call, Product<T> product);

/// Whether a matrix is made of aligned chunks of 16 bytes that run down its columns.
bool isInChunks(const Matrix &matrix, Index rows);

/// The part of `c` that one block computes.
struct TileSize {
  int rows, columns;
};

/// The kernels below take only what `multiply` has made fit for them. Each family has a few sizes
/// of tile, and `a` and `b` of one type.

/// For CPUs: operands packed in panels of `panelTile`, and everything of type `T`.
template <class T> constexpr TileSize panelTile{64 / sizeof(T), 6};
template <class T> void multiplyPanels(const Call &call, const Product<T> &product);

/// For any GPU: any strides, and everything of type `T`.
constexpr TileSize squareTile{64, 64}, narrowTile{64, 16}, smallTile{16, 16};
template <class T> void multiplyTiles(const Call &call, const Product<T> &product, TileSize tile);

/// For any GPU: one whole column, with no bias, of any real types.
template <class T> void multiplyThin(const Call &call, const Product<T> &product);

/// For NVIDIA's GPUs: operands in aligned chunks of 16 bytes, `c` by columns, and everything float
/// or double.
constexpr TileSize wideTile{128, 128};
template <class T> void multiplyWideTiles(const Call &call, const Product<T> &product);

/// For tensor cores: operands in such chunks, which for bytes run along the depth, and `c` by
/// columns, of their type or of `T`. Lists and doubles take `squareTile`.
constexpr TileSize largeTensorTile{256, 128};
template <class T>
void multiplyOnTensorCores(const Call &call, const Product<T> &product, bool large);

/// The same for compute capability 9.0 alone, without lists or doubles.
constexpr TileSize warpgroupTile{128, 256};
void multiplyByWarpgroups(const Call &call, const Product<float> &product);
void multiplyByWarpgroups(const Call &call, const Product<int> &product);

} // namespace cuport::blas
