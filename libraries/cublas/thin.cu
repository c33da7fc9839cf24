// Products with one column, in a batch so large that a thread for each row fills the device.
#include "elements.h"
#include "tile.h"

namespace cuport::blas {

/// Where the types are constants, the loop tests none.
template <class T>
__device__ __forceinline__ T sumProducts(int depth, cudaDataType leftType, const void *left,
                                         Index row, Index rowStep, cudaDataType rightType,
                                         const void *right, Index column, Index columnStep) {
  T sum{};
#pragma unroll 8
  for (int step = 0; step < depth; step++, row += rowStep, column += columnStep)
    sum = multiplyAdd(loadAs<T>(leftType, left, row), loadAs<T>(rightType, right, column), sum);
  return sum;
}

template <class T, bool Lists>
__global__ void multiplyRows(Runs runs, Plan<T> plan, Factor<T> alphaFactor, int depth,
                             const void *alphaAt, const void *a, const void *b, const void *betaAt,
                             void *c) {
  Runs::Run run = runs.mine();
  if (run.length == 0)
    return;
  const T alpha = valueOf(alphaFactor, alphaAt), beta = valueOf(plan.beta, betaAt);
  T sum{};
  if (!isZero(alpha)) {
    const void *left = plan.a.template base<Lists>(a, run.batch);
    const void *right = plan.b.template base<Lists>(b, run.batch);
    const Index row = plan.a.start(run.batch) + plan.a.at(run.row, 0);
    const Index column = plan.b.start(run.batch);
    auto sumAs = [&](cudaDataType leftType, cudaDataType rightType) {
      return sumProducts<T>(depth, leftType, left, row, plan.a.columnStep, rightType, right, column,
                            plan.b.rowStep);
    };
    auto areBoth = [&](cudaDataType type) { return plan.a.type == type && plan.b.type == type; };
    sum = areBoth(CUDA_R_32F)    ? sumAs(CUDA_R_32F, CUDA_R_32F)
          : areBoth(CUDA_R_16F)  ? sumAs(CUDA_R_16F, CUDA_R_16F)
          : areBoth(CUDA_R_16BF) ? sumAs(CUDA_R_16BF, CUDA_R_16BF)
                                 : sumAs(plan.a.type, plan.b.type);
  }
  void *result = plan.c.template base<Lists>(c, run.batch);
  const Index at = plan.c.start(run.batch) + plan.c.at(run.row, 0);
  sum = multiplyAdd(alpha, sum, T{});
  if (!isZero(beta))
    sum = multiplyAdd(beta, loadAs<T>(plan.c.type, result, at), sum);
  storeAs(plan.c.type, result, at, sum);
}

template <class T> void multiplyThin(const Call &call, const Product<T> &product) {
  const Runs runs(call, product.extent);
  const bool lists = product.hasLists();
  enqueue(call, lists ? multiplyRows<T, true> : multiplyRows<T, false>, runs.blocks(),
          Runs::threads, runs, {product.beta.factor, product.a, product.b, product.c},
          product.alpha.factor, int(product.depth), product.alpha.at, product.a.pointer,
          product.b.pointer, product.beta.at, product.c.pointer);
}

template void multiplyThin(const Call &, const Product<float> &);
template void multiplyThin(const Call &, const Product<double> &);

} // namespace cuport::blas
