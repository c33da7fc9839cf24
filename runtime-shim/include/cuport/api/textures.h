// Textures and surfaces: objects, and the references that CUDA had before version 12.
#pragma once

#include "pitched.h"

#define cudaTextureType1D 0x01
#define cudaTextureType2D 0x02
#define cudaTextureType3D 0x03
#define cudaTextureTypeCubemap 0x0C
#define cudaTextureType1DLayered 0xF1
#define cudaTextureType2DLayered 0xF2
#define cudaTextureTypeCubemapLayered 0xFC
#define cudaSurfaceType1D cudaTextureType1D
#define cudaSurfaceType2D cudaTextureType2D
#define cudaSurfaceType3D cudaTextureType3D
#define cudaSurfaceTypeCubemap cudaTextureTypeCubemap
#define cudaSurfaceType1DLayered cudaTextureType1DLayered
#define cudaSurfaceType2DLayered cudaTextureType2DLayered
#define cudaSurfaceTypeCubemapLayered cudaTextureTypeCubemapLayered

/// The device address of a description of the texels, and of how to sample them.
typedef unsigned long long cudaTextureObject_t;
typedef unsigned long long cudaSurfaceObject_t;

typedef enum cudaTextureAddressMode {
  cudaAddressModeWrap,
  cudaAddressModeClamp,
  cudaAddressModeMirror,
  cudaAddressModeBorder
} cudaTextureAddressMode;

typedef enum cudaTextureFilterMode {
  cudaFilterModePoint,
  cudaFilterModeLinear
} cudaTextureFilterMode;

typedef enum cudaTextureReadMode {
  cudaReadModeElementType,
  cudaReadModeNormalizedFloat
} cudaTextureReadMode;

typedef enum cudaSurfaceBoundaryMode {
  cudaBoundaryModeZero,
  cudaBoundaryModeClamp,
  cudaBoundaryModeTrap
} cudaSurfaceBoundaryMode;

typedef enum cudaResourceType {
  cudaResourceTypeArray = 0,
  cudaResourceTypeLinear = 2,
  cudaResourceTypePitch2D = 3
} cudaResourceType;

typedef struct cudaResourceDesc {
  cudaResourceType resType;
  union {
    struct {
      cudaArray_t array;
    } array;
    struct {
      void *devPtr;
      cudaChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void *devPtr;
      cudaChannelFormatDesc desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
} cudaResourceDesc;

typedef struct cudaTextureDesc {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode;
  cudaTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
  cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization, seamlessCubemap;
} cudaTextureDesc;

/// Views are not implemented, so a program can only pass null.
typedef struct cudaResourceViewDesc cudaResourceViewDesc;

/// A device variable. Kernels read only `object`, which a launch brings up to date.
typedef struct textureReference {
  cudaTextureObject_t object;
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  int sRGB;
  cudaTextureReadMode readMode;
} textureReference;

typedef struct surfaceReference {
  cudaSurfaceObject_t object;
  cudaChannelFormatDesc channelDesc;
} surfaceReference;

CUPORT_BEGIN_C
cudaError_t cudaCreateTextureObject(cudaTextureObject_t *__texture,
                                    const cudaResourceDesc *__resource,
                                    const cudaTextureDesc *__sampling,
                                    const cudaResourceViewDesc *__view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t __texture);
cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *__resource,
                                             cudaTextureObject_t __texture);
cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc *__sampling,
                                            cudaTextureObject_t __texture);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *__surface,
                                    const cudaResourceDesc *__resource);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t __surface);
cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc *__resource,
                                             cudaSurfaceObject_t __surface);

cudaError_t cudaBindTexture(size_t *__offset, const textureReference *__texture,
                            const void *__pointer, const cudaChannelFormatDesc *__format,
                            size_t __size CUPORT_DEFAULT(UINT_MAX));
