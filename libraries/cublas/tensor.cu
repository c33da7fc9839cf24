// The shapes of tile for products on tensor cores.
#include "tensor.h"

namespace cuport::blas {

template <class In>
using LargeShape =
    std::conditional_t<sizeof(In) == 8, TensorShape<In, 128, 128, 64, 32, 128, 3, true>,
                       TensorShape<In, 256, 128, 64, 64, 128, 3, true>>;
template <class In> using SmallShape = TensorShape<In, 64, 64, 32, 32, 64, 4>;

template <class In, class T>
static void enqueueFor(const Call &call, const Product<T> &product, bool large) {
  if (large)
    return enqueueFragments<LargeShape<In>, false>(call, product);
  if constexpr (sizeof(In) == 2)
    if (product.a.listed || product.b.listed || product.c.listed)
      return enqueueFragments<SmallShape<In>, true>(call, product);
  enqueueFragments<SmallShape<In>, false>(call, product);
}

TileSize tensorTile(cudaDataType type, bool large) {
  if (!large)
    return {SmallShape<float>::rows, SmallShape<float>::columns};
  if (type == CUDA_R_64F)
    return {LargeShape<double>::rows, LargeShape<double>::columns};
  return {LargeShape<float>::rows, LargeShape<float>::columns};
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
