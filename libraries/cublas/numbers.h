// Arithmetic that reads alike for real and complex numbers, and the scalars of routines.
#pragma once

#include "call.h"

#include <type_traits>

#define CUPORT_BOTH inline __host__ __device__

/// Calls a macro for each of the four types of the classic routines.
#define CUPORT_EACH_NUMBER(DO) DO(float) DO(double) DO(float2) DO(double2)

namespace cuport::blas {

template <class T>
constexpr bool isComplex = std::is_same_v<T, float2> || std::is_same_v<T, double2>;
template <class T> using IfComplex = std::enable_if_t<isComplex<T>, T>;

template <class T>
using Real = std::conditional_t<std::is_same_v<T, float2>, float,
                                std::conditional_t<std::is_same_v<T, double2>, double, T>>;

/// The type in which stored values are computed.
template <class T>
using Wide = std::conditional_t<sizeof(T) == 2, float, std::conditional_t<sizeof(T) == 1, int, T>>;

template <class T> constexpr cudaDataType typeOf() {
  if (std::is_same_v<T, __half> || std::is_same_v<T, __nv_bfloat16>)
    return std::is_same_v<T, __half> ? CUDA_R_16F : CUDA_R_16BF;
  if (std::is_integral_v<T>)
    return sizeof(T) == 1 ? CUDA_R_8I : CUDA_R_32I;
  if (isComplex<T>)
    return sizeof(T) == 8 ? CUDA_C_32F : CUDA_C_64F;
  return sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F;
}

template <class T> CUPORT_BOTH IfComplex<T> operator+(T a, T b) { return {a.x + b.x, a.y + b.y}; }
template <class T> CUPORT_BOTH IfComplex<T> operator-(T a, T b) { return {a.x - b.x, a.y - b.y}; }
template <class T> CUPORT_BOTH IfComplex<T> operator*(Real<T> a, T b) { return {a * b.x, a * b.y}; }
template <class T> CUPORT_BOTH IfComplex<T> operator*(T a, T b) {
  return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}
CUPORT_BOTH float2 operator/(float2 a, float2 b) { return cuCdivf(a, b); }
CUPORT_BOTH double2 operator/(double2 a, double2 b) { return cuCdiv(a, b); }

/// a * b + c, in an order that compilers fuse.
template <class T> CUPORT_BOTH T multiplyAdd(T a, T b, T c) {
  if constexpr (isComplex<T>)
    return {a.x * b.x + (c.x - a.y * b.y), a.x * b.y + (c.y + a.y * b.x)};
  else
    return a * b + c;
}

template <class T> CUPORT_BOTH T fromReal(Real<T> x) {
  if constexpr (isComplex<T>)
    return {x, 0};
  else
    return x;
}

template <class T> CUPORT_BOTH Real<T> realPart(T x) {
  if constexpr (isComplex<T>)
    return x.x;
  else
    return x;
}

template <class T> CUPORT_BOTH Real<T> imaginaryPart(T x) {
  if constexpr (isComplex<T>)
    return x.y;
  else
    return 0;
}

template <class T> CUPORT_BOTH T conjugate(T x, bool wanted = true) {
  if constexpr (isComplex<T>)
    return {x.x, wanted ? -x.y : x.y};
  else
    return x;
}

template <class T> CUPORT_BOTH bool isZero(T x) {
  return realPart(x) == 0 && imaginaryPart(x) == 0;
}

CUPORT_BOTH float absolute(float x) { return fabsf(x); }
CUPORT_BOTH double absolute(double x) { return fabs(x); }
CUPORT_BOTH float root(float x) { return sqrtf(x); }
CUPORT_BOTH double root(double x) { return sqrt(x); }
CUPORT_BOTH float length(float x, float y) { return hypotf(x, y); }
CUPORT_BOTH double length(double x, double y) { return hypot(x, y); }

template <class T> CUPORT_BOTH Real<T> modulus(T x) {
  return length(realPart(x), imaginaryPart(x));
}

/// What BLAS compares and sums in place of the modulus.
template <class T> CUPORT_BOTH Real<T> magnitude(T x) {
  return absolute(realPart(x)) + absolute(imaginaryPart(x));
}

/// A kernel's view of a scalar. The address comes as a parameter of its own, because a pointer in
/// a struct needs shared virtual memory, and makes all managed memory move.
template <class T> struct Factor {
  T value;
  enum Form : int { Value, Stored, StoredReal, StoredHalf, StoredConjugate } form;
};

template <class T> __device__ T valueOf(Factor<T> factor, const void *at) {
  if (factor.form == Factor<T>::Value)
    return factor.value;
  if constexpr (std::is_same_v<T, float>)
    if (factor.form == Factor<T>::StoredHalf)
      return *static_cast<const __half *>(at);
  if constexpr (isComplex<T>)
    if (factor.form == Factor<T>::StoredReal)
      return fromReal<T>(*static_cast<const Real<T> *>(at));
  return conjugate(*static_cast<const T *>(at), factor.form == Factor<T>::StoredConjugate);
}

/// An alpha or a beta: its value, or where it is on the device.
template <class T> struct Scalar {
  Factor<T> factor{};
  const void *at = nullptr;

  /// The number itself.
  Scalar(int value = 0) : factor{fromReal<T>(Real<T>(value)), Factor<T>::Value} {}

  /// What a program passed, in the handle's pointer mode.
  template <class Given> Scalar(const Call &call, const Given *given) {
    require(given);
    constexpr bool whole = std::is_same_v<Given, T>;
    if (call.scalarsOnDevice) {
      at = given;
      factor.form = whole          ? Factor<T>::Stored
                    : isComplex<T> ? Factor<T>::StoredReal
                                   : Factor<T>::StoredHalf;
    } else if constexpr (whole) {
      factor.value = *given;
    } else {
      factor.value = fromReal<T>(*given);
    }
  }

  bool isKnownAs(int value) const {
    return !at && isZero(factor.value - Scalar(value).factor.value);
  }

  Scalar conjugated() const {
    Scalar result = *this;
    result.factor.value = conjugate(factor.value);
    if (factor.form == Factor<T>::Stored)
      result.factor.form = Factor<T>::StoredConjugate;
    return result;
  }
};

} // namespace cuport::blas
