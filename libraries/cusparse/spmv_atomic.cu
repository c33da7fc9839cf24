// A transposed or COO matrix times a vector, where any block may add to any element of the result.
#include "products.h"
#include "tiles.cuh"

namespace cuport::sparse {
namespace {

template <class T> __global__ void scaleVector(Index count, T *y, T beta, const T *betaAt) {
  T factor = Scalar<T>(beta, betaAt).get();
  if (threadIndex() < count && factor != 1)
    y[threadIndex()] = factor == 0 ? 0 : factor * y[threadIndex()];
}

template <class T>
__global__ void __launch_bounds__(tileThreads)
    addToColumns(Index items, int base, const Index *firstRows, const int *offsets,
                 const int *columns, const T *values, const T *x, T *y, T alpha, const T *alphaAt) {
  __shared__ int ends[tileLength];
  const Tile tile(firstRows[blockIdx.x], firstRows[blockIdx.x + 1], items);
  for (int row = threadIdx.x; row < tile.ended; row += tileThreads)
    ends[row] = offsets[tile.firstRow + row + 1] - base - tile.firstEntry;
  __syncthreads();

  T factor = Scalar<T>(alpha, alphaAt).get(), products[share];
  int targets[share];
#pragma unroll
  for (int i = 0; i < share; i++) {
    int entry = i * tileThreads + threadIdx.x;
    if (entry < tile.entries) {
      targets[i] = columns[tile.firstEntry + entry];
      products[i] = values[tile.firstEntry + entry];
    }
  }
#pragma unroll
  for (int i = 0; i < share; i++) {
    int entry = i * tileThreads + threadIdx.x;
    if (entry < tile.entries) {
      int row = firstWhere<int>(0, tile.ended, [&](int row) { return ends[row] > entry; });
      atomicAdd(y + (targets[i] - base), factor * x[tile.firstRow + row] * products[i]);
    }
  }
}

/// Neighbouring entries with one target share an atomic.
template <class T>
__global__ void __launch_bounds__(tileThreads)
    addRuns(Index entries, int base, const int *targetOf, const int *sourceOf, const T *values,
            const T *x, T *y, T alpha, const T *alphaAt) {
  __shared__ T products[tileLength];
  __shared__ int targets[tileLength];
  Index first = Index(blockIdx.x) * tileLength;
#pragma unroll
  for (int i = 0; i < share; i++) {
    int place = i * tileThreads + threadIdx.x;
    Index entry = min(first + place, entries - 1);
    T product = values[entry] * x[sourceOf[entry] - base];
    targets[place] = targetOf[entry] - base;
    products[place] = first + place < entries ? product : 0;
  }
  __syncthreads();

  T factor = Scalar<T>(alpha, alphaAt).get(), sum = 0;
#pragma unroll
  for (int i = 0; i < share; i++) {
    int place = threadIdx.x * share + i;
    sum += products[place];
    if (i == share - 1 || targets[place + 1] != targets[place]) {
      if (sum != 0)
        atomicAdd(y + targets[place], factor * sum);
      sum = 0;
    }
  }
}

template <class T>
void add(cudaStream_t stream, const Scaling &scaling, const Sparse &a, const void *x, void *y,
         void *tiles) {
  Scalar<T> alpha(scaling.alpha), beta(scaling.beta);
  launch(scaleVector<T>, stream, a.height(), y, beta.value, beta.onDevice);
  void *rows = a.rowData.at, *columns = a.columnOf.at;
  if (a.isCompressed)
    return launchBlocks(addToColumns<T>, stream, tileCount(a), tileThreads, a.rows + a.entries,
                        a.columnOf.base, firstRowsIn(tiles), rows, columns, a.values.at, x, y,
                        alpha.value, alpha.onDevice);
  if (a.isTransposed)
    std::swap(rows, columns);
  launchBlocks(addRuns<T>, stream, divideUp(a.entries, tileLength), tileThreads, a.entries,
               a.columnOf.base, rows, columns, a.values.at, x, y, alpha.value, alpha.onDevice);
}

} // namespace

void addByTiles(cudaStream_t stream, const Scaling &scaling, const Sparse &a, const Dense &x,
                const Dense &y, void *tiles, bool isDivided) {
  if (a.isCompressed && !isDivided)
    findTiles(stream, a, tiles);
  (scaling.type == CUDA_R_32F ? add<float> : add<double>)(stream, scaling, a, x.values.at,
                                                          y.values.at, tiles);
}

} // namespace cuport::sparse
