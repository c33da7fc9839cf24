// Chooses the kernel for a product, and makes the operands fit for it.
#include "product.h"

#include <utility>

namespace cuport::blas {
namespace {

enum class Family { Panels, Tiles, WideTiles, SmallTensor, LargeTensor, Warpgroups };

struct Method {
  Family family;
  TileSize tile;
  /// The type in which the kernel reads its operands.
  cudaDataType input;

  bool isLargeTensor() const {
    return family == Family::LargeTensor || family == Family::Warpgroups;
  }
  bool isTensor() const { return family == Family::SmallTensor || isLargeTensor(); }
};

template <class T> constexpr bool isFloating = std::is_floating_point_v<T>;

Index tileCount(Extent extent, TileSize tile) {
  return piecesOf(extent.rows, tile.rows) * piecesOf(extent.columns, tile.columns) * extent.batches;
}

/// The share of the multiprocessors' time that goes to elements of the result, with these tiles.
double usefulShare(const Device &device, Extent extent, TileSize tile) {
  double rounds = piecesOf(tileCount(extent, tile), device.multiprocessors);
  return double(extent.rows) * extent.columns * extent.batches /
         (rounds * device.multiprocessors * tile.rows * tile.columns);
}

template <class T> bool suitsTensorCores(const Device &device, const Product<T> &product) {
  cudaDataType type = product.a.type;
  // For doubles they round as plain arithmetic does, and NVIDIA's pedantic products use them too.
  bool isForbidden = product.precision == Precision::Pedantic && type != CUDA_R_64F;
  if (isComplex<T> || isForbidden || product.extent.rows <= 16 ||
      device.ptx < (type == CUDA_R_64F ? 90 : 80) || (product.hasLists() && sizeOf(type) != 2))
    return false;
  if (type == CUDA_R_32F)
    return product.precision == Precision::Reduced;
  return type != CUDA_R_8I || std::is_same_v<T, int>;
}

struct Split {
  Index pieces = 1;
  /// The time without it, over the time with it.
  double gain = 1;
};

/// Cutting the depth gives idle multiprocessors large tiles, at the price of a pass over the sums.
template <class T>
Split bestSplit(const Device &device, const Product<T> &product, const Method &method) {
  // In the time that a tile takes for each byte of depth, about 10 ns on an H100.
  constexpr double perTile = 400, perPass = 500, perSum = 1.0 / 5000;
  const double perElement = sizeOf(method.input) * (method.family == Family::Warpgroups ? 0.7 : 1);
  const Extent extent = product.extent;
  auto timeFor = [&](Index pieces) {
    double rounds = piecesOf(tileCount(extent, method.tile) * pieces, device.multiprocessors);
    return rounds * (double(product.depth) * perElement / pieces + perTile) +
           (pieces > 1 ? perPass + perSum * pieces * extent.rows * extent.columns : 0);
  };
  Split best;
  for (Index pieces = 2; extent.batches == 1 && pieces <= least(product.depth / 512, 8); pieces++)
    if (double gain = timeFor(1) / timeFor(pieces); gain > 1.1 * best.gain)
      best = {pieces, gain};
  return best;
}

/// Into how many pieces the depth is cut for smaller tiles than those.
template <class T>
Index smallSplit(const Device &device, const Product<T> &product, const Method &method) {
  const Index pieces = least(4 * device.multiprocessors / tileCount(product.extent, method.tile),
                             product.depth / (method.isTensor() ? 512 : 128));
  return pieces < 3 || product.extent.batches > 1 ? 1 : pieces;
}

template <class T> Method chooseMethod(const Device &device, const Product<T> &product) {
  Extent extent = product.extent;
  if (device.kind == Device::Cpu)
    return {Family::Panels, panelTile<T>, typeOf<T>()};
  if (suitsTensorCores(device, product)) {
    bool isFloat8 = product.a.type == CUDA_R_8F_E4M3 || product.a.type == CUDA_R_8F_E5M2;
    cudaDataType input = isFloat8 ? CUDA_R_16F : product.a.type;
    const bool hasWarpgroups = device.ptx == 90;
    const Method large = hasWarpgroups ? Method{Family::Warpgroups, warpgroupTile, input}
                                       : Method{Family::LargeTensor, largeTensorTile, input};
    const Method small = {Family::SmallTensor, squareTile, input};
    extent.batches *= smallSplit(device, product, small);
    if (!product.hasLists() && input != CUDA_R_64F && product.depth >= 64 &&
        usefulShare(device, product.extent, large.tile) * bestSplit(device, product, large).gain >
            (hasWarpgroups ? 0.5 : 0.6) * usefulShare(device, extent, squareTile))
      return large;
    return small;
  }
  if (isFloating<T> && device.kind == Device::Nvidia && !product.hasLists() &&
      product.depth >= 32 &&
      usefulShare(device, extent, wideTile) > 0.7 * usefulShare(device, extent, squareTile))
    return {Family::WideTiles, wideTile, typeOf<T>()};
  bool hasFewTiles =
      tileCount(extent, squareTile) * 4 < device.multiprocessors && product.depth <= 256;
  if (extent.rows <= 32 || hasFewTiles)
    return {Family::Tiles, smallTile, typeOf<T>()};
  return {Family::Tiles, extent.columns <= 32 && sizeof(T) < 16 ? narrowTile : squareTile,
          typeOf<T>()};
}

/// `operand`, or a copy of it that the kernel can read. Its columns go along the depth.
template <class T>
Matrix fitOperand(const Call &call, Scratch &scratch, const Method &method, const Matrix &operand,
                  Extent extent, int panelHeight) {
  if (method.family == Family::Panels)
    return pack<T>(call, scratch, extent, operand, method.input, panelHeight);
  bool along = operand.columnStep == 1 || method.input == CUDA_R_8I;
  Matrix stored = along ? operand.transposed() : operand;
  // cuBLAS asks for listed pointers to be aligned only if the depth is a multiple of 8.
  bool mayBeAligned = !operand.listed || extent.columns % 8 == 0;
  if (along)
    std::swap(extent.rows, extent.columns);
  if (operand.type == method.input &&
      (method.family == Family::Tiles || (mayBeAligned && isInChunks(stored, extent.rows))))
    return operand;
  Matrix copy =
      pack<T>(call, scratch, extent, stored, method.input, piecesOf(extent.rows, 16) * 16);
  return along ? copy.transposed() : copy;
}

template <class T> void run(const Call &call, const Method &method, const Product<T> &product) {
  if (method.family == Family::Panels)
    return multiplyPanels(call, product);
  if constexpr (isFloating<T>)
    if (method.family == Family::WideTiles)
      return multiplyWideTiles(call, product);
  if constexpr (std::is_same_v<T, float> || std::is_same_v<T, int>)
    if (method.family == Family::Warpgroups)
      return multiplyByWarpgroups(call, product);
  if constexpr (!isComplex<T>)
    if (method.isTensor())
      return multiplyOnTensorCores(call, product, method.family == Family::LargeTensor);
  multiplyTiles(call, product, method.tile);
}

/// How deep the pieces are into which a product with too few tiles for the device is cut.
template <class T>
Index pieceDepth(const Device &device, const Method &method, const Product<T> &product) {
  if (method.family == Family::Panels || method.family == Family::WideTiles ||
      product.extent.batches > 1 || product.hasLists())
    return product.depth;
  const Index pieces = method.isLargeTensor() ? bestSplit(device, product, method).pieces
                                              : smallSplit(device, product, method);
  return pieces == 1 ? product.depth : piecesOf(product.depth, pieces * 64) * 64;
}

/// Sums into scratch memory, in pieces of this depth, and has a second kernel write the result.
template <class T>
void runInTwoSteps(Call &call, const Method &method, const Product<T> &whole, Index depth) {
  Product<T> pieces = whole;
  Index count = piecesOf(whole.depth, depth), each = whole.extent.rows * whole.extent.columns;
  if (count > 1) {
    pieces.extent.batches = count;
    pieces.depth = depth;
    pieces.wholeDepth = whole.depth;
    pieces.a.batchStep = whole.a.at(0, depth);
    pieces.b.batchStep = whole.b.at(depth, 0);
  }
  Scratch scratch(call);
  pieces.c = Matrix(scratch.array<T>(each * pieces.extent.batches), whole.extent.rows, each);
  pieces.beta = 0;
  pieces.bias = nullptr;
  run(call, method, pieces);
  combine<T>(call, {whole.extent, 1, pieces.c, whole.beta, whole.c, whole.c, int(count), whole.band,
                    whole.realDiagonal, whole.bias});
}

bool canWrite(const Method &method, const Matrix &c, cudaDataType sumType) {
  if (method.family == Family::Panels || method.family == Family::Tiles)
    return c.type == sumType && (!c.listed || method.family == Family::Tiles);
  return c.rowStep == 1 && (c.type == sumType || (c.type == method.input && sizeOf(c.type) == 2));
}

template <class T> void multiplyWith(Call &call, const Method &method, Product<T> product) {
  auto [rows, columns, batches] = product.extent;
  Scratch forA(call), forB(call);
  product.a = fitOperand<T>(call, forA, method, product.a, {rows, product.depth, batches},
                            method.tile.rows);
  product.b = fitOperand<T>(call, forB, method, product.b.transposed(),
                            {columns, product.depth, batches}, method.tile.columns)
                  .transposed();
  Index depth = pieceDepth(call.device, method, product);
  if (depth == product.depth && canWrite(method, product.c, typeOf<T>()))
    run(call, method, product);
  else
    runInTwoSteps(call, method, product, depth);
}

/// Kernels write columns best, and their narrow tiles stand upright.
template <class T> void turnIfBetter(Product<T> &product) {
  auto &[rows, columns, batches] = product.extent;
  if (product.bias || !(least(rows, columns) <= 32 ? rows < columns : product.c.rowStep != 1))
    return;
  std::swap(rows, columns);
  std::swap(product.a, product.b);
  for (Matrix *matrix : {&product.a, &product.b, &product.c})
    *matrix = matrix->transposed();
  product.band = product.band.transposed();
}

/// Tiles would be nearly empty. Neighbouring threads must read neighbours, or else little.
template <class T> bool isThin(const Device &device, const Product<T> &product) {
  auto [rows, columns, batches] = product.extent;
  return device.kind != Device::Cpu && columns == 1 && batches >= device.multiprocessors &&
         !product.bias && product.band.holds(rows, 0) && product.depth <= 256 &&
         (product.a.rowStep == 1 || product.depth <= 16);
}

} // namespace

bool isInChunks(const Matrix &matrix, Index rows) {
  int size = sizeOf(matrix.type), chunk = 16 / size;
  uintptr_t start = matrix.listed ? 0 : reinterpret_cast<uintptr_t>(matrix.pointer);
  return matrix.rowStep == 1 && rows % chunk == 0 && matrix.columnStep % chunk == 0 &&
         matrix.batchStep % chunk == 0 && (start + matrix.offset * size) % 16 == 0;
}

Precision precisionOf(cublasMath_t math) {
  unsigned mode = math & ~CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
  return mode == CUBLAS_PEDANTIC_MATH  ? Precision::Pedantic
         : mode == CUBLAS_DEFAULT_MATH ? Precision::Full
                                       : Precision::Reduced;
}

Precision precisionOf(cublasComputeType_t compute) {
  if (compute >= CUBLAS_COMPUTE_32F_FAST_16F)
    return Precision::Reduced;
  return compute % 2 ? Precision::Pedantic : Precision::Full;
}

template <class T> void multiply(Call &call, Product<T> product) {
  if (product.extent.isEmpty())
    return;
  if (product.depth == 0 || product.alpha.isKnownAs(0)) {
    if (product.bias || !product.beta.isKnownAs(1))
      combine<T>(call, {product.extent, 0, product.c, product.beta, product.c, product.c, 1,
                        product.band, product.realDiagonal, product.bias});
    return;
  }
  requireSupport(product.depth < INT_MAX - 4096);
  turnIfBetter(product);
  if constexpr (isFloating<T>)
    if (isThin(call.device, product))
      return multiplyThin(call, product);
  Method method = chooseMethod(call.device, product);

  // A large batch goes in groups, which bounds the scratch memory.
  auto [rows, columns, batches] = product.extent;
  Index bytesEach = ((rows + columns + 32) * (product.depth + 16) + rows * columns) * sizeof(T);
  Index group = most((call.device.kind == Device::Cpu ? 16LL << 20 : 1LL << 30) / bytesEach, 1);
  for (Index first = 0; first < batches; first += group) {
    Product<T> some = product;
    some.extent.batches = least(group, batches - first);
    for (Matrix *matrix : {&some.a, &some.b, &some.c})
      *matrix = matrix->fromBatch(first);
    multiplyWith(call, method, some);
  }
}

#define INSTANTIATE(T) template void multiply(Call &, Product<T>);
CUPORT_EACH_NUMBER(INSTANTIATE)
INSTANTIATE(int)

} // namespace cuport::blas
