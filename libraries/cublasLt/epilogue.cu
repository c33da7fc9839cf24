// Activations, their gradients, scales, and the gradient of a bias.
#include "epilogue.h"

#include "scales.h"

#include "libraries/cublas/elements.h"

namespace cuport::blas {

/// GELU is x * (1 + tanh(u)) / 2, with u = scale * (x + cubic * x^3).
template <class T> struct Gelu {
  static constexpr T scale = 0.7978845608028654, cubic = 0.044715;

  static __device__ T value(T x) { return x * (1 + tanh(scale * x * (1 + cubic * x * x))) / 2; }
  static __device__ T slope(T x) {
    T t = tanh(scale * x * (1 + cubic * x * x));
    return (1 + t + x * (1 - t * t) * scale * (1 + 3 * cubic * x * x)) / 2;
  }
};

template <class T> struct Steps {
  Factor<T> alpha, beta;
  Layout sums, c, d, bias, auxiliary;
  Index alphaBatchStep;
  Activation activation;
  bool alphaByRow, betaByRow, keepsSums;
};

template <class T>
__global__ void finishRuns(Runs runs, Steps<T> steps, const T *alphaAt, void *sums, const T *betaAt,
                           const void *c, void *d, const void *bias, void *auxiliary,
                           const float *scaleA, const float *scaleB, const float *scaleC,
                           const float *scaleD, float *largest) {
  Runs::Run run = runs.mine();
  T alpha = steps.alphaByRow ? alphaAt[run.batch * steps.alphaBatchStep + run.row]
                             : valueOf(steps.alpha, alphaAt);
  T beta = steps.betaByRow ? betaAt[run.row] : valueOf(steps.beta, betaAt);
  alpha *= scaleAt(scaleA) * scaleAt(scaleB);
  beta *= scaleAt(scaleC);
  T added = bias ? loadAs<T>(steps.bias.type, bias, steps.bias.start(run.batch) + run.row) : 0;
  float seen = 0;

  for (Index column = run.column; column < run.column + run.length; column++) {
    auto indexIn = [&](const Layout &layout) {
      return layout.start(run.batch) + layout.at(run.row, column);
    };
    T x =
        alpha == 0 ? added : alpha * loadAs<T>(steps.sums.type, sums, indexIn(steps.sums)) + added;
    if (beta != 0)
      x += beta * loadAs<T>(steps.c.type, c, indexIn(steps.c));

    Index other = indexIn(steps.auxiliary);
    if (steps.activation == Activation::GeluGradient)
      x *= Gelu<T>::slope(loadAs<T>(steps.auxiliary.type, auxiliary, other));
    if (steps.activation == Activation::ReluGradient)
      x = static_cast<const unsigned char *>(auxiliary)[other / 8] >> other % 8 & 1 ? x : 0;
    if (steps.keepsSums)
      static_cast<T *>(sums)[indexIn(steps.sums)] = x;
    if (steps.activation == Activation::Relu)
      x = x < 0 ? 0 : x;
    if (steps.activation == Activation::Gelu) {
      if (auxiliary)
        storeAs(steps.auxiliary.type, auxiliary, other, x);
      x = Gelu<T>::value(x);
    }
    seen = fmaxf(seen, absolute(x));
    storeAs<T>(steps.d.type, d, indexIn(steps.d), x * scaleAt(scaleD));
  }
  noteLargest(largest, seen);
}

/// A row of `runs` is a byte of the mask.
template <class T>
__global__ void markPositive(Runs runs, Index rows, Layout layout, const T *sums, Layout bits,
                             unsigned char *mask) {
  Runs::Run run = runs.mine();
  for (Index column = run.column, top = 8 * run.row; column < run.column + run.length; column++) {
    int byte = 0;
    for (int i = 0; i < 8 && top + i < rows; i++)
      byte |= (sums[layout.start(run.batch) + layout.at(top + i, column)] > 0) << i;
    mask[(bits.start(run.batch) + bits.at(top, column)) / 8] = byte;
  }
}

template <class T>
void applyEpilogue(const Call &call, const Epilogue<T> &job, const MatmulSettings &settings) {
  bool masks = job.activation == Activation::Relu && job.auxiliary.pointer;
  Steps<T> steps{job.alpha.factor,
                 job.beta.factor,
                 job.sums,
                 job.c,
                 job.d,
                 job.bias,
                 job.auxiliary,
                 settings.alphaBatchStep,
                 job.activation,
                 job.alphaByRow,
                 job.betaByRow,
                 masks || job.activation >= Activation::ReluGradient};
  Runs runs(call, job.extent);
  enqueue(call, finishRuns<T>, runs.blocks(), Runs::threads, runs, steps,
          static_cast<const T *>(job.alpha.at), job.sums.pointer,
          static_cast<const T *>(job.beta.at), job.c.pointer, job.d.pointer, job.bias.pointer,
          job.auxiliary.pointer, settings.scaleA, settings.scaleB, settings.scaleC, settings.scaleD,
          settings.largest);
  if (!masks)
    return;
  Runs bytes(call, {piecesOf(job.extent.rows, 8), job.extent.columns, job.extent.batches});
  enqueue(call, markPositive<T>, bytes.blocks(), Runs::threads, bytes, job.extent.rows, job.sums,
          static_cast<T *>(job.sums.pointer), job.auxiliary,
          static_cast<unsigned char *>(job.auxiliary.pointer));
}

constexpr int rowsPerBlock = 8, lanesPerRow = 32;

template <class T>
__global__ void sumEachRow(Extent extent, Layout layout, const void *from, Layout result,
                           void *to) {
  __shared__ T shares[lanesPerRow][rowsPerBlock];
  unsigned blocksEach = piecesOf(extent.rows, rowsPerBlock), batch = blockIdx.x / blocksEach;
  int inBlock = threadIdx.x % rowsPerBlock, lane = threadIdx.x / rowsPerBlock;
  Index row = Index(blockIdx.x % blocksEach) * rowsPerBlock + inBlock;
  T sum = 0;
  for (Index column = lane; column < extent.columns && row < extent.rows; column += lanesPerRow)
    sum += loadAs<T>(layout.type, from, layout.start(batch) + layout.at(row, column));
  shares[lane][inBlock] = sum;
  __syncthreads();
  if (lane == 0 && row < extent.rows) {
    for (int other = 1; other < lanesPerRow; other++)
      sum += shares[other][inBlock];
    storeAs(result.type, to, result.start(batch) + row, sum);
  }
}

template <class T>
void sumRows(const Call &call, Extent extent, const Matrix &from, const Matrix &to) {
  enqueue(call, sumEachRow<T>, piecesOf(extent.rows, rowsPerBlock) * extent.batches,
          rowsPerBlock * lanesPerRow, extent, from, from.pointer, to, to.pointer);
}

#define INSTANTIATE(T)                                                                             \
  template void applyEpilogue(const Call &, const Epilogue<T> &, const MatmulSettings &);          \
  template void sumRows<T>(const Call &, Extent, const Matrix &, const Matrix &);
INSTANTIATE(float)
INSTANTIATE(double)

} // namespace cuport::blas
