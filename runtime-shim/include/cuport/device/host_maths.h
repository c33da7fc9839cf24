// The maths functions that nvcc gives host code beyond the C library's.
#pragma once

#include <math.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_PAIR(name, beats, Result, A, B)                                                     \
  inline Result name(A __a, B __b) {                                                               \
    return (Result)__a beats(Result) __b ? (Result)__a : (Result)__b;                              \
  }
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
  inline float name(float __a, float __b) { return f##name##f(__a, __b); }                         \
  inline double name(double __a, double __b) { return f##name(__a, __b); }                         \
  inline double name(float __a, double __b) { return f##name(double(__a), __b); }                  \
  inline double name(double __a, float __b) { return f##name(__a, double(__b)); }
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_EXTREME(min, <)
CUPORT_EXTREME(max, >)

#undef CUPORT_PAIR
#undef CUPORT_INTEGERS
#undef CUPORT_EXTREME

// Each of these is computed in long double, and rounded once.
namespace cuport {
namespace __extended {

constexpr long double __pi = 3.141592653589793238462643383279502884L;
constexpr long double __rootTwo = 1.414213562373095048801688724209698079L;

inline long double rsqrt(long double x) { return 1 / sqrtl(x); }
inline long double rcbrt(long double x) { return 1 / cbrtl(x); }
inline long double normcdf(long double x) { return erfcl(-x / __rootTwo) / 2; }

inline long double sinpi(long double x) {
  long double __whole = rintl(x);
  if (x - __whole == 0)
    return copysignl(0, x);
  return sinl(__pi * (x - __whole)) * (fmodl(__whole, 2) == 0 ? 1 : -1);
}

inline long double cospi(long double x) { return sinl(__pi * (0.5L - fabsl(remainderl(x, 2)))); }

inline long double erfcx(long double x) {
  if (!(x > 50))
    return expl(x * x) * erfcl(x);
  long double __fraction = x;
  for (int __k = 12; __k > 0; __k--)
    __fraction = x + __k / (2 * __fraction);
  return 1 / (sqrtl(__pi) * __fraction);
}

inline long double erfcinv(long double y) {
  if (y > 1)
    return -erfcinv(2 - y);
  if (y == 0 || y == 1)
    return y == 0 ? HUGE_VALL : 0;
  // Newton's method on log(erfc), which is concave, so it converges from any start.
  long double x = sqrtl(-logl(y));
  for (int __step = 0; __step < 8; __step++)
    x += logl(erfcl(x) / y) * erfcx(x) * sqrtl(__pi) / 2;
  return x;
}

inline long double erfinv(long double y) {
  if (!(fabsl(y) < 0.5L))
    return copysignl(erfcinv(1 - fabsl(y)), y);
  long double x = y;
  for (int __step = 0; __step < 6; __step++)
    x -= (erfl(x) - y) * expl(x * x) * sqrtl(__pi) / 2;
  return x;
}

inline long double normcdfinv(long double y) { return -__rootTwo * erfcinv(2 * y); }

} // namespace __extended
} // namespace cuport

// Templates, so that they give way where a newer C library, or the program, has the function.
#define CUPORT_EXTENDED(name)                                                                      \
  template <class = void> float name##f(float x) { return float(cuport::__extended::name(x)); }    \
  template <class = void> float name(float x) { return float(cuport::__extended::name(x)); }       \
  template <class = void> double name(double x) { return double(cuport::__extended::name(x)); }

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

inline void sincos(float x, float *__sine, float *__cosine) { sincosf(x, __sine, __cosine); }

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
