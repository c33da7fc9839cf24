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
cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *sampling,
                                    const cudaResourceViewDesc *view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture);
cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *resource,
                                             cudaTextureObject_t texture);
cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc *sampling, cudaTextureObject_t texture);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface, const cudaResourceDesc *resource);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface);
cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc *resource,
                                             cudaSurfaceObject_t surface);

cudaError_t cudaBindTexture(size_t *offset, const textureReference *texture, const void *pointer,
                            const cudaChannelFormatDesc *format,
                            size_t size CUPORT_DEFAULT(UINT_MAX));
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference *texture, const void *pointer,
                              const cudaChannelFormatDesc *format, size_t width, size_t height,
                              size_t pitch);
cudaError_t cudaBindTextureToArray(const textureReference *texture, cudaArray_const_t array,
                                   const cudaChannelFormatDesc *format);
cudaError_t cudaUnbindTexture(const textureReference *texture);
cudaError_t cudaBindSurfaceToArray(const surfaceReference *surface, cudaArray_const_t array,
                                   const cudaChannelFormatDesc *format);
CUPORT_END_C

#ifdef __cplusplus
#ifdef __CUDA__
#define CUPORT_REFERENCE(kind) __attribute__((device_builtin_##kind##_type))
#else
#define CUPORT_REFERENCE(kind)
#endif

template <class T, int shape = cudaTextureType1D,
          cudaTextureReadMode mode = cudaReadModeElementType>
struct CUPORT_REFERENCE(texture) texture : textureReference {
  constexpr texture(int normalized = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
                    cudaTextureAddressMode address = cudaAddressModeClamp,
                    cudaChannelFormatDesc format = cudaCreateChannelDesc<T>())
      : textureReference{0, normalized, filter, {address, address, address}, format, 0, mode} {}
};

template <class T, int shape = cudaSurfaceType1D>
struct CUPORT_REFERENCE(surface) surface : surfaceReference {
  __host__ __device__ operator cudaSurfaceObject_t() const { return object; }
};

inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &texture,
                                   const void *pointer, const cudaChannelFormatDesc &format,
                                   size_t size = UINT_MAX) {
  return cudaBindTexture(offset, &texture, pointer, &format, size);
}
inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &texture,
                                   const void *pointer, size_t size = UINT_MAX) {
  return cudaBindTexture(offset, &texture, pointer, &texture.channelDesc, size);
}
inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &texture,
                                     const void *pointer, const cudaChannelFormatDesc &format,
                                     size_t width, size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, &texture, pointer, &format, width, height, pitch);
}
inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &texture,
                                     const void *pointer, size_t width, size_t height,
                                     size_t pitch) {
  return cudaBindTexture2D(offset, &texture, pointer, &texture.channelDesc, width, height, pitch);
}
inline cudaError_t cudaBindTextureToArray(const textureReference &texture, cudaArray_const_t array,
                                          const cudaChannelFormatDesc &format) {
  return cudaBindTextureToArray(&texture, array, &format);
}
inline cudaError_t cudaBindTextureToArray(const textureReference &texture,
                                          cudaArray_const_t array) {
  return cudaBindTextureToArray(&texture, array, nullptr);
}
inline cudaError_t cudaUnbindTexture(const textureReference &texture) {
  return cudaUnbindTexture(&texture);
}
inline cudaError_t cudaBindSurfaceToArray(const surfaceReference &surface, cudaArray_const_t array,
                                          const cudaChannelFormatDesc &format) {
  return cudaBindSurfaceToArray(&surface, array, &format);
}
inline cudaError_t cudaBindSurfaceToArray(const surfaceReference &surface,
                                          cudaArray_const_t array) {
  return cudaBindSurfaceToArray(&surface, array, nullptr);
}
#endif
