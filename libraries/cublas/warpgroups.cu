// The kernel for large tiles on the tensor cores of compute capability 9.0.
#include "warpgroups.h"

#include "tensor_store.h"

namespace cuport::blas {

template <class In, bool AlongA, bool AlongB>
__global__ void multiplyInWarpgroups(Tiling<Wide<In>> tiling, Plan<Wide<In>> plan,
                                     const void *alphaAt, const void *a, const void *b,
                                     const void *betaAt, void *c, const void *bias) {
  using T = Wide<In>;
  __shared__ __align__(128) char room[ringRoom];
  Tile<T> tile = tileOf(tiling, alphaAt, warpgroupTile.rows, warpgroupTile.columns);
  T inOrder[sumsPerThread] = {};
  sumInWarpgroups<In, In, AlongA, AlongB>(inOrder, tile, plan, a, b, room);

  T sums[2][sumsPerThread / 2];
#pragma unroll
  for (int i = 0; i < sumsPerThread; i++)
    sums[i / 2 % 2][i / 4 * 2 + i % 2] = inOrder[i];
  T beta = valueOf(plan.beta, betaAt);
  Index top = tile.row + threadIdx.x / 32 * 16;
  if constexpr (sizeof(In) == 2)
    if (plan.c.type != CUDA_R_32F)
      return storeFragments(sums, plan, tile.alpha, beta, top, tile.column,
                            plan.c.template matrix<In, false>(c, tile.batch), bias, room);
  storeFragments(sums, plan, tile.alpha, beta, top, tile.column,
                 plan.c.template matrix<T, false>(c, tile.batch), bias, room);
}

template <class In, class T> static void enqueueFor(const Call &call, const Product<T> &product) {
  ProductKernel<T> kernel = multiplyInWarpgroups<In, true, true>;
  if constexpr (sizeof(In) > 1) {
    ProductKernel<T> kernels[2][2] = {
        {multiplyInWarpgroups<In, false, false>, multiplyInWarpgroups<In, false, true>},
        {multiplyInWarpgroups<In, true, false>, kernel}};
    kernel = kernels[product.a.columnStep == 1][product.b.rowStep == 1];
  }
  enqueueProduct(call, kernel, warpgroupTile, threads, product);
}

void multiplyByWarpgroups(const Call &call, const Product<float> &product) {
  if (product.a.type == CUDA_R_16F)
    enqueueFor<__half>(call, product);
  else if (product.a.type == CUDA_R_16BF)
    enqueueFor<__nv_bfloat16>(call, product);
  else
    enqueueFor<float>(call, product);
}

void multiplyByWarpgroups(const Call &call, const Product<int> &product) {
  enqueueFor<signed char>(call, product);
}

} // namespace cuport::blas
