// Two- and three-dimensional allocations, copies and fills, and the arrays behind textures.
#pragma once

#include "../../driver_types.h"

#define cudaArrayDefault 0
#define cudaArrayLayered 1
#define cudaArraySurfaceLoadStore 2
#define cudaArrayCubemap 4
#define cudaArrayTextureGather 8

typedef struct cudaArray *cudaArray_t;
typedef const struct cudaArray *cudaArray_const_t;

typedef struct cudaExtent {
  size_t width, height, depth;
} cudaExtent;

typedef struct cudaPos {
  size_t x, y, z;
} cudaPos;

typedef struct cudaPitchedPtr {
  void *ptr;
  size_t pitch, xsize, ysize;
} cudaPitchedPtr;

typedef struct cudaMemcpy3DParms {
  cudaArray_t srcArray;
  cudaPos srcPos;
  cudaPitchedPtr srcPtr;
  cudaArray_t dstArray;
  cudaPos dstPos;
  cudaPitchedPtr dstPtr;
  cudaExtent extent;
  cudaMemcpyKind kind;
} cudaMemcpy3DParms;

typedef enum cudaChannelFormatKind {
  cudaChannelFormatKindSigned,
  cudaChannelFormatKindUnsigned,
  cudaChannelFormatKindFloat,
  cudaChannelFormatKindNone
} cudaChannelFormatKind;

typedef struct cudaChannelFormatDesc {
  int x, y, z, w;
  cudaChannelFormatKind f;
} cudaChannelFormatDesc;

static __inline__ cudaExtent make_cudaExtent(size_t __width, size_t __height, size_t __depth) {
  cudaExtent __extent = {__width, __height, __depth};
  return __extent;
}
static __inline__ cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
  cudaPos __position = {x, y, z};
  return __position;
}
static __inline__ cudaPitchedPtr make_cudaPitchedPtr(void *__pointer, size_t __pitch,
                                                     size_t __width, size_t __height) {
  cudaPitchedPtr __pitched = {__pointer, __pitch, __width, __height};
  return __pitched;
}

CUPORT_BEGIN_C
cudaError_t cudaMallocPitch(void **__pointer, size_t *__pitch, size_t __width, size_t __height);
cudaError_t cudaMalloc3D(cudaPitchedPtr *__pointer, cudaExtent __extent);
cudaError_t cudaMemcpy2D(void *__to, size_t __toPitch, const void *__from, size_t __fromPitch,
                         size_t __width, size_t __height, cudaMemcpyKind __kind);
cudaError_t cudaMemcpy2DAsync(void *__to, size_t __toPitch, const void *__from, size_t __fromPitch,
                              size_t __width, size_t __height, cudaMemcpyKind __kind,
                              cudaStream_t __stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *__copy);
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *__copy,
                              cudaStream_t __stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemset2D(void *__pointer, size_t __pitch, int __byte, size_t __width,
                         size_t __height);
cudaError_t cudaMemset2DAsync(void *__pointer, size_t __pitch, int __byte, size_t __width,
                              size_t __height, cudaStream_t __stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemset3D(cudaPitchedPtr __pointer, int __byte, cudaExtent __extent);
cudaError_t cudaMemset3DAsync(cudaPitchedPtr __pointer, int __byte, cudaExtent __extent,
                              cudaStream_t __stream CUPORT_DEFAULT(nullptr));

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind __kind);
cudaError_t cudaMallocArray(cudaArray_t *__array, const cudaChannelFormatDesc *__format,
                            size_t __width, size_t __height CUPORT_DEFAULT(0),
                            unsigned __flags CUPORT_DEFAULT(0));
cudaError_t cudaMalloc3DArray(cudaArray_t *__array, const cudaChannelFormatDesc *__format,
                              cudaExtent __extent, unsigned __flags CUPORT_DEFAULT(0));
cudaError_t cudaFreeArray(cudaArray_t __array);
cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *__format, cudaExtent *__extent,
                             unsigned *__flags, cudaArray_t __array);
cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *__format, cudaArray_const_t __array);
cudaError_t cudaMemcpyToArray(cudaArray_t __to, size_t x, size_t y, const void *__from,
                              size_t __size, cudaMemcpyKind __kind);
