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

template <class Real> __host__ __device__ void sincospi(Real x, Real *sine, Real *cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}

template <class = void> __host__ __device__ void sincospif(float x, float *sine, float *cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}
