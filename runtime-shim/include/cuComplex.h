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
  CUPORT_COMPLEX_FUNCTION Complex make_##Complex(Real real, Real imaginary) {                      \
    Complex z = {real, imaginary};                                                                 \
    return z;                                                                                      \
  }                                                                                                \
  CUPORT_COMPLEX_FUNCTION Real cuCreal##f(Complex z) { return z.x; }                               \
  CUPORT_COMPLEX_FUNCTION Real cuCimag##f(Complex z) { return z.y; }                               \
  CUPORT_COMPLEX_FUNCTION Real cuCabs##f(Complex z) { return hypot##f(z.x, z.y); }                 \
  CUPORT_COMPLEX_FUNCTION Complex cuConj##f(Complex z) { return make_##Complex(z.x, -z.y); }       \
  CUPORT_COMPLEX_FUNCTION Complex cuCadd##f(Complex a, Complex b) {                                \
    return make_##Complex(a.x + b.x, a.y + b.y);                                                   \
  }                                                                                                \
  CUPORT_COMPLEX_FUNCTION Complex cuCsub##f(Complex a, Complex b) {                                \
    return make_##Complex(a.x - b.x, a.y - b.y);                                                   \
  }                                                                                                \
  CUPORT_COMPLEX_FUNCTION Complex cuCmul##f(Complex a, Complex b) {                                \
    return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                           \
  }                                                                                                \
  CUPORT_COMPLEX_FUNCTION Complex cuCfma##f(Complex a, Complex b, Complex c) {                     \
    return make_##Complex(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);               \
  }                                                                                                \
  /* Scaling the divisor first keeps its square in range. */                                       \
  CUPORT_COMPLEX_FUNCTION Complex cuCdiv##f(Complex a, Complex b) {                                \
    Real size = fabs##f(b.x) + fabs##f(b.y), x = b.x / size, y = b.y / size;                       \
    Real divisor = x * b.x + y * b.y;                                                              \
    return make_##Complex((a.x * x + a.y * y) / divisor, (a.y * x - a.x * y) / divisor);           \
  }
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_COMPLEX(cuFloatComplex, float, f)
CUPORT_COMPLEX(cuDoubleComplex, double, )

CUPORT_COMPLEX_FUNCTION cuComplex make_cuComplex(float real, float imaginary) {
  return make_cuFloatComplex(real, imaginary);
}

CUPORT_COMPLEX_FUNCTION cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) {
  return make_cuDoubleComplex(z.x, z.y);
}

CUPORT_COMPLEX_FUNCTION cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
  return make_cuFloatComplex((float)z.x, (float)z.y);
}

#undef CUPORT_COMPLEX
#undef CUPORT_COMPLEX_FUNCTION
