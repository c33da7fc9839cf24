// Which types a product may mix, for GemmEx and cuBLASLt.
#pragma once

#include "product.h"

namespace cuport::blas {

/// The type in which we sum such a product. Fails unless cuBLAS takes the combination.
cudaDataType sumTypeOf(cublasComputeType_t compute, cudaDataType input, cudaDataType output);

inline bool hasHalfScalars(cublasComputeType_t compute) {
  return compute == CUBLAS_COMPUTE_16F || compute == CUBLAS_COMPUTE_16F_PEDANTIC;
}

/// Calls `body` with a value of the type that `sumTypeOf` named.
template <class Body> void withSumType(cudaDataType type, Body body) {
  if (type == CUDA_R_32F)
    body(float{});
  else if (type == CUDA_R_64F)
    body(double{});
  else if (type == CUDA_C_32F)
    body(float2{});
  else if (type == CUDA_C_64F)
    body(double2{});
  else
    body(int{});
}

template <class T> Scalar<T> untypedScalar(const Call &call, const void *given, bool isHalf) {
  if constexpr (std::is_same_v<T, float>)
    if (isHalf)
      return {call, static_cast<const __half *>(given)};
  return {call, static_cast<const T *>(given)};
}

} // namespace cuport::blas
