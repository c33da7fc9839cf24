// Checks a resource and a way of sampling it, and describes both to kernels.
#include "descriptor.h"

#include "../pitched/array.h"

#include <CL/cl_half.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace cuport::shim {
namespace {

struct Texels {
  Place place;
  /// In bytes, rows and slices.
  Extent extent;
  cudaChannelFormatDesc format;
};

Texels texelsOf(const cudaResourceDesc &resource) {
  switch (resource.resType) {
  case cudaResourceTypeArray: {
    std::shared_ptr<Array> array = arrayOf(resource.res.array.array);
    return {array->at(0, 0, 0, array->size()), array->size(), array->format};
  }
  case cudaResourceTypeLinear: {
    const auto &linear = resource.res.linear;
    return {linear.devPtr, {linear.sizeInBytes}, linear.desc};
  }
  case cudaResourceTypePitch2D: {
    const auto &image = resource.res.pitch2D;
    size_t texelSize = texelSizeOf(image.desc);
    require(image.width && image.height && image.width <= 1 << 17 && image.height <= 1 << 17 &&
            image.width * texelSize <= image.pitchInBytes && image.pitchInBytes % texelSize == 0);
    return {
        {image.devPtr, image.pitchInBytes}, {image.width * texelSize, image.height}, image.desc};
  }
  }
  fail(cudaErrorInvalidValue);
}

void describeTexels(Descriptor &descriptor, Device &device, Texels texels) {
  size_t texelSize = texelSizeOf(texels.format);
  AllocationRef allocation = findAllocation(texels.place.start);
  require(allocation && allocation->device.get() == &device);
  size_t offset = allocation->offsetOf(texels.place.start), room = allocation->size - offset;
  // Programs name more linear memory than they have, and cudaBindTexture does so by default.
  if (texels.place.pitch == 0)
    texels.extent.width = std::min({texels.extent.width, room, texelSize * INT_MAX});
  require(texels.place.span(texels.extent) <= room);

  descriptor.texels = reinterpret_cast<uintptr_t>(deviceAddress(*allocation) + offset);
  require(descriptor.texels % texelSize == 0);
  descriptor.pitch = texels.place.pitch;
  descriptor.slicePitch = texels.place.slicePitch;
  descriptor.size[0] = texels.extent.width / texelSize;
  descriptor.size[1] = texels.extent.height;
  descriptor.size[2] = texels.extent.depth;
  descriptor.channelSize = texels.format.x / 8;
  descriptor.channels = texelSize / descriptor.channelSize;
  descriptor.isFloat = texels.format.f == cudaChannelFormatKindFloat;
  descriptor.isSigned = texels.format.f == cudaChannelFormatKindSigned;
}

uint32_t borderChannel(const Descriptor &descriptor, float color) {
  int bits = 8 * descriptor.channelSize;
  if (descriptor.readsNormalized) {
    double largest = (1 << (bits - descriptor.isSigned)) - 1;
    return int32_t(std::fmin(std::fmax(color, descriptor.isSigned ? -1 : 0), 1) * largest);
  }
  if (descriptor.isFloat && bits == 16)
    return cl_half_from_float(color, CL_HALF_RTZ);
  // An integer texture takes the float's bits.
  uint32_t stored;
  std::memcpy(&stored, &color, sizeof stored);
  return stored & ~0u >> (32 - bits);
}

void describeSampling(Descriptor &descriptor, const cudaResourceDesc &resource,
                      const cudaTextureDesc &sampling) {
  if (sampling.sRGB || sampling.seamlessCubemap)
    fail(cudaErrorNotSupported, "sRGB textures and seamless cubemaps are not implemented");
  descriptor.readsNormalized = sampling.readMode == cudaReadModeNormalizedFloat;
  require(!descriptor.readsNormalized || descriptor.channelSize < 4, cudaErrorInvalidNormSetting);
  descriptor.readsNormalized &= !descriptor.isFloat;
  if (descriptor.channelSize == 4 || !(descriptor.isFloat || descriptor.readsNormalized))
    descriptor.storedFormat = 16 * descriptor.channels + descriptor.channelSize;
  if (resource.resType == cudaResourceTypeLinear) {
    std::fill_n(descriptor.addressMode, 3, cudaAddressModeBorder);
    return;
  }

  descriptor.filters = sampling.filterMode == cudaFilterModeLinear;
  descriptor.takesNormalized = sampling.normalizedCoords != 0;
  require(!descriptor.filters || descriptor.isFloat || descriptor.readsNormalized,
          cudaErrorInvalidFilterSetting);
  for (int axis = 0; axis < 3; axis++) {
    cudaTextureAddressMode mode = sampling.addressMode[axis];
    // Only normalised coordinates wrap or mirror.
    descriptor.addressMode[axis] =
        descriptor.takesNormalized || mode == cudaAddressModeBorder ? mode : cudaAddressModeClamp;
  }
  // tex1D reads at y = 0 and so can meet the border, but a layer of one dimension has no y.
  if (resource.resType == cudaResourceTypeArray) {
    cudaExtent extent = arrayOf(resource.res.array.array)->extent;
    if (extent.depth && !extent.height)
      descriptor.addressMode[1] = cudaAddressModeClamp;
  }
  if (!descriptor.takesNormalized && descriptor.pitch <= UINT32_MAX &&
      descriptor.addressMode[0] == cudaAddressModeClamp &&
      descriptor.addressMode[1] == cudaAddressModeClamp &&
      (!descriptor.filters || descriptor.channels == 1))
    descriptor.plainFormat = descriptor.storedFormat;
  for (uint32_t channel = 0; channel < descriptor.channels; channel++)
    descriptor.border[channel] = borderChannel(descriptor, sampling.borderColor[channel]);
}

} // namespace

Descriptor describe(Device &device, const cudaResourceDesc &resource,
                    const cudaTextureDesc &sampling) {
  if (memoryOf(device)->pointers == Pointers::Offsets)
    fail(cudaErrorNotSupported, "textures and surfaces need shared virtual memory, and " +
                                    device.hardware.name + " offers none");
  Descriptor descriptor = {};
  describeTexels(descriptor, device, texelsOf(resource));
  describeSampling(descriptor, resource, sampling);
  return descriptor;
}

} // namespace cuport::shim
