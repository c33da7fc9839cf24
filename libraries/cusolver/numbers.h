// The host's types for cuSOLVER's numbers.
#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <type_traits>

namespace cuport::solver {

using Complex32 = std::complex<float>;
using Complex64 = std::complex<double>;

template <class T> using RealOf = decltype(std::abs(T()));
template <class T> constexpr bool isComplex = !std::is_floating_point_v<T>;

template <class T> T conjugate(T value) {
  if constexpr (isComplex<T>)
    return std::conj(value);
  else
    return value;
}

/// LAPACK's iterations can end with plausible values although a matrix is not finite.
template <class T> bool areFinite(const T *begin, const T *end) {
  return std::all_of(begin, end, [](T value) {
    return std::isfinite(std::real(value)) && std::isfinite(std::imag(value));
  });
}

} // namespace cuport::solver
