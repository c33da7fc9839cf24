// Reads 16 bytes at once. For kernels.
#pragma once

#include "numbers.h"

namespace cuport::blas {

/// Copies `Count` neighbours, with one instruction if they are 16 aligned bytes.
template <int Count, class T> __device__ __forceinline__ void copyRun(T *to, const T *from) {
  if constexpr (Count == 4 && std::is_same_v<T, float>) {
    float4 run = *reinterpret_cast<const float4 *>(from);
    to[0] = run.x, to[1] = run.y, to[2] = run.z, to[3] = run.w;
  } else if constexpr (Count == 2 && std::is_same_v<T, double>) {
    double2 run = *reinterpret_cast<const double2 *>(from);
    to[0] = run.x, to[1] = run.y;
  } else if constexpr (Count == 2 && std::is_same_v<T, float2>) {
    float4 run = *reinterpret_cast<const float4 *>(from);
    to[0] = {run.x, run.y}, to[1] = {run.z, run.w};
  } else {
#pragma unroll
    for (int i = 0; i < Count; i++)
      to[i] = from[i];
  }
}

} // namespace cuport::blas
