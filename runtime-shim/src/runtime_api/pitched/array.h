// A CUDA array: texels in ordinary device memory, row after row with no gaps.
#pragma once

#include "../core/user_memory.h"

#include <cuport/api/pitched.h>

namespace cuport::shim {

struct Array {
  /// Gone once the device is reset.
  std::weak_ptr<Allocation> memory;
  cudaChannelFormatDesc format;
  /// As the program gave it: in texels, with 0 for a dimension that it lacks.
  cudaExtent extent;
  unsigned flags;

  size_t texelSize() const;
  /// In bytes, rows and slices.
  Extent size() const;
  /// The place of a box, which must be inside. `x` is in bytes.
  Place at(size_t x, size_t y, size_t z, Extent box) const;
};

std::shared_ptr<Array> arrayOf(cudaArray_const_t handle);

/// The bytes of a texel. Fails for a format that CUDA does not take.
size_t texelSizeOf(const cudaChannelFormatDesc &format);

Copy toCopy(const cudaMemcpy3DParms &parameters);

} // namespace cuport::shim
