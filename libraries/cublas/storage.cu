// Products with a vector, outer products and copies, for matrices in any storage.
#include "storage.h"

namespace cuport::blas {

constexpr int rowThreads = 256;

/// How the rows of a product with a vector are shared out: `lanes` threads of a block sum one row,
/// or one of its `parts`.
struct Sharing {
  int lanes, parts;
  Index partLength, blocksPerPart;
};

/// Sums `count` products. The steps between a row's elements grow in a packed matrix.
template <class T>
__device__ T sumAlong(const T *a, Index step, Index growth, bool conjugated, const T *x,
                      Index xStep, Index count) {
  constexpr int atOnce = sizeof(T) == 4 ? 8 : 4;
  T sum{};
  for (; count >= atOnce; count -= atOnce) {
    T elements[atOnce], factors[atOnce];
#pragma unroll
    for (int i = 0; i < atOnce; i++, a += step, step += growth, x += xStep) {
      elements[i] = *a;
      factors[i] = *x;
    }
#pragma unroll
    for (int i = 0; i < atOnce; i++)
      sum = multiplyAdd(conjugate(elements[i], conjugated), factors[i], sum);
  }
  for (; count > 0; count--, a += step, step += growth, x += xStep)
    sum = multiplyAdd(conjugate(*a, conjugated), *x, sum);
  return sum;
}

/// With several parts, `y` is a matrix with a column for each.
template <class T>
__global__ void multiplyRows(Storage storage, Sharing sharing, Factor<T> alphaFactor,
                             const void *alphaAt, const T *a, const T *x, Index incx,
                             Factor<T> betaFactor, const void *betaAt, T *y, Index incy) {
  __shared__ T sums[rowThreads];
  // Neighbouring threads read neighbouring elements.
  int lanes = sharing.lanes, rows = rowThreads / lanes;
  int lane = storage.transposed ? threadIdx.x % lanes : threadIdx.x / rows;
  int laneGap = storage.transposed ? 1 : rows;
  unsigned part = blockIdx.x / unsigned(sharing.blocksPerPart);
  Index row = (blockIdx.x - part * sharing.blocksPerPart) * rows +
              (storage.transposed ? threadIdx.x / lanes : threadIdx.x % rows);
  T alpha = valueOf(alphaFactor, alphaAt), sum{};

  if (row < storage.height() && !isZero(alpha)) {
    Band band = storage.shown();
    Index begin = most(row - band.below, 0), end = least(row + band.above + 1, storage.width());
    if (storage.diagonal != Diagonal::Stored) {
      // Only a triangle has such a diagonal, which is at one end of the row.
      begin += band.below == 0;
      end -= band.below != 0;
      if (lane == 0 && part == 0 && storage.diagonal != Diagonal::Zero)
        sum = storage.element(a, row, row) * x[row * incx];
    }
    // The lanes of all rows keep to the same columns.
    Index from = part * sharing.partLength;
    end = least(end, from + sharing.partLength);
    Index column = most(begin, from);
    column += (lane - column) & (lanes - 1);
    Index start = storage.transposed ? storage.at(column, row) : storage.at(row, column);
    Index step = storage.transposed ? lanes : storage.at(row, column + lanes) - start;
    Index growth = storage.transposed ? 0 : storage.growth * lanes * lanes;
    sum = sum + sumAlong(a + start, step, growth, storage.conjugated, x + column * incx,
                         lanes * incx, (end - column + lanes - 1) >> (31 - __clz(lanes)));
  }

  sums[threadIdx.x] = sum;
  __syncthreads();
  if (lane < 16 && lanes > 16) {
    for (int other = 16; other < lanes; other += 16)
      sum = sum + sums[threadIdx.x + other * laneGap];
    sums[threadIdx.x] = sum;
  }
  __syncthreads();
  if (lane == 0 && row < storage.height()) {
    for (int other = 1; other < min(lanes, 16); other++)
      sum = sum + sums[threadIdx.x + other * laneGap];
    T beta = valueOf(betaFactor, betaAt), *result = y + (part * storage.height() + row) * incy;
    *result = isZero(beta) ? alpha * sum : multiplyAdd(beta, *result, alpha * sum);
  }
}

static Sharing shareRows(const Device &device, const Storage &storage) {
  Index rows = storage.height(), width = storage.width();
  Index length = least(width, storage.band.below + storage.band.above + 1);
  Index lanes = 1, parts = 1;
  if (device.kind == Device::Cpu) {
    // The threads of a block run in turn, so the columns that they cross must stay in the cache.
    if (!storage.transposed && length == width && rows * width > 1 << 16)
      parts = least(piecesOf(width, 16), 1024);
  } else {
    Index threads = device.multiprocessors * 2048LL, widest = storage.transposed ? 256 : 8;
    // A row that is not contiguous gets more lanes only as needed to fill the device.
    if (!storage.transposed && rows * width <= 1 << 22)
      widest = 32;
    while (lanes < widest && lanes * 4 < length &&
           (rows * lanes < threads || (storage.transposed && lanes * 32 < length)))
      lanes *= 2;
    if (length == width && (length > lanes * 64 || rows * width > 1 << 22))
      parts = most(least(least(2 * threads / (rows * lanes), length / (lanes * 16)), 256), 1);
  }
  Index partLength = piecesOf(width, parts * lanes) * lanes;
  return {int(lanes), int(piecesOf(width, partLength)), partLength,
          piecesOf(rows, rowThreads / lanes)};
}

constexpr int partLanes = 16, partRows = rowThreads / partLanes;

template <class T>
__global__ void addParts(Index rows, int count, const T *parts, Factor<T> betaFactor,
                         const void *betaAt, T *y, Index incy) {
  __shared__ T sums[rowThreads];
  Index row = Index(blockIdx.x) * partRows + threadIdx.x % partRows;
  int lane = threadIdx.x / partRows, end = row < rows ? count : 0;
  T beta = valueOf(betaFactor, betaAt), sum{};
#pragma unroll 4
  for (int part = lane; part < end; part += partLanes)
    sum = sum + parts[part * rows + row];
  sums[threadIdx.x] = sum;
  __syncthreads();
  if (lane == 0 && row < rows) {
    for (int other = 1; other < partLanes; other++)
      sum = sum + sums[threadIdx.x + other * partRows];
    y[row * incy] = isZero(beta) ? sum : multiplyAdd(beta, y[row * incy], sum);
  }
}

template <class T>
void addColumns(const Call &call, Index rows, int count, const T *parts, Scalar<T> beta,
                Vector<T> y) {
  enqueue(call, addParts<T>, piecesOf(rows, partRows), rowThreads, rows, count, parts, beta.factor,
          beta.at, y.first, y.step);
}

template <class T>
void multiplyVector(Call &call, Scalar<T> alpha, const Storage &storage, const T *a, Vector<T> x,
                    Scalar<T> beta, Vector<T> y) {
  if (multiplyInBlocks(call, alpha, storage, false, a, x, beta, y))
    return;
  Sharing sharing = shareRows(call.device, storage);
  auto multiplyInto = [&](Scalar<T> kept, T *to, Index step) {
    enqueue(call, multiplyRows<T>, sharing.blocksPerPart * sharing.parts, rowThreads, storage,
            sharing, alpha.factor, alpha.at, a, x.first, x.step, kept.factor, kept.at, to, step);
  };
  if (sharing.parts == 1)
    return multiplyInto(beta, y.first, y.step);
  Scratch scratch(call);
  Index rows = storage.height();
  T *sums = scratch.array<T>(rows * sharing.parts);
  multiplyInto(0, sums, 1);
  addColumns(call, rows, sharing.parts, sums, beta, y);
}

template <class T>
__global__ void addOuterRuns(Runs runs, Factor<T> alphaFactor, const void *alphaAt, const T *x,
                             Index incx, const T *y, Index incy, bool conjugating, bool twice,
                             Storage storage, T *a) {
  Runs::Run run = runs.mine();
  T alpha = valueOf(alphaFactor, alphaAt);
  Index row = run.row, begin = most(run.column, row - storage.band.below);
  Index count = least(run.column + run.length, row + storage.band.above + 1) - begin;
  if (count <= 0 || isZero(alpha))
    return;
  T left = alpha * x[row * incx],
    mirrored = twice ? conjugate(alpha, conjugating) * y[row * incy] : T{};
  T *start = a + storage.at(row, begin), values[Runs::longest];
  Index step = storage.step + storage.growth * begin;
#pragma unroll
  for (int i = 0; i < Runs::longest; i++)
    if (i < count) {
      values[i] = multiplyAdd(left, conjugate(y[(begin + i) * incy], conjugating),
                              start[i * step + storage.growth * (i * (i + 1) / 2)]);
      if (twice)
        values[i] = multiplyAdd(mirrored, conjugate(x[(begin + i) * incx], conjugating), values[i]);
    }
#pragma unroll
  for (int i = 0; i < Runs::longest; i++)
    if (i < count)
      start[i * step + storage.growth * (i * (i + 1) / 2)] =
          storage.diagonal == Diagonal::RealPart && row == begin + i
              ? fromReal<T>(realPart(values[i]))
              : values[i];
}

template <class T>
void addOuterProduct(const Call &call, Scalar<T> alpha, Vector<T> x, Vector<T> y, bool conjugating,
                     bool twice, const Storage &storage, T *a) {
  Runs runs(call, {storage.rows, storage.columns});
  enqueue(call, addOuterRuns<T>, runs.blocks(), Runs::threads, runs, alpha.factor, alpha.at,
          x.first, x.step, y.first, y.step, conjugating, twice, storage, a);
}

template <class T>
__global__ void copyStoredRuns(Runs runs, Storage from, Storage mirror, const T *a, Storage to,
                               T *b) {
  Runs::Run run = runs.mine();
  for (Index column = run.column; column < run.column + run.length; column++)
    if (to.band.holds(run.row, column))
      b[to.at(run.row, column)] = from.shown().holds(run.row, column)
                                      ? from.element(a, run.row, column)
                                      : mirror.element(a, run.row, column);
}

template <class T>
void copyStored(const Call &call, const Storage &from, const Storage &mirror, const T *a,
                const Storage &to, T *b) {
  Runs runs(call, {to.rows, to.columns});
  enqueue(call, copyStoredRuns<T>, runs.blocks(), Runs::threads, runs, from, mirror, a, to, b);
}

#define INSTANTIATE(T)                                                                             \
  template void addColumns(const Call &, Index, int, const T *, Scalar<T>, Vector<T>);             \
  template void multiplyVector(Call &, Scalar<T>, const Storage &, const T *, Vector<T>,           \
                               Scalar<T>, Vector<T>);                                              \
  template void addOuterProduct(const Call &, Scalar<T>, Vector<T>, Vector<T>, bool, bool,         \
                                const Storage &, T *);                                             \
  template void copyStored(const Call &, const Storage &, const Storage &, const T *,              \
                           const Storage &, T *);
CUPORT_EACH_NUMBER(INSTANTIATE)

} // namespace cuport::blas
