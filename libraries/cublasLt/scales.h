// What kernels do with the scales of 8-bit floats.
#pragma once

namespace cuport::blas {

__device__ inline float scaleAt(const float *scale) { return scale ? *scale : 1; }

/// Floats that are not negative are in the order of their bits.
__device__ inline void noteLargest(float *largest, float magnitude) {
  if (largest && magnitude > *largest)
    atomicMax(reinterpret_cast<int *>(largest), __float_as_int(magnitude));
}

} // namespace cuport::blas
