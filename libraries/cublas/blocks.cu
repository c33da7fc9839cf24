// Products of a large full matrix and a vector on a GPU. Each element is read once, in chunks of 16
// bytes, and can count for its row, its column or, in a symmetric matrix, both.
#include "chunks.h"
#include "storage.h"

namespace cuport::blas {

constexpr int blockLanes = 32, blockGroups = 8, blockThreads = blockLanes * blockGroups;

/// A block takes a chunk for each lane, in `passes` times `width` columns.
template <class T> struct Blocks {
  static constexpr int chunk = 16 / sizeof(T), height = blockLanes * chunk;
  static constexpr int atOnce = chunk == 1 ? 4 : 8, width = blockGroups * atOnce;
  Index rows, columns, leading;
  Band band;
  unsigned down;
  bool conjugated;
};

/// `rowSums` gets a column for each block across, and `columnSums` one for each block down.
template <class T, bool ForRows, bool ForColumns>
__global__ void multiplyBlocks(Blocks<T> blocks, int passes, Factor<T> alphaFactor,
                               const void *alphaAt, const T *a, const T *x, Index incx, T *rowSums,
                               T *columnSums) {
  constexpr int chunk = Blocks<T>::chunk, height = Blocks<T>::height;
  constexpr int atOnce = Blocks<T>::atOnce, width = Blocks<T>::width;
  __shared__ T shares[width * (blockLanes + 1)];
  int lane = threadIdx.x % blockLanes, group = threadIdx.x / blockLanes;
  Index down = blockIdx.x % blocks.down, across = blockIdx.x / blocks.down;
  Index top = down * height, row = top + lane * chunk;
  T alpha = valueOf(alphaFactor, alphaAt), sums[chunk] = {}, factors[chunk] = {};
  bool reads = row < blocks.rows && !isZero(alpha);
#pragma unroll
  for (int i = 0; i < chunk; i++)
    if (ForColumns && reads)
      factors[i] = x[(row + i) * incx];

  for (int pass = 0; pass < passes; pass++) {
    Index left = (across * passes + pass) * width, column = left + group * atOnce;
    bool isInBand =
        row - column - atOnce < blocks.band.below && column - row - chunk < blocks.band.above;
    int count = reads && isInBand ? most(least<Index>(blocks.columns - column, atOnce), 0) : 0;
    T elements[atOnce][chunk] = {}, weights[atOnce] = {};
#pragma unroll
    for (int j = 0; j < atOnce; j++)
      if (j < count) {
        copyRun<chunk>(elements[j], a + row + (column + j) * blocks.leading);
        weights[j] = ForRows ? x[(column + j) * incx] : T{};
      }
    if (ForRows && ForColumns && row - column < atOnce && column - row < chunk) {
      // The diagonal passes through here. Half of it counts for the row, and half for the column.
      int offset = row - column, inward = blocks.band.below == 0 ? -1 : 1;
#pragma unroll
      for (int j = 0; j < atOnce; j++)
#pragma unroll
        for (int i = 0; i < chunk; i++) {
          T &element = elements[j][i];
          if (offset + i == j)
            element = Real<T>(0.5) * (blocks.conjugated ? fromReal<T>(realPart(element)) : element);
          if ((offset + i - j) * inward < 0)
            element = T{};
        }
    }
#pragma unroll
    for (int j = 0; j < atOnce; j++) {
      T share{};
#pragma unroll
      for (int i = 0; i < chunk; i++) {
        sums[i] = multiplyAdd(elements[j][i], weights[j], sums[i]);
        share = multiplyAdd(conjugate(elements[j][i], blocks.conjugated), factors[i], share);
      }
      if (ForColumns)
        shares[(group * atOnce + j) * (blockLanes + 1) + lane] = share;
    }
    if constexpr (ForColumns) {
      __syncthreads();
      if (threadIdx.x < width && left + threadIdx.x < blocks.columns) {
        T sum{};
#pragma unroll
        for (int other = 0; other < blockLanes; other++)
          sum = sum + shares[threadIdx.x * (blockLanes + 1) + other];
        columnSums[down * blocks.columns + left + threadIdx.x] = alpha * sum;
      }
      __syncthreads();
    }
  }

  if constexpr (ForRows) {
#pragma unroll
    for (int i = 0; i < chunk; i++)
      shares[threadIdx.x * chunk + i] = sums[i];
    __syncthreads();
    if (threadIdx.x < height && top + threadIdx.x < blocks.rows) {
      T sum{};
      for (int other = 0; other < blockGroups; other++)
        sum = sum + shares[other * height + threadIdx.x];
      rowSums[across * blocks.rows + top + threadIdx.x] = alpha * sum;
    }
  }
}

template <class T>
bool multiplyInBlocks(Call &call, Scalar<T> alpha, const Storage &storage, bool mirrored,
                      const T *a, Vector<T> x, Scalar<T> beta, Vector<T> y) {
  using Shape = Blocks<T>;
  Index rows = storage.rows, columns = storage.columns;
  bool isFull = storage.growth == 0 &&
                storage.band.below + storage.band.above == (mirrored ? 1 : 2) * Band::all;
  bool isLarge = least(rows, columns) >= 256 && rows * columns >= (mirrored ? 1 << 16 : 1 << 22);
  if (call.device.kind == Device::Cpu || !isFull || !isLarge || rows % Shape::chunk != 0 ||
      storage.step % Shape::chunk != 0 || reinterpret_cast<uintptr_t>(a) % 16 != 0 ||
      (storage.conjugated && !storage.transposed))
    return false;

  Index down = piecesOf(rows, Shape::height), allPasses = piecesOf(columns, Shape::width);
  bool forColumns = storage.transposed, forRows = mirrored || !forColumns;
  // Longer blocks leave fewer sums of rows to add up, but there must be enough blocks.
  Index passes =
      forRows ? most(least(down * allPasses / (16 * call.device.multiprocessors), 8), 1) : 1;
  Index across = piecesOf(allPasses, passes), length = storage.height();
  Index parts = forRows * across + forColumns * down;
  Scratch scratch(call);
  T *sums = scratch.array<T>(parts * length);
  auto kernel = mirrored     ? multiplyBlocks<T, true, true>
                : forColumns ? multiplyBlocks<T, false, true>
                             : multiplyBlocks<T, true, false>;
  enqueue(call, kernel, down * across, blockThreads,
          {rows, columns, storage.step, storage.band, unsigned(down), storage.conjugated}, passes,
          alpha.factor, alpha.at, a, x.first, x.step, sums + forColumns * down * length, sums);
  addColumns(call, length, parts, sums, beta, y);
  return true;
}

#define INSTANTIATE(T)                                                                             \
  template bool multiplyInBlocks(Call &, Scalar<T>, const Storage &, bool, const T *, Vector<T>,   \
                                 Scalar<T>, Vector<T>);
CUPORT_EACH_NUMBER(INSTANTIATE)

} // namespace cuport::blas
