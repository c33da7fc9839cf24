// The description of a texture or surface that kernels read. opencl/texture.cl is the other side.
#pragma once

#include "../core/user_memory.h"

#include <cuport/api/textures.h>

namespace cuport::shim {

/// cuport_texture_t.
struct Descriptor {
  uint32_t border[4];
  int32_t size[4], addressMode[4];
  uint64_t texels, pitch, slicePitch;
  uint32_t channels, channelSize;
  uint32_t isFloat, isSigned;
  uint32_t readsNormalized, filters, takesNormalized;
  uint32_t storedFormat, plainFormat, unused;
};

/// Fails for what CUDA refuses, and on a device that has no real addresses.
Descriptor describe(Device &device, const cudaResourceDesc &resource,
                    const cudaTextureDesc &sampling);

} // namespace cuport::shim