cudaError_t cudaBindTexture2D(size_t *__offset, const textureReference *__texture,
                              const void *__pointer, const cudaChannelFormatDesc *__format,
                              size_t __width, size_t __height, size_t __pitch);
cudaError_t cudaBindTextureToArray(const textureReference *__texture, cudaArray_const_t __array,
                                   const cudaChannelFormatDesc *__format);
cudaError_t cudaUnbindTexture(const textureReference *__texture);
cudaError_t cudaBindSurfaceToArray(const surfaceReference *__surface, cudaArray_const_t __array,
                                   const cudaChannelFormatDesc *__format);
CUPORT_END_C

#ifdef __cplusplus
#ifdef __CUDA__
#define CUPORT_REFERENCE(kind) __attribute__((device_builtin_##kind##_type))
#else
#define CUPORT_REFERENCE(kind)
#endif

template <class _Tp, int __shape = cudaTextureType1D,
          cudaTextureReadMode __mode = cudaReadModeElementType>
struct CUPORT_REFERENCE(texture) texture : textureReference {
  constexpr texture(int __normalized = 0, cudaTextureFilterMode __filter = cudaFilterModePoint,
                    cudaTextureAddressMode __address = cudaAddressModeClamp,
                    cudaChannelFormatDesc __format = cudaCreateChannelDesc<_Tp>())
      : textureReference{0, __normalized, __filter, {__address, __address, __address}, __format,
                         0, __mode} {}
};

template <class _Tp, int __shape = cudaSurfaceType1D>
struct CUPORT_REFERENCE(surface) surface : surfaceReference {
  __host__ __device__ operator cudaSurfaceObject_t() const { return object; }
};

inline cudaError_t cudaBindTexture(size_t *__offset, const textureReference &__texture,
                                   const void *__pointer, const cudaChannelFormatDesc &__format,
                                   size_t __size = UINT_MAX) {
  return cudaBindTexture(__offset, &__texture, __pointer, &__format, __size);
}
inline cudaError_t cudaBindTexture(size_t *__offset, const textureReference &__texture,
                                   const void *__pointer, size_t __size = UINT_MAX) {
  return cudaBindTexture(__offset, &__texture, __pointer, &__texture.channelDesc, __size);
}
inline cudaError_t cudaBindTexture2D(size_t *__offset, const textureReference &__texture,
                                     const void *__pointer, const cudaChannelFormatDesc &__format,
                                     size_t __width, size_t __height, size_t __pitch) {
  return cudaBindTexture2D(__offset, &__texture, __pointer, &__format, __width, __height, __pitch);
}
inline cudaError_t cudaBindTexture2D(size_t *__offset, const textureReference &__texture,
                                     const void *__pointer, size_t __width, size_t __height,
                                     size_t __pitch) {
  return cudaBindTexture2D(__offset, &__texture, __pointer, &__texture.channelDesc, __width,
                           __height, __pitch);
}
inline cudaError_t cudaBindTextureToArray(const textureReference &__texture,
                                          cudaArray_const_t __array,
                                          const cudaChannelFormatDesc &__format) {
  return cudaBindTextureToArray(&__texture, __array, &__format);
}
inline cudaError_t cudaBindTextureToArray(const textureReference &__texture,
                                          cudaArray_const_t __array) {
  return cudaBindTextureToArray(&__texture, __array, nullptr);
}
inline cudaError_t cudaUnbindTexture(const textureReference &__texture) {
  return cudaUnbindTexture(&__texture);
}
inline cudaError_t cudaBindSurfaceToArray(const surfaceReference &__surface,
                                          cudaArray_const_t __array,
                                          const cudaChannelFormatDesc &__format) {
  return cudaBindSurfaceToArray(&__surface, __array, &__format);
}
inline cudaError_t cudaBindSurfaceToArray(const surfaceReference &__surface,
                                          cudaArray_const_t __array) {
  return cudaBindSurfaceToArray(&__surface, __array, nullptr);
}
#endif
