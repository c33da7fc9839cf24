// Pitched allocations, copies and fills.
#include "array.h"

namespace cuport::shim {
namespace {

/// NVIDIA's, so that a program's padding is the same on both.
constexpr size_t pitchStep = 512;

cudaPitchedPtr allocatePitched(cudaExtent extent) {
  size_t pitch = roundUp(extent.width, pitchStep), size = pitch * extent.height * extent.depth;
  require(pitch >= extent.width && productFits(pitch, extent.height) &&
              productFits(pitch * extent.height, extent.depth),
          cudaErrorMemoryAllocation);
  return {allocateForUser(*currentDevice(), size), pitch, extent.width, extent.height};
}

Place placeOf(cudaArray_t handle, cudaPitchedPtr pointer, cudaPos at, Extent extent) {
  require(!handle != !pointer.ptr);
  if (handle) {
    std::shared_ptr<Array> array = arrayOf(handle);
    require(at.x <= array->extent.width);
    return array->at(at.x * array->texelSize(), at.y, at.z, extent);
  }
  require(!at.x || (at.x <= pointer.pitch && extent.width <= pointer.pitch - at.x));
  require(extent.depth <= 1 || (at.y <= pointer.ysize && extent.height <= pointer.ysize - at.y));
  Place place(pointer.ptr, pointer.pitch, pointer.pitch * pointer.ysize);
  place.start = place.row(at.y, at.z) + at.x;
  return place;
}

Copy copy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
            size_t height, cudaMemcpyKind kind) {
  require(width <= toPitch && width <= fromPitch,
          height > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue);
  return {{to, toPitch}, {from, fromPitch}, {width, height}, kind};
}

Fill fill3D(cudaPitchedPtr pointer, int byte, cudaExtent extent) {
  require(extent.depth <= 1 || extent.height <= pointer.ysize);
  return {{pointer.ptr, pointer.pitch, pointer.pitch * pointer.ysize},
          {extent.width, extent.height, extent.depth},
          repeatByte(byte)};
}

} // namespace

Copy toCopy(const cudaMemcpy3DParms &given) {
  // The width counts texels if either end is an array.
  size_t unit = 1;
  for (cudaArray_t array : {given.srcArray, given.dstArray})
    if (array)
      unit = arrayOf(array)->texelSize();
  require(!given.srcArray || arrayOf(given.srcArray)->texelSize() == unit);
  require(given.extent.width <= SIZE_MAX / unit);
  Extent extent = {given.extent.width * unit, given.extent.height, given.extent.depth};
  return {placeOf(given.dstArray, given.dstPtr, given.dstPos, extent),
          placeOf(given.srcArray, given.srcPtr, given.srcPos, extent), extent, given.kind};
}

} // namespace cuport::shim

using namespace cuport::shim;

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
  return api(__func__, [&] {
    require(pointer && pitch);
    cudaPitchedPtr allocated = allocatePitched({width, height, 1});
    *pointer = allocated.ptr;
    *pitch = allocated.pitch;
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *pointer, cudaExtent extent) {
  return api(__func__, [&] {
    require(pointer);
    *pointer = allocatePitched(extent);
  });
}

cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  return api(__func__, [&] {
    submit(*streamOf(nullptr), copy2D(to, toPitch, from, fromPitch, width, height, kind),
           Blocking::Yes);
  });
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return api(__func__, [&] {
    submit(*streamOf(stream), copy2D(to, toPitch, from, fromPitch, width, height, kind));
  });
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *copy) {
  return api(__func__, [&] { submit(*streamOf(nullptr), toCopy(out(copy)), Blocking::Yes); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy, cudaStream_t stream) {
  return api(__func__, [&] { submit(*streamOf(stream), toCopy(out(copy))); });
}

cudaError_t cudaMemset2D(void *pointer, size_t pitch, int byte, size_t width, size_t height) {
  return cudaMemset3D({pointer, pitch, width, height}, byte, {width, height, 1});
}

cudaError_t cudaMemset2DAsync(void *pointer, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream) {
  return cudaMemset3DAsync({pointer, pitch, width, height}, byte, {width, height, 1}, stream);
}

cudaError_t cudaMemset3D(cudaPitchedPtr pointer, int byte, cudaExtent extent) {
  return api(__func__,
             [&] { submit(*streamOf(nullptr), fill3D(pointer, byte, extent), Blocking::Yes); });
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr pointer, int byte, cudaExtent extent,
                              cudaStream_t stream) {
  return api(__func__, [&] { submit(*streamOf(stream), fill3D(pointer, byte, extent)); });
}
