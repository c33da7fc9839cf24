// A compressed matrix times a vector.
//
// Entries and the ends of rows form one sequence, which is cut into tiles of equal length, so that
// neither a long row nor many empty ones hold a block up (Merrill and Garland's merge path). A row
// that crosses tiles is finished by a later kernel: no block waits, and the sums have one order.
#include "device.cuh"
#include "products.h"

namespace cuport::sparse {
namespace {

constexpr int tileThreads = 128;
/// Odd, so that threads that each read their own share of shared memory use different banks.
constexpr int share = 7;
constexpr int tileLength = tileThreads * share;

Index tileCount(const Sparse &a) { return divideUp(a.rows + a.entries, tileLength); }

/// The caller's buffer holds the first row of each tile and of the one after the last, and then
/// two sums for each tile: of that row if it ends there, and of the row that goes on.
Index *firstRowsIn(void *tiles) {
  return reinterpret_cast<Index *>((reinterpret_cast<uintptr_t>(tiles) + 15) / 16 * 16);
}

Index firstRowsRoom(const Sparse &a) { return (tileCount(a) + 2) / 2 * 2; }

__global__ void findFirstRows(Index count, Indices offsets, Index rows, Index *firstRows) {
  Index tile = threadIndex();
  if (tile < count)
    firstRows[tile] =
        firstWhere(0, rows, [&](Index row) { return offsets[row + 1] + row >= tile * tileLength; });
}

/// The products from `begin` below `end`, taking whole shares where it can.
template <class T> __device__ T sumOf(const T *products, const T *shares, int begin, int end) {
  T sum = {};
  if (end - begin >= 3 * share) {
    int first = (begin + share - 1) / share, last = end / share;
    for (int i = begin; i < first * share; i++)
      sum = sum + products[i];
    for (int i = first; i < last; i++)
      sum = sum + shares[i];
    begin = last * share;
  }
  for (int i = begin; i < end; i++)
    sum = sum + products[i];
  return sum;
}

/// `isPlain` promises 32-bit indices and values that are all of type T.
template <class T, bool isPlain>
__global__ void __launch_bounds__(tileThreads)
    multiplyTiles(Indices offsets, Indices columnOf, Values values, Values x, Values y, Index items,
                  Update<T> update, const Index *firstRows, T *heads, T *tails) {
  __shared__ T products[tileLength], shares[tileThreads];
  if constexpr (isPlain) {
    offsets.isWide = columnOf.isWide = false;
    values.type = x.type = y.type = sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F;
  }
  Index tile = blockIdx.x, firstRow = firstRows[tile], firstEntry = tile * tileLength - firstRow;
  int thread = threadIdx.x, ended = firstRows[tile + 1] - firstRow;
  int entries = min(Index(tileLength), items - tile * tileLength) - ended;

  // Every load is started before any is needed.
  std::conditional_t<isPlain, int, Index> columns[share];
  T factors[share];
#pragma unroll
  for (int i = 0; i < share; i++) {
    int entry = i * tileThreads + thread;
    columns[i] = entry < entries ? columnOf[firstEntry + entry] : 0;
    factors[i] = entry < entries ? load<T>(values, firstEntry + entry) : T{};
  }
  auto startOf = [&](int row) {
    return row > ended ? entries : int(offsets[firstRow + row] - firstEntry);
  };
  int begin = thread ? startOf(thread) : 0, end = startOf(thread + 1);
#pragma unroll
  for (int i = 0; i < share; i++)
    if (i * tileThreads + thread < entries)
      factors[i] = factors[i] * load<T>(x, columns[i]);
#pragma unroll
  for (int i = 0; i < share; i++)
    products[i * tileThreads + thread] = factors[i];
  __syncthreads();

  T own = {};
#pragma unroll
  for (int i = 0; i < share; i++)
    own = own + products[thread * share + i];
  shares[thread] = own;
  __syncthreads();

  for (int row = thread; row <= ended; row += tileThreads) {
    if (row != thread)
      begin = startOf(row), end = startOf(row + 1);
    T sum = sumOf(products, shares, begin, end);
    if (row == ended)
      tails[tile] = sum;
    else if (row == 0)
      heads[tile] = sum;
    else
      update.apply(y, firstRow + row, sum);
  }
}

template <class T>
__global__ void finishFirstRows(Index count, Indices offsets, Values y, Update<T> update,
                                const Index *firstRows, const T *heads, const T *tails) {
  Index tile = threadIndex();
  if (tile >= count || firstRows[tile] == firstRows[tile + 1])
    return;
  Index row = firstRows[tile];
  T sum = heads[tile];
#pragma unroll 8
  for (Index earlier = (offsets[row] + row) / tileLength; earlier < tile; earlier++)
    sum = sum + tails[earlier];
  update.apply(y, row, sum);
}

} // namespace

size_t tileBytes(const Sparse &a, cudaDataType type) {
  return 16 + firstRowsRoom(a) * sizeof(Index) + 2 * tileCount(a) * bytesOf(type);
}

void findTiles(cudaStream_t stream, const Sparse &a, void *tiles) {
  launch(findFirstRows, stream, tileCount(a) + 1, a.rowData, a.rows, firstRowsIn(tiles));
}

void multiplyByTiles(cudaStream_t stream, const Scaling &scaling, const Sparse &a, const Dense &x,
                     const Dense &y, void *tiles) {
  withType(scaling.type, [&](auto zero) {
    using T = decltype(zero);
    Index count = tileCount(a), *firstRows = firstRowsIn(tiles);
    T *heads = reinterpret_cast<T *>(firstRows + firstRowsRoom(a)), *tails = heads + count;
    auto *kernel = multiplyTiles<T, false>;
    if constexpr (std::is_floating_point_v<T>)
      if (!a.rowData.isWide && !a.columnOf.isWide && a.values.type == scaling.type)
        kernel = multiplyTiles<T, true>;
    launchBlocks(kernel, stream, count, tileThreads, a.rowData, a.columnOf, a.values, x.values,
                 y.values, a.rows + a.entries, scaling, firstRows, heads, tails);
    launch(finishFirstRows<T>, stream, count, a.rowData, y.values, scaling, firstRows, heads,
           tails);
  });
}

} // namespace cuport::sparse
