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

static __inline__ cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
  cudaExtent extent = {width, height, depth};
  return extent;
}
static __inline__ cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
  cudaPos position = {x, y, z};
  return position;
}
static __inline__ cudaPitchedPtr make_cudaPitchedPtr(void *pointer, size_t pitch, size_t width,
                                                     size_t height) {
  cudaPitchedPtr pitched = {pointer, pitch, width, height};
  return pitched;
}

CUPORT_BEGIN_C
cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height);
cudaError_t cudaMalloc3D(cudaPitchedPtr *pointer, cudaExtent extent);
cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *copy);
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy,
                              cudaStream_t stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemset2D(void *pointer, size_t pitch, int byte, size_t width, size_t height);
cudaError_t cudaMemset2DAsync(void *pointer, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemset3D(cudaPitchedPtr pointer, int byte, cudaExtent extent);
cudaError_t cudaMemset3DAsync(cudaPitchedPtr pointer, int byte, cudaExtent extent,
                              cudaStream_t stream CUPORT_DEFAULT(nullptr));

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind);
cudaError_t cudaMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *format, size_t width,
                            size_t height CUPORT_DEFAULT(0), unsigned flags CUPORT_DEFAULT(0));
cudaError_t cudaMalloc3DArray(cudaArray_t *array, const cudaChannelFormatDesc *format,
                              cudaExtent extent, unsigned flags CUPORT_DEFAULT(0));
cudaError_t cudaFreeArray(cudaArray_t array);
cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *format, cudaExtent *extent, unsigned *flags,
                             cudaArray_t array);
cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *format, cudaArray_const_t array);
cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t size,
                              cudaMemcpyKind kind);
cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                   size_t size, cudaMemcpyKind kind,
                                   cudaStream_t stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                cudaMemcpyKind kind);
cudaError_t cudaMemcpyFromArrayAsync(void *to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t size, cudaMemcpyKind kind,
                                     cudaStream_t stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                   size_t fromX, size_t fromY, size_t size,
                                   cudaMemcpyKind kind CUPORT_DEFAULT(cudaMemcpyDeviceToDevice));
cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                     size_t pitch, size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                     size_t fromX, size_t fromY, size_t width, size_t height,
                                     cudaMemcpyKind kind CUPORT_DEFAULT(cudaMemcpyDeviceToDevice));
CUPORT_END_C

#ifdef __cplusplus
template <class T>
cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height) {
  return cudaMallocPitch((void **)pointer, pitch, width, height);
}

namespace cuport {
/// The channels of a texel of type T.
template <class T> struct Texel {
  typedef T Channel;
  enum { channels = 1 };
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define CUPORT_TEXEL(Vector, T, count)                                                             \
  template <> struct Texel<Vector> {                                                               \
    typedef T Channel;                                                                             \
    enum { channels = count };                                                                     \
  };
#define CUPORT_TEXELS(name, T)                                                                     \
  CUPORT_TEXEL(name##1, T, 1) CUPORT_TEXEL(name##2, T, 2) CUPORT_TEXEL(name##4, T, 4)
#define CUPORT_NO_TEXELS(name, T)
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_FOR_EACH_ELEMENT(CUPORT_TEXELS, CUPORT_NO_TEXELS)

constexpr cudaChannelFormatKind channelKind(const float *) { return cudaChannelFormatKindFloat; }
constexpr cudaChannelFormatKind channelKind(const void *) { return cudaChannelFormatKindNone; }
#define CUPORT_CHANNEL_KIND(T, kind)                                                               \
  constexpr cudaChannelFormatKind channelKind(const T *) { return cudaChannelFormatKind##kind; }
CUPORT_CHANNEL_KIND(char, Signed)
CUPORT_CHANNEL_KIND(signed char, Signed)
CUPORT_CHANNEL_KIND(short, Signed)
CUPORT_CHANNEL_KIND(int, Signed)
CUPORT_CHANNEL_KIND(unsigned char, Unsigned)
CUPORT_CHANNEL_KIND(unsigned short, Unsigned)
CUPORT_CHANNEL_KIND(unsigned, Unsigned)

template <class T> constexpr int channelBits(int channel) {
  return channel < Texel<T>::channels ? 8 * sizeof(typename Texel<T>::Channel) : 0;
}
} // namespace cuport

template <class T> constexpr cudaChannelFormatDesc cudaCreateChannelDesc() {
  return {cuport::channelBits<T>(0), cuport::channelBits<T>(1), cuport::channelBits<T>(2),
          cuport::channelBits<T>(3),
          cuport::channelKind(static_cast<typename cuport::Texel<T>::Channel *>(nullptr))};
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
