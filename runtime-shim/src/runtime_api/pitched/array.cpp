// Arrays, and the copies that name one.
#include "array.h"

#include <algorithm>

namespace cuport::shim {
namespace {

using ArrayHandles = Handles<cudaArray_const_t, Array>;

void checkShape(cudaExtent extent, unsigned flags) {
  constexpr size_t largestSide = 1 << 17;
  constexpr unsigned known =
      cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap | cudaArrayTextureGather;
  require(extent.width && !(flags & ~known) &&
          std::max({extent.width, extent.height, extent.depth}) <= largestSide);
  if (flags & cudaArrayLayered)
    require(extent.depth);
  else
    require(extent.height || !extent.depth);
  if (flags & cudaArrayCubemap)
    require(extent.width == extent.height &&
            (flags & cudaArrayLayered ? extent.depth % 6 == 0 : extent.depth == 6));
}

Place placeIn(cudaArray_const_t array, size_t x, size_t y, size_t width, size_t height) {
  return arrayOf(array)->at(x, y, 0, {width, height});
}

/// A run of bytes that may go on from one row into the next.
Place runIn(cudaArray_const_t handle, size_t x, size_t y, size_t size) {
  std::shared_ptr<Array> array = arrayOf(handle);
  Extent whole = array->size();
  Place start = array->at(x, y, 0, {0});
  require(size <= whole.width * (whole.height - y) - x);
  return start;
}

Copy withArray(Copy copy, cudaMemcpyKind withHost) {
  require(copy.kind == withHost || copy.kind == cudaMemcpyDeviceToDevice ||
              copy.kind == cudaMemcpyDefault,
          cudaErrorInvalidMemcpyDirection);
  return copy;
}

Copy toArray(Place to, Place from, Extent extent, cudaMemcpyKind kind) {
  return withArray({to, from, extent, kind}, cudaMemcpyHostToDevice);
}

Copy fromArray(Place to, Place from, Extent extent, cudaMemcpyKind kind) {
  return withArray({to, from, extent, kind}, cudaMemcpyDeviceToHost);
}

void copyNow(const Copy &copy) { submit(*streamOf(nullptr), copy, Blocking::Yes); }

} // namespace

size_t texelSizeOf(const cudaChannelFormatDesc &format) {
  int bits = format.x, total = bits + format.y + format.z + format.w;
  bool isInteger =
      format.f == cudaChannelFormatKindSigned || format.f == cudaChannelFormatKindUnsigned;
  require((isInteger || format.f == cudaChannelFormatKindFloat) &&
              (bits == 32 || bits == 16 || (bits == 8 && isInteger)) &&
              (format.y == bits || (!format.y && !format.z)) && format.z == format.w &&
              (format.z == bits || !format.z),
          cudaErrorInvalidChannelDescriptor);
  return total / 8;
}

size_t Array::texelSize() const { return texelSizeOf(format); }

Extent Array::size() const {
  return {extent.width * texelSize(), std::max<size_t>(extent.height, 1),
          std::max<size_t>(extent.depth, 1)};
}

Place Array::at(size_t x, size_t y, size_t z, Extent box) const {
  Extent whole = size();
  auto fits = [](size_t at, size_t count, size_t limit) {
    return at <= limit && count <= limit - at;
  };
  require(fits(x, box.width, whole.width) && fits(y, box.height, whole.height) &&
          fits(z, box.depth, whole.depth));
  Place place(memory.lock()->address, whole.width, whole.width * whole.height);
  place.start = place.row(y, z) + x;
  return place;
}

std::shared_ptr<Array> arrayOf(cudaArray_const_t handle) {
  std::shared_ptr<Array> array = immortal<ArrayHandles>().get(handle);
  require(!array->memory.expired(), cudaErrorInvalidResourceHandle);
  return array;
}

} // namespace cuport::shim

using namespace cuport::shim;

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t *handle, const cudaChannelFormatDesc *format,
                              cudaExtent extent, unsigned flags) {
  return api(__func__, [&] {
    require(handle && format);
    checkShape(extent, flags);
    auto array = std::make_shared<Array>(Array{{}, *format, extent, flags});
    array->memory = allocate(*currentDevice(), array->size().volume(), Allocation::Kind::Internal);
    *handle = const_cast<cudaArray_t>(immortal<ArrayHandles>().add(array));
  });
}

cudaError_t cudaMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *format, size_t width,
                            size_t height, unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t handle) {
  return api(__func__, [&] {
    if (!handle)
      return;
    AllocationRef memory = arrayOf(handle)->memory.lock();
    immortal<ArrayHandles>().erase(handle);
    finishAll(*memory->device);
    forget(*memory);
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *format, cudaExtent *extent, unsigned *flags,
                             cudaArray_t handle) {
  return api(__func__, [&] {
    std::shared_ptr<Array> array = arrayOf(handle);
    if (format)
      *format = array->format;
    if (extent)
      *extent = array->extent;
    if (flags)
      *flags = array->flags;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *format, cudaArray_const_t array) {
  return api(__func__, [&] { out(format) = arrayOf(array)->format; });
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t size,
                              cudaMemcpyKind kind) {
  return api(__func__, [&] { copyNow(toArray(runIn(to, x, y, size), from, {size}, kind)); });
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                   size_t size, cudaMemcpyKind kind, cudaStream_t stream) {
  return api(__func__, [&] {
    submit(*streamOf(stream), toArray(runIn(to, x, y, size), from, {size}, kind));
  });
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                cudaMemcpyKind kind) {
  return api(__func__, [&] { copyNow(fromArray(to, runIn(from, x, y, size), {size}, kind)); });
}

cudaError_t cudaMemcpyFromArrayAsync(void *to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t size, cudaMemcpyKind kind, cudaStream_t stream) {
  return api(__func__, [&] {
    submit(*streamOf(stream), fromArray(to, runIn(from, x, y, size), {size}, kind));
  });
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                   size_t fromX, size_t fromY, size_t size, cudaMemcpyKind kind) {
  return api(__func__, [&] {
    copyNow(withArray({runIn(to, toX, toY, size), runIn(from, fromX, fromY, size), {size}, kind},
                      cudaMemcpyDeviceToDevice));
  });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
  return api(__func__, [&] {
    copyNow(toArray(placeIn(to, x, y, width, height), {from, pitch}, {width, height}, kind));
  });
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                     size_t pitch, size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
  return api(__func__, [&] {
    submit(*streamOf(stream),
           toArray(placeIn(to, x, y, width, height), {from, pitch}, {width, height}, kind));
  });
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, cudaMemcpyKind kind) {
  return api(__func__, [&] {
    copyNow(fromArray({to, pitch}, placeIn(from, x, y, width, height), {width, height}, kind));
  });
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  return api(__func__, [&] {
    submit(*streamOf(stream),
           fromArray({to, pitch}, placeIn(from, x, y, width, height), {width, height}, kind));
  });
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                     size_t fromX, size_t fromY, size_t width, size_t height,
                                     cudaMemcpyKind kind) {
  return api(__func__, [&] {
    copyNow(withArray({placeIn(to, toX, toY, width, height),
                       placeIn(from, fromX, fromY, width, height),
                       {width, height},
                       kind},
                      cudaMemcpyDeviceToDevice));
  });
}