cudaError_t cudaMemcpyToArrayAsync(cudaArray_t __to, size_t x, size_t y, const void *__from,
                                   size_t __size, cudaMemcpyKind __kind,
                                   cudaStream_t __stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemcpyFromArray(void *__to, cudaArray_const_t __from, size_t x, size_t y,
                                size_t __size, cudaMemcpyKind __kind);
cudaError_t cudaMemcpyFromArrayAsync(void *__to, cudaArray_const_t __from, size_t x, size_t y,
                                     size_t __size, cudaMemcpyKind __kind,
                                     cudaStream_t __stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemcpyArrayToArray(cudaArray_t __to, size_t __toX, size_t __toY,
                                   cudaArray_const_t __from, size_t __fromX, size_t __fromY,
                                   size_t __size,
                                   cudaMemcpyKind __kind CUPORT_DEFAULT(cudaMemcpyDeviceToDevice));
cudaError_t cudaMemcpy2DToArray(cudaArray_t __to, size_t x, size_t y, const void *__from,
                                size_t __pitch, size_t __width, size_t __height,
                                cudaMemcpyKind __kind);
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t __to, size_t x, size_t y, const void *__from,
                                     size_t __pitch, size_t __width, size_t __height,
                                     cudaMemcpyKind __kind,
                                     cudaStream_t __stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemcpy2DFromArray(void *__to, size_t __pitch, cudaArray_const_t __from, size_t x,
                                  size_t y, size_t __width, size_t __height, cudaMemcpyKind __kind);
cudaError_t cudaMemcpy2DFromArrayAsync(void *__to, size_t __pitch, cudaArray_const_t __from,
                                       size_t x, size_t y, size_t __width, size_t __height,
                                       cudaMemcpyKind __kind,
                                       cudaStream_t __stream CUPORT_DEFAULT(nullptr));
cudaError_t
cudaMemcpy2DArrayToArray(cudaArray_t __to, size_t __toX, size_t __toY, cudaArray_const_t __from,
                         size_t __fromX, size_t __fromY, size_t __width, size_t __height,
                         cudaMemcpyKind __kind CUPORT_DEFAULT(cudaMemcpyDeviceToDevice));
CUPORT_END_C

#ifdef __cplusplus
template <class _Tp>
cudaError_t cudaMallocPitch(_Tp **__pointer, size_t *__pitch, size_t __width, size_t __height) {
  return cudaMallocPitch((void **)__pointer, __pitch, __width, __height);
}

namespace cuport {
/// The channels of a texel of type T.
template <class _Tp> struct _Texel {
  typedef _Tp _Channel;
  enum { __channels = 1 };
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define CUPORT_TEXEL(Vector, T, count)                                                             \
  template <> struct _Texel<Vector> {                                                              \
    typedef T _Channel;                                                                            \
    enum { __channels = count };                                                                   \
  };
#define CUPORT_TEXELS(name, T)                                                                     \
  CUPORT_TEXEL(name##1, T, 1) CUPORT_TEXEL(name##2, T, 2) CUPORT_TEXEL(name##4, T, 4)
#define CUPORT_NO_TEXELS(name, T)
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_FOR_EACH_ELEMENT(CUPORT_TEXELS, CUPORT_NO_TEXELS)

constexpr cudaChannelFormatKind __channelKind(const float *) { return cudaChannelFormatKindFloat; }
constexpr cudaChannelFormatKind __channelKind(const void *) { return cudaChannelFormatKindNone; }
#define CUPORT_CHANNEL_KIND(T, kind)                                                               \
  constexpr cudaChannelFormatKind __channelKind(const T *) { return cudaChannelFormatKind##kind; }
CUPORT_CHANNEL_KIND(char, Signed)
CUPORT_CHANNEL_KIND(signed char, Signed)
CUPORT_CHANNEL_KIND(short, Signed)
CUPORT_CHANNEL_KIND(int, Signed)
CUPORT_CHANNEL_KIND(unsigned char, Unsigned)
CUPORT_CHANNEL_KIND(unsigned short, Unsigned)
CUPORT_CHANNEL_KIND(unsigned, Unsigned)

template <class _Tp> constexpr int __channelBits(int __channel) {
  return __channel < _Texel<_Tp>::__channels ? 8 * sizeof(typename _Texel<_Tp>::_Channel) : 0;
}
} // namespace cuport

template <class _Tp> constexpr cudaChannelFormatDesc cudaCreateChannelDesc() {
  return {cuport::__channelBits<_Tp>(0), cuport::__channelBits<_Tp>(1),
          cuport::__channelBits<_Tp>(2), cuport::__channelBits<_Tp>(3),
          cuport::__channelKind(static_cast<typename cuport::_Texel<_Tp>::_Channel *>(nullptr))};
}
constexpr cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return {16, 0, 0, 0, cudaChannelFormatKindFloat};
}
constexpr cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return {16, 16, 0, 0, cudaChannelFormatKindFloat};
}
constexpr cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return {16, 16, 16, 16, cudaChannelFormatKindFloat};
}
#endif
