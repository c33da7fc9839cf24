// The maths functions that nvcc gives host code beyond the C library's.
#pragma once

#include <math.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_PAIR(name, beats, Result, A, B)                                                     \
  inline Result name(A a, B b) { return (Result)a beats(Result) b ? (Result)a : (Result)b; }
#define CUPORT_INTEGERS(name, beats, Signed)                                                       \
  CUPORT_PAIR(name, beats, Signed, Signed, Signed)                                                 \
  CUPORT_PAIR(name, beats, unsigned Signed, unsigned Signed, unsigned Signed)                      \
  CUPORT_PAIR(name, beats, unsigned Signed, Signed, unsigned Signed)                               \
  CUPORT_PAIR(name, beats, unsigned Signed, unsigned Signed, Signed)
#define CUPORT_EXTREME(name, beats)                                                                \
  CUPORT_INTEGERS(name, beats, int)                                                                \
  CUPORT_INTEGERS(name, beats, long)                                                               \
  CUPORT_INTEGERS(name, beats, long long)                                                          \
  CUPORT_PAIR(u##name, beats, unsigned, unsigned, unsigned)                                        \
  CUPORT_PAIR(ll##name, beats, long long, long long, long long)                                    \
  CUPORT_PAIR(ull##name, beats, unsigned long long, unsigned long long, unsigned long long)        \
  inline float name(float a, float b) { return f##name##f(a, b); }                                 \
  inline double name(double a, double b) { return f##name(a, b); }                                 \
  inline double name(float a, double b) { return f##name(double(a), b); }                          \
  inline double name(double a, float b) { return f##name(a, double(b)); }
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_EXTREME(min, <)
CUPORT_EXTREME(max, >)

#undef CUPORT_PAIR
#undef CUPORT_INTEGERS
#undef CUPORT_EXTREME

// Each of these is computed in long double, and rounded once.
namespace cuport {
namespace extended {

constexpr long double pi = 3.141592653589793238462643383279502884L;
constexpr long double rootTwo = 1.414213562373095048801688724209698079L;

inline long double rsqrt(long double x) { return 1 / sqrtl(x); }
inline long double rcbrt(long double x) { return 1 / cbrtl(x); }
inline long double normcdf(long double x) { return erfcl(-x / rootTwo) / 2; }

inline long double sinpi(long double x) {
  long double whole = rintl(x);
  if (x - whole == 0)
    return copysignl(0, x);
  return sinl(pi * (x - whole)) * (fmodl(whole, 2) == 0 ? 1 : -1);
}

inline long double cospi(long double x) { return sinl(pi * (0.5L - fabsl(remainderl(x, 2)))); }

inline long double erfcx(long double x) {
  if (!(x > 50))
    return expl(x * x) * erfcl(x);
  long double fraction = x;
  for (int k = 12; k > 0; k--)
    fraction = x + k / (2 * fraction);
  return 1 / (sqrtl(pi) * fraction);
}

inline long double erfcinv(long double y) {
  if (y > 1)
    return -erfcinv(2 - y);
  if (y == 0 || y == 1)
    return y == 0 ? HUGE_VALL : 0;
  // Newton's method on log(erfc), which is concave, so it converges from any start.
  long double x = sqrtl(-logl(y));
  for (int step = 0; step < 8; step++)
    x += logl(erfcl(x) / y) * erfcx(x) * sqrtl(pi) / 2;
  return x;
}

inline long double erfinv(long double y) {
  if (!(fabsl(y) < 0.5L))
    return copysignl(erfcinv(1 - fabsl(y)), y);
  long double x = y;
  for (int step = 0; step < 6; step++)
    x -= (erfl(x) - y) * expl(x * x) * sqrtl(pi) / 2;
  return x;
}

inline long double normcdfinv(long double y) { return -rootTwo * erfcinv(2 * y); }

} // namespace extended
} // namespace cuport

// Templates, so that they give way where a newer C library, or the program, has the function.
#define CUPORT_EXTENDED(name)                                                                      \
  template <class = void> float name##f(float x) { return float(cuport::extended::name(x)); }      \
  template <class = void> float name(float x) { return float(cuport::extended::name(x)); }         \
  template <class = void> double name(double x) { return double(cuport::extended::name(x)); }

CUPORT_EXTENDED(cospi)
CUPORT_EXTENDED(erfcinv)
CUPORT_EXTENDED(erfcx)
CUPORT_EXTENDED(erfinv)
CUPORT_EXTENDED(normcdf)
CUPORT_EXTENDED(normcdfinv)
CUPORT_EXTENDED(rcbrt)
CUPORT_EXTENDED(rsqrt)
CUPORT_EXTENDED(sinpi)

#undef CUPORT_EXTENDED

inline void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }

// glibc declares the names of CUDA's fast intrinsics, but does not export them.
#ifndef __CUDA__
#pragma weak __cosf
#pragma weak __exp10f
#pragma weak __expf
#pragma weak __log10f
#pragma weak __log2f
#pragma weak __logf
#pragma weak __powf
#pragma weak __sincosf
#pragma weak __sinf
#pragma weak __tanf
#pragma weak __tanhf
#endif
