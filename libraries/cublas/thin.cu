// Products with one column, in a batch so large that a thread for each row fills the device.
#include "elements.h"
#include "tile.h"

namespace cuport::blas {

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
#pragma unroll 8
    for (int step = 0; step < depth; step++)
      sum = multiplyAdd(loadAs<T>(plan.a.type, left, row + plan.a.at(0, step)),
                        loadAs<T>(plan.b.type, right, column + plan.b.at(step, 0)), sum);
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
