// Device functions that read textures and surfaces, on top of the helpers in opencl/texture.cl.
#pragma once

#include "api/textures.h"
#include "device/builtin.h"

namespace cuport {

// Each returns the bits of four channels, which are floats or integers as the texture decides.
CUPORT_OPENCL("cuport_texture_fetch", texture)
uint4 __fetchTexel(cudaTextureObject_t, int x, unsigned __format);
CUPORT_OPENCL("cuport_texture_2d", texture)
uint4 __sample2D(cudaTextureObject_t, float x, float y, int __layer, unsigned __format);
CUPORT_OPENCL("cuport_texture_3d", texture)
uint4 __sample3D(cudaTextureObject_t, float x, float y, float z);
CUPORT_OPENCL("cuport_texture_cube", texture)
uint4 __sampleCube(cudaTextureObject_t, float x, float y, float z, int __layer);
CUPORT_OPENCL("cuport_texture_gather", texture)
uint4 __gather(cudaTextureObject_t, float x, float y, int __channel);

/// Null if the access is out of bounds and not clamped.
CUPORT_OPENCL("cuport_surface_at($state, $0, $1, $2, $3, $4, $5)", texture)
void *__surfaceAt(cudaSurfaceObject_t, int __xBytes, int y, int z, int __size, int __mode);

template <class _Channel> __device__ _Channel __channelOf(unsigned __bits) {
  return _Channel(__bits);
}
template <> inline __device__ float __channelOf<float>(unsigned __bits) {
  return __uint_as_float(__bits);
}

template <class _Tp, class _Cp = typename _Texel<_Tp>::_Channel, int = _Texel<_Tp>::__channels>
struct _Unpack {
  typedef float _Normalized;
  static __device__ _Tp __texel(uint4 __bits) { return _Tp{__channelOf<_Cp>(__bits.x)}; }
};
template <class _Tp, class _Cp> struct _Unpack<_Tp, _Cp, 2> {
  typedef float2 _Normalized;
  static __device__ _Tp __texel(uint4 __bits) {
    return _Tp{__channelOf<_Cp>(__bits.x), __channelOf<_Cp>(__bits.y)};
  }
};
template <class _Tp, class _Cp> struct _Unpack<_Tp, _Cp, 4> {
  typedef float4 _Normalized;
  static __device__ _Tp __texel(uint4 __bits) {
    return _Tp{__channelOf<_Cp>(__bits.x), __channelOf<_Cp>(__bits.y), __channelOf<_Cp>(__bits.z),
               __channelOf<_Cp>(__bits.w)};
  }
};

/// The format whose texels would be such results as they are.
template <class _Tp> struct _Format {
  enum { __code = 16 * _Texel<_Tp>::__channels + sizeof(typename _Texel<_Tp>::_Channel) };
};

/// What a fetch from a texture reference returns.
template <class _Tp, cudaTextureReadMode> struct _Fetched {
  typedef _Tp _Type;
};
template <class _Tp> struct _Fetched<_Tp, cudaReadModeNormalizedFloat> {
  typedef typename _Unpack<_Tp>::_Normalized _Type;
};

} // namespace cuport

#define CUPORT_LIST(...) __VA_ARGS__

// NOLINTBEGIN(bugprone-macro-parentheses)
/// A fetch in its three forms: from an object, from an object through a pointer, from a reference.
/// The helper's arguments may name `_Tp`, the result.
#define CUPORT_FETCH(name, parameters, helper, ...)                                                \
  template <class _Tp> __device__ _Tp name(cudaTextureObject_t __object, CUPORT_LIST parameters) { \
    return cuport::_Unpack<_Tp>::__texel(cuport::helper(__object, __VA_ARGS__));                   \
  }                                                                                                \
  template <class _Tp>                                                                             \
  __device__ void name(_Tp *__result, cudaTextureObject_t __object, CUPORT_LIST parameters) {      \
    *__result = cuport::_Unpack<_Tp>::__texel(cuport::helper(__object, __VA_ARGS__));              \
  }                                                                                                \
  template <class _Stored, int __shape, cudaTextureReadMode __mode,                                \
            class _Tp = typename cuport::_Fetched<_Stored, __mode>::_Type>                         \
  __device__ _Tp name(const texture<_Stored, __shape, __mode> &__reference,                        \
                      CUPORT_LIST parameters) {                                                    \
    return cuport::_Unpack<_Tp>::__texel(cuport::helper(__reference.object, __VA_ARGS__));         \
  }

