// Sparse matrices times dense ones, and the scaling of dense results.
#include "device.cuh"
#include "device_array.h"
#include "products.h"

namespace cuport::sparse {
namespace {

/// The columns of a result, or the entries of a matrix, that one thread takes.
constexpr int share = 4;

struct Position {
  Index row, column, batch;
};

/// Numbers a grid so that neighbouring threads touch neighbouring elements of `layout`.
__device__ Position positionOf(Index thread, Index rows, Index columns, const Dense &layout) {
  Index batch = thread / (rows * columns), rest = thread - batch * rows * columns;
  if (layout.columnStride == 1)
    return {rest / columns, rest % columns, batch};
  return {rest % rows, rest / rows, batch};
}

template <class T>
__global__ void multiplyRows(Index count, Update<T> update, Sparse a, Dense b, Dense c) {
  if (threadIndex() >= count)
    return;
  Index step = divideUp(c.columns, share);
  Position at = positionOf(threadIndex(), c.rows, step, b);
  Index row = at.batch * a.rowDataStride + at.row, skipped = at.batch * a.entryStride;
  T sums[share] = {};
  for (Index i = skipped + a.rowData[row], end = skipped + a.rowData[row + 1]; i < end; i++) {
    T value = load<T>(a.values, i);
    Index from = b.place(a.columnOf[i], at.column, at.batch);
#pragma unroll
    for (int j = 0; j < share; j++)
      if (at.column + j * step < c.columns)
        sums[j] = sums[j] + value * load<T>(b.values, from + j * step * b.columnStride);
  }
#pragma unroll
  for (int j = 0; j < share; j++)
    if (at.column + j * step < c.columns)
      update.apply(c.values, c.place(at.row, at.column + j * step, at.batch), sums[j]);
}

/// Adds `alpha a b` to `c`. Neighbouring entries with one target share an atomic.
template <class T>
__global__ void addProducts(Index count, Scalar<T> alpha, Sparse a, Dense b, Dense c) {
  if (threadIndex() >= count)
    return;
  Position at = positionOf(threadIndex(), divideUp(a.entries, share), c.columns, c);
  Index first = at.row * share, end = min(first + share, a.entries);
  Index row = rowOf(a, first, at.batch), skipped = at.batch * a.entryStride, target = 0;
  T sum = {};
  for (Index i = first; i <= end; i++) {
    Index next = -1;
    T product = {};
    if (i < end) {
      if (!a.isCompressed || a.rowData[at.batch * a.rowDataStride + row + 1] <= i)
        row = rowOf(a, i, at.batch);
      Index column = a.columnOf[skipped + i];
      next = a.isTransposed ? column : row;
      product = load<T>(a.values, skipped + i) *
                load<T>(b.values, b.place(a.isTransposed ? row : column, at.column, at.batch));
    }
    if (i > first && next != target) {
      addAtomically(&element<T>(c.values, c.place(target, at.column, at.batch)), alpha.get() * sum);
      sum = {};
    }
    target = next;
    sum = sum + product;
  }
}

template <class T> __global__ void combineDense(Index count, Update<T> update, Dense x, Dense y) {
  if (threadIndex() >= count)
    return;
  Position at = positionOf(threadIndex(), y.rows, y.columns, y);
  T value = x.values.at ? element<T>(x.values, x.place(at.row, at.column, at.batch)) : T{};
  update.apply(y.values, y.place(at.row, at.column, at.batch), value);
}

} // namespace

void combine(cudaStream_t stream, const Scaling &scaling, const Dense &x, const Dense &y) {
  withType(scaling.type, [&](auto zero) {
    launch(combineDense<decltype(zero)>, stream, y.rows * y.columns * y.batches, scaling, x, y);
  });
}

void multiplyByRows(cudaStream_t stream, const Scaling &scaling, const Sparse &a, const Dense &b,
                    const Dense &c) {
  withType(scaling.type, [&](auto zero) {
    launch(multiplyRows<decltype(zero)>, stream, c.rows * divideUp(c.columns, share) * c.batches,
           scaling, a, b, c);
  });
}

void multiplyByEntries(cudaStream_t stream, const Scaling &scaling, const Sparse &a, const Dense &b,
                       const Dense &c) {
  if (c.values.type != scaling.type) {
    // A narrow result is rounded once, after all its sums.
    Index size = c.rows * c.columns;
    Temporary<char> memory(stream, size * c.batches * bytesOf(scaling.type));
    Dense sums = {c.rows, c.columns, {memory, scaling.type}, 1, c.rows, c.batches, size};
    multiplyByEntries(stream, {{1}, {0}, scaling.type}, a, b, sums);
    return combine(stream, scaling, sums, c);
  }
  combine(stream, {{0}, scaling.beta, scaling.type}, Dense(), c);
  withType(scaling.type, [&](auto zero) {
    launch(addProducts<decltype(zero)>, stream, divideUp(a.entries, share) * c.columns * c.batches,
           scaling.alpha, a, b, c);
  });
}

} // namespace cuport::sparse
