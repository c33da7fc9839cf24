// The two APIs' words for a texel's format, and for how it is read.
#pragma once

#include "call.h"

namespace cuport::shim {

cudaChannelFormatDesc channelsOf(CUarray_format format, unsigned count);
CUarray_format formatOf(const cudaChannelFormatDesc &channels);
unsigned channelCountOf(const cudaChannelFormatDesc &channels);

/// Without CU_TRSF_READ_AS_INTEGER, narrow integers are read as floats.
cudaTextureReadMode readModeOf(unsigned flags, const cudaChannelFormatDesc &channels);

} // namespace cuport::shim
