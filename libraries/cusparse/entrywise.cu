// Arithmetic with one thread for each entry of a sparse operand.
#include "device.cuh"
#include "products.h"

namespace cuport::sparse {
namespace {

template <class T>
__global__ void sampleProduct(Index count, Update<T> update, Dense a, Dense b, Sparse c) {
  if (threadIndex() >= count)
    return;
  Index batch = threadIndex() / c.entries, entry = threadIndex() % c.entries;
  Index place = batch * c.entryStride + entry;
  Index row = rowOf(c, entry, batch), column = c.columnOf[place];
  Index left = a.place(c.isTransposed ? column : row, 0, batch);
  Index right = b.place(0, c.isTransposed ? row : column, batch);
  T sum = {};
#pragma unroll 4
  for (Index k = 0; k < a.columns; k++)
    sum = sum +
          load<T>(a.values, left + k * a.columnStride) * load<T>(b.values, right + k * b.rowStride);
  update.apply(c.values, place, sum);
}

template <class T> __global__ void addEntries(Index count, Update<T> update, Sparse x, Values y) {
  Index entry = threadIndex();
  if (entry < count)
    update.apply(y, x.columnOf[entry], load<T>(x.values, entry));
}

} // namespace

void multiplyAtEntries(cudaStream_t stream, const Scaling &scaling, const Dense &a, const Dense &b,
                       const Sparse &c) {
  withFloatingType(scaling.type, [&](auto zero) {
    launch(sampleProduct<decltype(zero)>, stream, c.entries * c.batches, scaling, a, b, c);
  });
}

void combine(cudaStream_t stream, const Scaling &scaling, const Sparse &x, const Dense &y) {
  combine(stream, {{0}, scaling.beta, scaling.type}, Dense(), y);
  withFloatingType(scaling.type, [&](auto zero) {
    launch(addEntries<decltype(zero)>, stream, x.entries, Scaling{scaling.alpha, {1}}, x, y.values);
  });
}

} // namespace cuport::sparse
