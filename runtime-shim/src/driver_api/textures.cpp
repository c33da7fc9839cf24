// Arrays, and texture and surface objects.
#include "formats.h"

#include <algorithm>

namespace cuport::shim {
namespace {

struct TexelFormat {
  CUarray_format format;
  cudaChannelFormatKind kind;
  int bits;
};

constexpr TexelFormat texelFormats[] = {
    {CU_AD_FORMAT_UNSIGNED_INT8, cudaChannelFormatKindUnsigned, 8},
    {CU_AD_FORMAT_UNSIGNED_INT16, cudaChannelFormatKindUnsigned, 16},
    {CU_AD_FORMAT_UNSIGNED_INT32, cudaChannelFormatKindUnsigned, 32},
    {CU_AD_FORMAT_SIGNED_INT8, cudaChannelFormatKindSigned, 8},
    {CU_AD_FORMAT_SIGNED_INT16, cudaChannelFormatKindSigned, 16},
    {CU_AD_FORMAT_SIGNED_INT32, cudaChannelFormatKindSigned, 32},
    {CU_AD_FORMAT_HALF, cudaChannelFormatKindFloat, 16},
    {CU_AD_FORMAT_FLOAT, cudaChannelFormatKindFloat, 32}};

/// Also gives the format of its texels.
cudaResourceDesc runtimeResource(const CUDA_RESOURCE_DESC &given, cudaChannelFormatDesc &channels) {
  cudaResourceDesc resource = {cudaResourceType(given.resType), {}};
  if (given.resType == CU_RESOURCE_TYPE_ARRAY) {
    resource.res.array.array = runtimeArray(given.res.array.hArray);
    must(cudaGetChannelDesc(&channels, resource.res.array.array));
  } else if (const auto &row = given.res.linear; given.resType == CU_RESOURCE_TYPE_LINEAR) {
    channels = channelsOf(row.format, row.numChannels);
    resource.res.linear = {pointerOf(row.devPtr), channels, row.sizeInBytes};
  } else {
    require(given.resType == CU_RESOURCE_TYPE_PITCH2D, cudaErrorNotSupported);
    const auto &rows = given.res.pitch2D;
    channels = channelsOf(rows.format, rows.numChannels);
    resource.res.pitch2D = {pointerOf(rows.devPtr), channels, rows.width, rows.height,
                            rows.pitchInBytes};
  }
  return resource;
}

} // namespace

cudaChannelFormatDesc channelsOf(CUarray_format format, unsigned count) {
  for (auto [known, kind, bits] : texelFormats)
    if (known == format && (count == 1 || count == 2 || count == 4))
      return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 2 ? bits : 0, kind};
  fail(cudaErrorInvalidValue);
}

CUarray_format formatOf(const cudaChannelFormatDesc &channels) {
  for (auto [format, kind, bits] : texelFormats)
    if (kind == channels.f && bits == channels.x)
      return format;
  fail(cudaErrorInvalidValue);
}

unsigned channelCountOf(const cudaChannelFormatDesc &channels) {
  return channels.z ? 4 : channels.y ? 2 : 1;
}

cudaTextureReadMode readModeOf(unsigned flags, const cudaChannelFormatDesc &channels) {
  bool isNarrow = channels.f != cudaChannelFormatKindFloat && channels.x < 32;
  return isNarrow && !(flags & CU_TRSF_READ_AS_INTEGER) ? cudaReadModeNormalizedFloat
                                                        : cudaReadModeElementType;
}

} // namespace cuport::shim

using namespace cuport::shim;

CUresult cuArray3DCreate(CUarray *handle, const CUDA_ARRAY3D_DESCRIPTOR *shape) {
  return inContext([&] {
    require(handle && shape);
    cudaChannelFormatDesc channels = channelsOf(shape->Format, shape->NumChannels);
    cudaArray_t array = nullptr;
    must(cudaMalloc3DArray(&array, &channels, {shape->Width, shape->Height, shape->Depth},
                           shape->Flags));
    ownInContext(array, [array] { cudaFreeArray(array); });
    *handle = reinterpret_cast<CUarray>(array);
  });
}

CUresult cuArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *shape) {
  if (!shape)
    return CUDA_ERROR_INVALID_VALUE;
  const CUDA_ARRAY3D_DESCRIPTOR whole = {shape->Width,  shape->Height,      0,
                                         shape->Format, shape->NumChannels, 0};
  return cuArray3DCreate(array, &whole);
}

CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray array) {
  return inContext([&] {
    cudaChannelFormatDesc channels = {};
    cudaExtent extent = {};
    unsigned flags = 0;
    must(cudaArrayGetInfo(&channels, &extent, &flags, runtimeArray(array)));
    out(shape) = {
        extent.width, extent.height, extent.depth, formatOf(channels), channelCountOf(channels),
        flags};
  });
}

CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR *shape, CUarray array) {
  CUDA_ARRAY3D_DESCRIPTOR whole;
  CUresult result = cuArray3DGetDescriptor(shape ? &whole : nullptr, array);
  if (result == CUDA_SUCCESS)
    *shape = {whole.Width, whole.Height, whole.Format, whole.NumChannels};
  return result;
}

CUresult cuArrayDestroy(CUarray array) {
  disown(array);
  CUPORT_FORWARD(cudaFreeArray(runtimeArray(array)));
}

CUresult cuTexObjectCreate(CUtexObject *texture, const CUDA_RESOURCE_DESC *texels,
                           const CUDA_TEXTURE_DESC *given, const CUDA_RESOURCE_VIEW_DESC *view) {
  return inContext([&] {
    cudaChannelFormatDesc channels = {};
    cudaResourceDesc resource = runtimeResource(out(texels), channels);
    cudaTextureDesc sampling = {};
    for (int axis = 0; axis < 3; axis++)
      sampling.addressMode[axis] = cudaTextureAddressMode(out(given).addressMode[axis]);
    sampling.filterMode = cudaTextureFilterMode(given->filterMode);
    sampling.readMode = readModeOf(given->flags, channels);
    sampling.sRGB = (given->flags & CU_TRSF_SRGB) != 0;
    sampling.normalizedCoords = (given->flags & CU_TRSF_NORMALIZED_COORDINATES) != 0;
    std::copy_n(given->borderColor, 4, sampling.borderColor);
    return cudaCreateTextureObject(texture, &resource, &sampling,
                                   reinterpret_cast<const cudaResourceViewDesc *>(view));
  });
}

CUresult cuTexObjectDestroy(CUtexObject texture) {
  CUPORT_FORWARD(cudaDestroyTextureObject(texture));
}

CUresult cuSurfObjectCreate(CUsurfObject *surface, const CUDA_RESOURCE_DESC *texels) {
  return inContext([&] {
    cudaChannelFormatDesc channels = {};
    cudaResourceDesc resource = runtimeResource(out(texels), channels);
    return cudaCreateSurfaceObject(surface, &resource);
  });
}

CUresult cuSurfObjectDestroy(CUsurfObject surface) {
  CUPORT_FORWARD(cudaDestroySurfaceObject(surface));
}
