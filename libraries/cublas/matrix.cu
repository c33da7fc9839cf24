// Sums, conversions and copies of dense matrices.
#include "matrix.h"

#include "elements.h"

namespace cuport::blas {

template <class T> struct Terms {
  Factor<T> alpha, beta;
  Layout a, b, d;
  Band band;
  int parts;
  bool realDiagonal, biased;
};

template <class T, bool Lists>
__global__ void combineRuns(Runs runs, Terms<T> terms, const void *alphaAt, const void *a,
                            const void *betaAt, const void *b, void *d, const void *bias) {
  Runs::Run run = runs.mine();
  T alpha = valueOf(terms.alpha, alphaAt), beta = valueOf(terms.beta, betaAt);
  for (Index column = run.column; column < run.column + run.length; column++) {
    if (!terms.band.holds(run.row, column))
      continue;
    T sum{};
    if (!isZero(alpha)) {
      const void *base = terms.a.template base<Lists>(a, run.batch);
      Index index = terms.a.start(run.batch) + terms.a.at(run.row, column);
      sum = loadAs<T>(terms.a.type, base, index);
#pragma unroll 8
      for (int part = 1; part < terms.parts; part++)
        sum = sum + static_cast<const T *>(base)[index + part * terms.a.batchStep];
      sum = alpha * conjugate(sum, terms.a.conjugated);
    }
    if (!isZero(beta)) {
      T term = loadAs<T>(terms.b.type, terms.b.template base<Lists>(b, run.batch),
                         terms.b.start(run.batch) + terms.b.at(run.row, column));
      sum = multiplyAdd(beta, conjugate(term, terms.b.conjugated), sum);
    }
    if (terms.biased)
      sum = sum + loadAs<T>(terms.d.type, bias, run.row);
    if (terms.realDiagonal && run.row == column)
      sum = fromReal<T>(realPart(sum));
    storeAs(terms.d.type, terms.d.template base<Lists>(d, run.batch),
            terms.d.start(run.batch) + terms.d.at(run.row, column), sum);
  }
}

template <class T> void combine(const Call &call, const Combination<T> &sum) {
  Runs runs(call, sum.extent);
  Terms<T> terms{sum.alpha.factor, sum.beta.factor,    sum.a, sum.b, sum.d, sum.band, sum.parts,
                 sum.realDiagonal, sum.bias != nullptr};
  bool lists = sum.a.listed || sum.b.listed || sum.d.listed;
  enqueue(call, lists ? combineRuns<T, true> : combineRuns<T, false>, runs.blocks(), Runs::threads,
          runs, terms, sum.alpha.at, sum.a.pointer, sum.beta.at, sum.b.pointer, sum.d.pointer,
          sum.bias);
}

template <class T>
__global__ void multiplyRuns(Runs runs, Layout layoutA, const T *a, Layout layoutB, const T *b,
                             Layout layoutC, T *c) {
  Runs::Run run = runs.mine();
  for (Index i = run.row, j = run.column; j < run.column + run.length; j++)
    c[layoutC.at(i, j)] = a[layoutA.at(i, j)] * b[layoutB.at(i, j)];
}

template <class T>
void multiplyElements(const Call &call, Extent extent, const Matrix &a, const Matrix &b,
                      const Matrix &c) {
  Runs runs(call, extent);
  enqueue(call, multiplyRuns<T>, runs.blocks(), Runs::threads, runs, a, static_cast<T *>(a.pointer),
          b, static_cast<T *>(b.pointer), c, static_cast<T *>(c.pointer));
}

/// `runs` covers the padding too, which starts at `rows`.
template <class T, bool Lists>
__global__ void packRuns(Runs runs, Index rows, Layout layout, const void *from, cudaDataType type,
                         Index height, void *to) {
  Runs::Run run = runs.mine();
  const void *base = layout.base<Lists>(from, run.batch);
  Index source = layout.start(run.batch) + layout.at(run.row, run.column);
  Index inPanel = run.row % height;
  Index target = (run.batch * runs.extent.rows + run.row - inPanel) * runs.extent.columns +
                 run.column * height + inPanel;
  for (int i = 0; i < run.length; i++) {
    T value = run.row < rows ? loadAs<T>(layout.type, base, source + i * layout.columnStep) : T{};
    storeAs(type, to, target + i * height, conjugate(value, layout.conjugated));
  }
}

template <class T>
Matrix pack(const Call &call, Scratch &scratch, Extent extent, const Matrix &from,
            cudaDataType type, Index height) {
  bool shared = !from.listed && from.batchStep == 0;
  Extent padded{piecesOf(extent.rows, height) * height, extent.columns,
                shared ? 1 : extent.batches};
  Index each = padded.rows * padded.columns;
  Matrix to(scratch.allocate(each * padded.batches * sizeOf(type)), type, height,
            shared ? 0 : each);
  Runs runs(call, padded);
  enqueue(call, from.listed ? packRuns<T, true> : packRuns<T, false>, runs.blocks(), Runs::threads,
          runs, extent.rows, from, from.pointer, type, height, to.pointer);
  return to;
}

int sizeOf(cudaDataType type) {
  if (type == CUDA_C_64F)
    return 16;
  if (type == CUDA_R_64F || type == CUDA_C_32F)
    return 8;
  if (type == CUDA_R_32F || type == CUDA_R_32I)
    return 4;
  return type == CUDA_R_16F || type == CUDA_R_16BF || type == CUDA_C_8I ? 2 : 1;
}

#define INSTANTIATE_SUM(T)                                                                         \
  template void combine(const Call &, const Combination<T> &);                                     \
  template Matrix pack<T>(const Call &, Scratch &, Extent, const Matrix &, cudaDataType, Index);
#define INSTANTIATE(T)                                                                             \
  INSTANTIATE_SUM(T)                                                                               \
  template void multiplyElements<T>(const Call &, Extent, const Matrix &, const Matrix &,          \
                                    const Matrix &);
CUPORT_EACH_NUMBER(INSTANTIATE)
INSTANTIATE_SUM(int)

} // namespace cuport::blas
