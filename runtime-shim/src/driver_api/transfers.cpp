// Copies and fills.
#include "transfers.h"

#include "../runtime_api/pitched/array.h"

namespace cuport::shim {
namespace {

struct CopyEnd {
  size_t x, y, z;
  CUmemorytype type;
  const void *host;
  CUdeviceptr device;
  CUarray array;
  size_t pitch, height;

  Place place(Extent extent) const {
    require(type >= CU_MEMORYTYPE_HOST && type <= CU_MEMORYTYPE_UNIFIED);
    if (type == CU_MEMORYTYPE_ARRAY)
      return arrayOf(runtimeArray(array))->at(x, y, z, extent);
    require(!pitch || (x <= pitch && extent.width <= pitch - x));
    Place found(type == CU_MEMORYTYPE_HOST ? host : pointerOf(device), pitch, pitch * height);
    require(found.start != nullptr);
    found.start = found.row(y, z) + x;
    return found;
  }
};

template <class Given> Copy copyOf3D(const Given &c) {
  const Extent extent = {c.WidthInBytes, c.Height, c.Depth};
  CopyEnd to = {c.dstXInBytes, c.dstY,     c.dstZ,     c.dstMemoryType, c.dstHost,
                c.dstDevice,   c.dstArray, c.dstPitch, c.dstHeight};
  CopyEnd from = {c.srcXInBytes, c.srcY,     c.srcZ,     c.srcMemoryType, c.srcHost,
                  c.srcDevice,   c.srcArray, c.srcPitch, c.srcHeight};
  return {to.place(extent), from.place(extent), extent};
}

Copy copyOf2D(const CUDA_MEMCPY2D &c) {
  const Extent extent = {c.WidthInBytes, c.Height};
  CopyEnd to = {c.dstXInBytes, c.dstY,     0, c.dstMemoryType, c.dstHost, c.dstDevice,
                c.dstArray,    c.dstPitch, 0};
  CopyEnd from = {c.srcXInBytes, c.srcY,     0, c.srcMemoryType, c.srcHost, c.srcDevice,
                  c.srcArray,    c.srcPitch, 0};
  return {to.place(extent), from.place(extent), extent};
}

/// A call with no stream is the one that blocks.
template <class Describe>
CUresult transfer(Describe describe, std::optional<CUstream> stream = {}) {
  return inContext([&] {
    return api("cuMemcpy or cuMemset", [&] {
      submit(*streamOf(stream.value_or(nullptr)), describe(),
             stream ? Blocking::No : Blocking::Yes);
    });
  });
}

} // namespace

Copy toCopy(const CUDA_MEMCPY3D &given) { return copyOf3D(given); }

Fill toFill(CUdeviceptr to, size_t pitch, unsigned value, unsigned size, size_t width,
            size_t height) {
  return fillOfElements({pointerOf(to), pitch}, value, size, width, height);
}

} // namespace cuport::shim

using namespace cuport::shim;

/// Defines a call, and its twin that takes a stream.
#define CUPORT_TRANSFER(name, work, ...)                                                           \
  CUresult name(__VA_ARGS__) {                                                                     \
    return transfer([&] { return work; });                                                         \
  }                                                                                                \
  CUresult name##Async(__VA_ARGS__, CUstream stream) {                                             \
    return transfer([&] { return work; }, stream);                                                 \
  }

CUPORT_TRANSFER(cuMemcpy, Copy({pointerOf(to), pointerOf(from), {size}}), CUdeviceptr to,
                CUdeviceptr from, size_t size)
CUPORT_TRANSFER(cuMemcpyHtoD, Copy({pointerOf(to), from, {size}, cudaMemcpyHostToDevice}),
                CUdeviceptr to, const void *from, size_t size)
CUPORT_TRANSFER(cuMemcpyDtoH, Copy({to, pointerOf(from), {size}, cudaMemcpyDeviceToHost}), void *to,
                CUdeviceptr from, size_t size)
CUPORT_TRANSFER(cuMemcpyDtoD,
                Copy({pointerOf(to), pointerOf(from), {size}, cudaMemcpyDeviceToDevice}),
                CUdeviceptr to, CUdeviceptr from, size_t size)
CUPORT_TRANSFER(cuMemcpyPeer,
                Copy({pointerOf(to), pointerOf(from), {size}, cudaMemcpyDeviceToDevice}),
                CUdeviceptr to, CUcontext, CUdeviceptr from, CUcontext, size_t size)
CUPORT_TRANSFER(cuMemcpy2D, copyOf2D(out(copy)), const CUDA_MEMCPY2D *copy)
CUPORT_TRANSFER(cuMemcpy3D, copyOf3D(out(copy)), const CUDA_MEMCPY3D *copy)
CUPORT_TRANSFER(cuMemcpy3DPeer, copyOf3D(out(copy)), const CUDA_MEMCPY3D_PEER *copy)

#define CUPORT_MEMSET(bits, Value)                                                                 \
  CUPORT_TRANSFER(cuMemsetD##bits, toFill(to, 0, value, sizeof value, count, 1), CUdeviceptr to,   \
                  Value value, size_t count)                                                       \
  CUPORT_TRANSFER(cuMemsetD2D##bits, toFill(to, pitch, value, sizeof value, width, height),        \
                  CUdeviceptr to, size_t pitch, Value value, size_t width, size_t height)
CUPORT_MEMSET(8, unsigned char)
CUPORT_MEMSET(16, unsigned short)
CUPORT_MEMSET(32, unsigned)

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy) { return cuMemcpy2D(copy); }

CUresult cuMemcpyHtoA(CUarray to, size_t at, const void *from, size_t size) {
  CUPORT_FORWARD(cudaMemcpyToArray(runtimeArray(to), at, 0, from, size, cudaMemcpyDefault));
}

CUresult cuMemcpyAtoH(void *to, CUarray from, size_t at, size_t size) {
  CUPORT_FORWARD(cudaMemcpyFromArray(to, runtimeArray(from), at, 0, size, cudaMemcpyDefault));
}

CUresult cuMemcpyDtoA(CUarray to, size_t at, CUdeviceptr from, size_t size) {
  return cuMemcpyHtoA(to, at, pointerOf(from), size);
}

CUresult cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t at, size_t size) {
  return cuMemcpyAtoH(pointerOf(to), from, at, size);
}

CUresult cuMemcpyAtoA(CUarray to, size_t toAt, CUarray from, size_t fromAt, size_t size) {
  CUPORT_FORWARD(cudaMemcpyArrayToArray(runtimeArray(to), toAt, 0, runtimeArray(from), fromAt, 0,
                                        size, cudaMemcpyDefault));
}
