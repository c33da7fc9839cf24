// Forward and backward substitution, for triangular matrices in any storage.
#include "storage.h"

namespace cuport::blas {

constexpr int tileSide = 32, sidesPerBlock = 8;

/// Indices count in the order in which the unknowns are found, which makes every matrix lower.
template <class T, bool Lists>
__global__ void substituteTiles(Index n, Index reach, Storage storage, Layout layoutA,
                                const void *matrices, Factor<T> alphaFactor, const void *alphaAt,
                                bool applied, Layout layoutB, void *sides, Index sideCount) {
  __shared__ T tile[tileSide][tileSide + 1];
  __shared__ T known[sidesPerBlock][tileSide];
  unsigned blocksEach = piecesOf(sideCount, sidesPerBlock), batch = blockIdx.x / blocksEach;
  int lane = threadIdx.x % tileSide, group = threadIdx.x / tileSide;
  Index side = Index(blockIdx.x % blocksEach) * sidesPerBlock + group;
  const T *a = layoutA.matrix<T, Lists>(matrices, batch);
  T *b = layoutB.matrix<T, Lists>(sides, batch) + layoutB.at(0, side);
  T alpha = valueOf(alphaFactor, alphaAt);
  Band band = storage.shown();
  auto place = [n, forward = band.above == 0](Index index) {
    return forward ? index : n - 1 - index;
  };

  for (Index top = 0; top < n; top += tileSide) {
    bool exists = side < sideCount && top + lane < n;
    T *mine = b + layoutB.at(place(top + lane), 0), value = exists ? *mine : T{};
    if (applied)
      value = alpha * value;

    for (Index left = most(top - reach, 0) / tileSide * tileSide; left <= top; left += tileSide) {
      __syncthreads();
#pragma unroll
      for (int turn = 0; turn < tileSide / sidesPerBlock; turn++) {
        int line = group + turn * sidesPerBlock;
        int i = storage.transposed ? line : lane, j = storage.transposed ? lane : line;
        bool wanted = top + i < n && left + j < n && !isZero(alpha);
        tile[i][j] = wanted ? storage.element(a, place(top + i), place(left + j)) : T{};
      }
      known[group][lane] =
          left < top && side < sideCount ? b[layoutB.at(place(left + lane), 0)] : T{};
      __syncthreads();
      for (int j = 0; j < tileSide && left < top; j++)
        value = value - tile[lane][j] * known[group][j];
    }

    for (int j = 0; j < least<Index>(n - top, tileSide); j++) {
      if (lane == j)
        known[group][j] = value = storage.diagonal == Diagonal::One ? value : value / tile[j][j];
      __syncthreads();
      if (lane > j)
        value = value - tile[lane][j] * known[group][j];
    }
    if (exists)
      *mine = isZero(alpha) ? T{} : value;
  }
}

template <class T> void substitute(const Call &call, const Solution<T> &solution) {
  enqueue(call, solution.a.listed ? substituteTiles<T, true> : substituteTiles<T, false>,
          piecesOf(solution.sides, sidesPerBlock) * solution.batches, tileSide * sidesPerBlock,
          solution.storage.rows, solution.storage.band.below + solution.storage.band.above,
          solution.storage, solution.a, solution.a.pointer, solution.alpha.factor,
          solution.alpha.at, solution.applied, solution.b, solution.b.pointer, solution.sides);
}

template <class T> __device__ T fromLane(T value, int lane) {
  if constexpr (isComplex<T>)
    return {fromLane(value.x, lane), fromLane(value.y, lane)};
  else
    return __shfl_sync(~0U, value, lane);
}

/// A thread keeps its row's unknown, and the row's part of a column of tiles, in registers. The
/// matrix is lower with these steps.
template <class T>
__global__ void substituteInWarps(int n, const T *a, Index rowStep, Index columnStep,
                                  bool conjugated, bool unit, T *x, Index incx) {
  __shared__ T known[vectorSolverRows];
  int row = threadIdx.x;
  T value = row < n ? x[row * incx] : T{}, diagonal = fromReal<T>(1);
  if (row < n && !unit)
    diagonal = conjugate(a[row * (rowStep + columnStep)], conjugated);
  T inverse = fromReal<T>(1) / diagonal;

  for (int left = 0; left < n; left += tileSide) {
    int count = row < n ? row - left : 0;
    T elements[tileSide];
#pragma unroll
    for (int j = 0; j < tileSide; j++)
      elements[j] =
          j < count ? conjugate(a[row * rowStep + (left + j) * columnStep], conjugated) : T{};
    if (row / tileSide == left / tileSide) {
#pragma unroll
      for (int j = 0; j < tileSide; j++) {
        T found = fromLane(value * inverse, j);
        value = j < count ? value - elements[j] * found : value;
      }
      known[row] = value * inverse;
    }
    __syncthreads();
    if (count >= tileSide) {
#pragma unroll
      for (int j = 0; j < tileSide; j++)
        value = value - elements[j] * known[left + j];
    }
  }
  if (row < n)
    x[row * incx] = value / diagonal;
}

template <class T> void substituteVector(const Call &call, const Solution<T> &solution) {
  const Storage &storage = solution.storage;
  Index direction = storage.shown().above == 0 ? 1 : -1,
        first = direction > 0 ? 0 : storage.rows - 1;
  Matrix a = (storage.transposed ? solution.a.transposed() : solution.a).from(first, first);
  Matrix x = solution.b.from(first, 0);
  enqueue(call, substituteInWarps<T>, 1, vectorSolverRows, storage.rows,
          static_cast<T *>(a.pointer) + a.offset, direction * a.rowStep, direction * a.columnStep,
          storage.conjugated, storage.diagonal == Diagonal::One,
          static_cast<T *>(x.pointer) + x.offset, direction * x.rowStep);
}

#define INSTANTIATE(T)                                                                             \
  template void substitute(const Call &, const Solution<T> &);                                     \
  template void substituteVector(const Call &, const Solution<T> &);
CUPORT_EACH_NUMBER(INSTANTIATE)

} // namespace cuport::blas
