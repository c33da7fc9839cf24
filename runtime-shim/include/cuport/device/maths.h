// CUDA's maths library: built-ins on the device, and the C library with CUDA's additions on the
// host.
#pragma once

#include <cuport/device/builtin.h>

#ifdef __CUDA__
#include <cuport/device/maths.def>
#include <cuport/device/min_max.def>
#include <cuport/device/std_maths.h>
#endif

#include <cuport/device/device_maths.def>
#include <cuport/device/host_maths.h>

template <class _Real> __host__ __device__ void sincospi(_Real x, _Real *__sine, _Real *__cosine) {
  *__sine = sinpi(x);
  *__cosine = cospi(x);
}

template <class = void>
__host__ __device__ void sincospif(float x, float *__sine, float *__cosine) {
  *__sine = sinpif(x);
  *__cosine = cospif(x);
}
