// Triangular solves and incomplete factorisations, with one thread for each row of a level.
#include "device.cuh"
#include "levels.h"

namespace cuport::sparse {
namespace {

/// Calls `work(row, column)`. Each column of the right-hand side has `blocks` blocks of its own.
template <class Work>
__global__ void __launch_bounds__(blockSize)
    visitLevels(const Index *rows, const Index *starts, Index level, Index endLevel,
                unsigned blocks, Work work) {
  Index thread = Index(blockIdx.x % blocks) * blockSize + threadIdx.x;
  for (; level < endLevel; level++) {
    for (Index i = starts[level] + thread; i < starts[level + 1]; i += Index(blocks) * blockSize)
      work(rows[i], blockIdx.x / blocks);
    __syncthreads();
  }
}

template <class Work>
void byLevels(cudaStream_t stream, const Levels &levels, Index columns, const Work &work) {
  for (const Levels::Step &step : levels.steps) {
    Index blocks = divideUp(step.rows, blockSize);
    launchBlocks(visitLevels<Work>, stream, blocks * columns, blockSize, levels.rows, levels.starts,
                 step.firstLevel, step.endLevel, blocks, work);
  }
}

template <class T> struct SolveRow {
  const Index *offsets, *columns;
  Values values, diagonal;
  Scalar<T> alpha;
  Dense x, y;

  __device__ void operator()(Index row, Index column) const {
    T rest = alpha.get() * load<T>(x.values, x.place(row, column));
    for (Index i = offsets[row], end = offsets[row + 1]; i < end; i++)
      rest = rest - load<T>(values, i) * element<T>(y.values, y.place(columns[i], column));
    element<T>(y.values, y.place(row, column)) = diagonal.at ? rest / load<T>(diagonal, row) : rest;
  }
};

template <class T> __device__ auto magnitude(T value) {
  if constexpr (isComplex<T>)
    return hypot(value.x, value.y);
  else
    return fabs(value);
}

template <class T> __device__ auto realPart(T value) {
  if constexpr (isComplex<T>)
    return value.x;
  else
    return value;
}

/// A matrix with sorted rows that is being factorised in place.
template <class T> struct InPlace {
  Indices offsets, columnOf;
  T *values;
  const Index *diagonals;
  unsigned *zeroPivot;

  InPlace(const Factorisation &plan, const Sparse &a)
      : offsets(a.rowData), columnOf(a.columnOf), values(static_cast<T *>(a.values.at)),
        diagonals(plan.diagonals), zeroPivot(plan.zeroPivot) {}

  /// Calls `visit(i, j)` for the entries of two ranges that are in the same column.
  template <class Visit>
  __device__ void intersect(Index i, Index endI, Index j, Index endJ, Visit visit) const {
    while (i < endI && j < endJ) {
      Index left = columnOf[i], right = columnOf[j];
      if (left == right)
        visit(i, j);
      i += left <= right;
      j += right <= left;
    }
  }
};

template <class T> struct FactorLuRow {
  InPlace<T> a;
  bool boosts;
  Scalar<double> tolerance;
  Scalar<T> boost;

  __device__ void operator()(Index row, Index) const {
    T *values = a.values;
    Index end = a.offsets[row + 1], own = a.diagonals[row];
    for (Index i = a.offsets[row]; i < end && a.columnOf[i] < row; i++) {
      Index above = a.columnOf[i], pivot = a.diagonals[above];
      if (pivot < 0)
        continue;
      T factor = values[i] = values[i] / values[pivot];
      a.intersect(i + 1, end, pivot + 1, a.offsets[above + 1],
                  [&](Index to, Index from) { values[to] = values[to] - factor * values[from]; });
    }
    if (own < 0)
      return;
    if (boosts && magnitude(values[own]) <= tolerance.get())
      values[own] = boost.get();
    if (isZero(values[own]))
      atomicMin(a.zeroPivot, unsigned(row));
  }
};

template <class T> struct FactorCholeskyRow {
  InPlace<T> a;

  __device__ void operator()(Index row, Index) const {
    T *values = a.values;
    Index start = a.offsets[row], end = a.offsets[row + 1];
    for (Index i = start; i < end && a.columnOf[i] <= row; i++) {
      Index above = a.columnOf[i], pivot = a.diagonals[above];
      if (pivot < 0)
        continue;
      T rest = values[i];
      a.intersect(start, i, a.offsets[above], pivot, [&](Index left, Index right) {
        rest = rest - values[left] * conjugate(values[right]);
      });
      if (above < row) {
        values[i] = rest / values[pivot];
        continue;
      }
      values[i] = T{sqrt(fabs(realPart(rest)))};
      if (!(realPart(rest) > 0))
        atomicMin(a.zeroPivot, unsigned(row));
    }
  }
};

} // namespace

void solve(cudaStream_t stream, const Solver &solver, const Factor &alpha, const Dense &x,
           const Dense &y) {
  Values values = {solver.values, solver.type, solver.isConjugated}, diagonal = values;
  diagonal.at = solver.hasUnitDiagonal ? nullptr : static_cast<char *>(solver.diagonal);
  withFloatingType(solver.type, [&](auto zero) {
    using T = decltype(zero);
    byLevels(stream, solver.levels, y.columns,
             SolveRow<T>{solver.offsets, solver.columns, values, diagonal, Scalar<T>(alpha), x, y});
  });
}

void factorLu(cudaStream_t stream, const Factorisation &plan, const Sparse &a) {
  withFloatingType(a.values.type, [&](auto zero) {
    using T = decltype(zero);
    byLevels(stream, plan.levels, 1,
             FactorLuRow<T>{
                 {plan, a}, plan.boosts, Scalar<double>(plan.tolerance), Scalar<T>(plan.boost)});
  });
}

void factorCholesky(cudaStream_t stream, const Factorisation &plan, const Sparse &a) {
  withFloatingType(a.values.type, [&](auto zero) {
    byLevels(stream, plan.levels, 1, FactorCholeskyRow<decltype(zero)>{{plan, a}});
  });
}

} // namespace cuport::sparse
