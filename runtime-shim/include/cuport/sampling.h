// Device functions that read textures and surfaces, on top of the helpers in opencl/texture.cl.
#pragma once

#include "api/textures.h"
#include "device/builtin.h"

namespace cuport {

// Each returns the bits of four channels, which are floats or integers as the texture decides.
CUPORT_OPENCL("cuport_texture_fetch", texture) uint4 fetchTexel(cudaTextureObject_t, int x);
CUPORT_OPENCL("cuport_texture_2d", texture)
uint4 sample2D(cudaTextureObject_t, float x, float y, int layer);
CUPORT_OPENCL("cuport_texture_3d", texture)
uint4 sample3D(cudaTextureObject_t, float x, float y, float z);
CUPORT_OPENCL("cuport_texture_cube", texture)
uint4 sampleCube(cudaTextureObject_t, float x, float y, float z, int layer);
CUPORT_OPENCL("cuport_texture_gather", texture)
uint4 gather(cudaTextureObject_t, float x, float y, int channel);

/// Null if the access is out of bounds and not clamped.
CUPORT_OPENCL("cuport_surface_at($state, $0, $1, $2, $3, $4, $5)", texture)
void *surfaceAt(cudaSurfaceObject_t, int xBytes, int y, int z, int size, int mode);

template <class Channel> __device__ Channel channelOf(unsigned bits) { return Channel(bits); }
template <> inline __device__ float channelOf<float>(unsigned bits) {
  return __uint_as_float(bits);
}

template <class T, class C = typename Texel<T>::Channel, int = Texel<T>::channels> struct Unpack {
  typedef float Normalized;
  static __device__ T texel(uint4 bits) { return T{channelOf<C>(bits.x)}; }
};
template <class T, class C> struct Unpack<T, C, 2> {
  typedef float2 Normalized;
  static __device__ T texel(uint4 bits) { return T{channelOf<C>(bits.x), channelOf<C>(bits.y)}; }
};
template <class T, class C> struct Unpack<T, C, 4> {
  typedef float4 Normalized;
  static __device__ T texel(uint4 bits) {
    return T{channelOf<C>(bits.x), channelOf<C>(bits.y), channelOf<C>(bits.z),
             channelOf<C>(bits.w)};
  }
};

/// What a fetch from a texture reference returns.
template <class T, cudaTextureReadMode> struct Fetched {
  typedef T Type;
};
template <class T> struct Fetched<T, cudaReadModeNormalizedFloat> {
  typedef typename Unpack<T>::Normalized Type;
};

} // namespace cuport

#define CUPORT_LIST(...) __VA_ARGS__

// NOLINTBEGIN(bugprone-macro-parentheses)
/// A fetch in its three forms: from an object, from an object through a pointer, from a reference.
#define CUPORT_FETCH(name, parameters, helper, ...)                                                \
  template <class T> __device__ T name(cudaTextureObject_t object, CUPORT_LIST parameters) {       \
    return cuport::Unpack<T>::texel(cuport::helper(object, __VA_ARGS__));                          \
  }                                                                                                \
  template <class T>                                                                               \
  __device__ void name(T *result, cudaTextureObject_t object, CUPORT_LIST parameters) {            \
    *result = cuport::Unpack<T>::texel(cuport::helper(object, __VA_ARGS__));                       \
  }                                                                                                \
  template <class T, int shape, cudaTextureReadMode mode,                                          \
            class Result = typename cuport::Fetched<T, mode>::Type>                                \
  __device__ Result name(const texture<T, shape, mode> &reference, CUPORT_LIST parameters) {       \
    return cuport::Unpack<Result>::texel(cuport::helper(reference.object, __VA_ARGS__));           \
  }

#define CUPORT_SURFACE(name, parameters, ...)                                                      \
  template <class T>                                                                               \
  __device__ void name##write(T value, cudaSurfaceObject_t object, CUPORT_LIST parameters,         \
                              cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {               \
    T *at = (T *)cuport::surfaceAt(object, __VA_ARGS__, sizeof(T), mode);                          \
    if (at)                                                                                        \
      *at = value;                                                                                 \
  }                                                                                                \
  template <class T>                                                                               \
  __device__ void name##read(T *result, cudaSurfaceObject_t object, CUPORT_LIST parameters,        \
                             cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                \
    T *at = (T *)cuport::surfaceAt(object, __VA_ARGS__, sizeof(T), mode);                          \
    *result = T();                                                                                 \
    if (at)                                                                                        \
      *result = *at;                                                                               \
  }                                                                                                \
  template <class T>                                                                               \
  __device__ T name##read(cudaSurfaceObject_t object, CUPORT_LIST parameters,                      \
                          cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                   \
    T *at = (T *)cuport::surfaceAt(object, __VA_ARGS__, sizeof(T), mode);                          \
    if (at)                                                                                        \
      return *at;                                                                                  \
    return T();                                                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_FETCH(tex1Dfetch, (int x), fetchTexel, x)
CUPORT_FETCH(tex1D, (float x), sample2D, x, 0, 0)
CUPORT_FETCH(tex2D, (float x, float y), sample2D, x, y, 0)
CUPORT_FETCH(tex3D, (float x, float y, float z), sample3D, x, y, z)
CUPORT_FETCH(tex1DLayered, (float x, int layer), sample2D, x, 0, layer)
CUPORT_FETCH(tex2DLayered, (float x, float y, int layer), sample2D, x, y, layer)
CUPORT_FETCH(texCubemap, (float x, float y, float z), sampleCube, x, y, z, 0)
CUPORT_FETCH(texCubemapLayered, (float x, float y, float z, int layer), sampleCube, x, y, z, layer)

template <class T>
__device__ T tex2Dgather(cudaTextureObject_t object, float x, float y, int channel = 0) {
  return cuport::Unpack<T>::texel(cuport::gather(object, x, y, channel));
}

CUPORT_SURFACE(surf1D, (int x), x, 0, 0)
CUPORT_SURFACE(surf2D, (int x, int y), x, y, 0)
CUPORT_SURFACE(surf3D, (int x, int y, int z), x, y, z)
CUPORT_SURFACE(surf1DLayered, (int x, int layer), x, 0, layer)
CUPORT_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)
CUPORT_SURFACE(surfCubemap, (int x, int y, int face), x, y, face)
CUPORT_SURFACE(surfCubemapLayered, (int x, int y, int face), x, y, face)
