// CUDA's complex numbers, for C and C++ on the host and the device.
#pragma once

#include <cuda_runtime.h>

#include <math.h>

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define CUPORT_COMPLEX_FUNCTION static inline __host__ __device__

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_COMPLEX(Complex, Real, f)                                                           \
  CUPORT_COMPLEX_FUNCTION Complex make_##Complex(Real __re, Real __imaginary) {                    \
    Complex z = {__re, __imaginary};                                                               \
    return z;                                                                                      \
  }                                                                                                \
  CUPORT_COMPLEX_FUNCTION Real cuCreal##f(Complex z) { return z.x; }                               \
  CUPORT_COMPLEX_FUNCTION Real cuCimag##f(Complex z) { return z.y; }                               \
  CUPORT_COMPLEX_FUNCTION Real cuCabs##f(Complex z) { return hypot##f(z.x, z.y); }                 \
  CUPORT_COMPLEX_FUNCTION Complex cuConj##f(Complex z) { return make_##Complex(z.x, -z.y); }       \
  CUPORT_COMPLEX_FUNCTION Complex cuCadd##f(Complex __a, Complex __b) {                            \
    return make_##Complex(__a.x + __b.x, __a.y + __b.y);                                           \
  }                                                                                                \
  CUPORT_COMPLEX_FUNCTION Complex cuCsub##f(Complex __a, Complex __b) {                            \
    return make_##Complex(__a.x - __b.x, __a.y - __b.y);                                           \
  }                                                                                                \
  CUPORT_COMPLEX_FUNCTION Complex cuCmul##f(Complex __a, Complex __b) {                            \
    return make_##Complex(__a.x * __b.x - __a.y * __b.y, __a.x * __b.y + __a.y * __b.x);           \
  }                                                                                                \
  CUPORT_COMPLEX_FUNCTION Complex cuCfma##f(Complex __a, Complex __b, Complex __c) {               \
    return make_##Complex(__a.x * __b.x + __c.x - __a.y * __b.y,                                   \
                          __a.x * __b.y + __c.y + __a.y * __b.x);                                  \
  }                                                                                                \
  /* Scaling the divisor first keeps its square in range. */                                       \
  CUPORT_COMPLEX_FUNCTION Complex cuCdiv##f(Complex __a, Complex __b) {                            \
    Real __size = fabs##f(__b.x) + fabs##f(__b.y), x = __b.x / __size, y = __b.y / __size;         \
    Real __divisor = x * __b.x + y * __b.y;                                                        \
    return make_##Complex((__a.x * x + __a.y * y) / __divisor,                                     \
                          (__a.y * x - __a.x * y) / __divisor);                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_COMPLEX(cuFloatComplex, float, f)
CUPORT_COMPLEX(cuDoubleComplex, double, )

CUPORT_COMPLEX_FUNCTION cuComplex make_cuComplex(float __re, float __imaginary) {
  return make_cuFloatComplex(__re, __imaginary);
}

CUPORT_COMPLEX_FUNCTION cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) {
  return make_cuDoubleComplex(z.x, z.y);
}

CUPORT_COMPLEX_FUNCTION cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
  return make_cuFloatComplex((float)z.x, (float)z.y);
}

#undef CUPORT_COMPLEX
#undef CUPORT_COMPLEX_FUNCTION
