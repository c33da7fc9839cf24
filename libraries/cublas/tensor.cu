// The shapes of tile for products on tensor cores.
#include "tensor.h"

namespace cuport::blas {

/// Its 96 KiB of shared memory fit every GPU that has these instructions. Doubles gain nothing by
/// it.
template <class In>
using LargeShape = TensorShape<In, largeTensorTile.rows, largeTensorTile.columns, 64, 64, 64, 4>;
template <class In>
using SmallShape = TensorShape<In, squareTile.rows, squareTile.columns, 32, 32,
                               sizeof(In) == 8 ? 128 : 64, sizeof(In) == 8 ? 3 : 4>;

template <class In, class T>
static void enqueueFor(const Call &call, const Product<T> &product, bool large) {
  if constexpr (sizeof(In) < 8)
    if (large)
      return enqueueFragments<LargeShape<In>, false>(call, product);
  if constexpr (sizeof(In) == 2)
    if (product.hasLists())
      return enqueueFragments<SmallShape<In>, true>(call, product);
  enqueueFragments<SmallShape<In>, false>(call, product);
}

template <class T>
void multiplyOnTensorCores(const Call &call, const Product<T> &product, bool large) {
  if constexpr (std::is_same_v<T, float>) {
    if (product.a.type == CUDA_R_16F)
      return enqueueFor<__half>(call, product, large);
    if (product.a.type == CUDA_R_16BF)
      return enqueueFor<__nv_bfloat16>(call, product, large);
  }
  enqueueFor<std::conditional_t<std::is_same_v<T, int>, signed char, T>>(call, product, large);
}

template void multiplyOnTensorCores(const Call &, const Product<float> &, bool);
template void multiplyOnTensorCores(const Call &, const Product<double> &, bool);
template void multiplyOnTensorCores(const Call &, const Product<int> &, bool);

} // namespace cuport::blas