#define CUPORT_SURFACE(name, parameters, ...)                                                      \
  template <class _Tp>                                                                             \
  __device__ void name##write(_Tp __value, cudaSurfaceObject_t __object, CUPORT_LIST parameters,   \
                              cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap) {             \
    _Tp *__at = (_Tp *)cuport::__surfaceAt(__object, __VA_ARGS__, sizeof(_Tp), __mode);            \
    if (__at)                                                                                      \
      *__at = __value;                                                                             \
  }                                                                                                \
  template <class _Tp>                                                                             \
  __device__ void name##read(_Tp *__result, cudaSurfaceObject_t __object, CUPORT_LIST parameters,  \
                             cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap) {              \
    _Tp *__at = (_Tp *)cuport::__surfaceAt(__object, __VA_ARGS__, sizeof(_Tp), __mode);            \
    *__result = _Tp();                                                                             \
    if (__at)                                                                                      \
      *__result = *__at;                                                                           \
  }                                                                                                \
  template <class _Tp>                                                                             \
  __device__ _Tp name##read(cudaSurfaceObject_t __object, CUPORT_LIST parameters,                  \
                            cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap) {               \
    _Tp *__at = (_Tp *)cuport::__surfaceAt(__object, __VA_ARGS__, sizeof(_Tp), __mode);            \
    if (__at)                                                                                      \
      return *__at;                                                                                \
    return _Tp();                                                                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_FETCH(tex1Dfetch, (int x), __fetchTexel, x, cuport::_Format<_Tp>::__code)
CUPORT_FETCH(tex1D, (float x), __sample2D, x, 0, 0, cuport::_Format<_Tp>::__code)
CUPORT_FETCH(tex2D, (float x, float y), __sample2D, x, y, 0, cuport::_Format<_Tp>::__code)
CUPORT_FETCH(tex3D, (float x, float y, float z), __sample3D, x, y, z)
CUPORT_FETCH(tex1DLayered, (float x, int __layer), __sample2D, x, 0, __layer,
             cuport::_Format<_Tp>::__code)
CUPORT_FETCH(tex2DLayered, (float x, float y, int __layer), __sample2D, x, y, __layer,
             cuport::_Format<_Tp>::__code)
CUPORT_FETCH(texCubemap, (float x, float y, float z), __sampleCube, x, y, z, 0)
CUPORT_FETCH(texCubemapLayered, (float x, float y, float z, int __layer), __sampleCube, x, y, z,
             __layer)

template <class _Tp>
__device__ _Tp tex2Dgather(cudaTextureObject_t __object, float x, float y, int __channel = 0) {
  return cuport::_Unpack<_Tp>::__texel(cuport::__gather(__object, x, y, __channel));
}

CUPORT_SURFACE(surf1D, (int x), x, 0, 0)
CUPORT_SURFACE(surf2D, (int x, int y), x, y, 0)
CUPORT_SURFACE(surf3D, (int x, int y, int z), x, y, z)
CUPORT_SURFACE(surf1DLayered, (int x, int __layer), x, 0, __layer)
CUPORT_SURFACE(surf2DLayered, (int x, int y, int __layer), x, y, __layer)
CUPORT_SURFACE(surfCubemap, (int x, int y, int __face), x, y, __face)
CUPORT_SURFACE(surfCubemapLayered, (int x, int y, int __face), x, y, __face)
