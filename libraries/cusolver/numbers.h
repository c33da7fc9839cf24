// The host's types for cuSOLVER's numbers.
#pragma once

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

} // namespace cuport::solver
