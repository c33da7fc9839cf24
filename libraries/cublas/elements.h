// Reads and writes elements whose type is known only at run time. For kernels.
#pragma once

#include "numbers.h"

#include <cuda_fp8.h>

namespace cuport::blas {

/// `T` is the type of the element, or one that it is computed in.
template <class T> __device__ T loadAs(cudaDataType type, const void *base, Index index) {
  if constexpr (std::is_same_v<T, float>) {
    if (type == CUDA_R_16F)
      return static_cast<const __half *>(base)[index];
    if (type == CUDA_R_16BF)
      return static_cast<const __nv_bfloat16 *>(base)[index];
    if (type == CUDA_R_32I)
      return float(static_cast<const int *>(base)[index]);
    if (type == CUDA_R_8F_E4M3 || type == CUDA_R_8F_E5M2)
      return __half(__nv_cvt_fp8_to_halfraw(static_cast<const unsigned char *>(base)[index],
                                            type == CUDA_R_8F_E4M3 ? __NV_E4M3 : __NV_E5M2));
  }
  if constexpr (sizeof(T) == 4)
    if (type == CUDA_R_8I)
      return static_cast<const signed char *>(base)[index];
  if constexpr (std::is_same_v<T, float2>)
    if (type == CUDA_C_8I) {
      const signed char *pair = static_cast<const signed char *>(base) + 2 * index;
      return {float(pair[0]), float(pair[1])};
    }
  return static_cast<const T *>(base)[index];
}

/// Rounds to the nearest, and saturates bytes.
template <class T> __device__ void storeAs(cudaDataType type, void *base, Index index, T value) {
  if constexpr (sizeof(T) == 4) {
    if (type == CUDA_R_8I) {
      static_cast<signed char *>(base)[index] = min(max(__float2int_rn(value), -128), 127);
      return;
    }
  }
  if constexpr (std::is_same_v<T, float>) {
    if (type == CUDA_R_16F)
      static_cast<__half *>(base)[index] = __half(value);
    else if (type == CUDA_R_16BF)
      static_cast<__nv_bfloat16 *>(base)[index] = __nv_bfloat16(value);
    else if (type == CUDA_R_32F)
      static_cast<float *>(base)[index] = value;
    else
      static_cast<unsigned char *>(base)[index] = __nv_cvt_float_to_fp8(
          value, __NV_SATFINITE, type == CUDA_R_8F_E4M3 ? __NV_E4M3 : __NV_E5M2);
  } else {
    static_cast<T *>(base)[index] = value;
  }
}

} // namespace cuport::blas
