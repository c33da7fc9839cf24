// Forward transforms of a few points in registers.
#pragma once

#include <cuda_runtime.h>

#include <type_traits>

#define FFT_INLINE __device__ __forceinline__

namespace cuport::fft {

template <class Complex> using RealOf = decltype(Complex::x);

template <class Complex> FFT_INLINE Complex plus(Complex a, Complex b) {
  return {a.x + b.x, a.y + b.y};
}

template <class Complex> FFT_INLINE Complex minus(Complex a, Complex b) {
  return {a.x - b.x, a.y - b.y};
}

template <class Complex> FFT_INLINE Complex times(Complex a, Complex b) {
  return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

template <class Complex> FFT_INLINE Complex timesMinusI(Complex a) { return {a.y, -a.x}; }
template <class Complex> FFT_INLINE Complex conjugate(Complex a) { return {a.x, -a.y}; }

/// e^(-2 pi i k / n), worked out by the compiler.
template <class Real, int n> struct UnitRoots {
  Real x[n] = {}, y[n] = {};

  constexpr UnitRoots() {
    for (int k = 0; k < n; k++) {
      long double angle = -6.283185307179586476925L * (2 * k > n ? k - n : k) / n;
      long double sums[2] = {}, term = 1;
      for (int power = 0; power < 40; term *= angle / ++power)
        sums[power % 2] += power % 4 < 2 ? term : -term;
      x[k] = Real(sums[0]);
      y[k] = Real(sums[1]);
    }
  }
};

template <class Complex, int n> FFT_INLINE Complex unitRoot(int k) {
  static constexpr UnitRoots<RealOf<Complex>, n> roots;
  return {roots.x[k], roots.y[k]};
}

template <int n, class Complex> FFT_INLINE void butterfly(Complex (&v)[n]);

/// Points k and n - k share their cosines and sines, which saves three products in four.
template <int n, class Complex> FFT_INLINE void oddButterfly(Complex (&v)[n]) {
  Complex first = v[0], sums[n / 2], differences[n / 2];
#pragma unroll
  for (int j = 0; j < n / 2; j++) {
    sums[j] = plus(v[j + 1], v[n - 1 - j]);
    differences[j] = minus(v[j + 1], v[n - 1 - j]);
    v[0] = plus(v[0], sums[j]);
  }
#pragma unroll
  for (int k = 1; k <= n / 2; k++) {
    Complex even = first, odd = {0, 0};
#pragma unroll
    for (int j = 0; j < n / 2; j++) {
      Complex root = unitRoot<Complex, n>((j + 1) * k % n);
      even = {even.x + root.x * sums[j].x, even.y + root.x * sums[j].y};
      odd = {odd.x - root.y * differences[j].y, odd.y + root.y * differences[j].x};
    }
    v[k] = plus(even, odd);
    v[n - k] = minus(even, odd);
  }
}

/// Cooley and Tukey's split of `rows` times `columns` points.
template <int rows, int columns, class Complex>
FFT_INLINE void splitButterfly(Complex (&v)[rows * columns]) {
  constexpr int n = rows * columns;
  Complex grid[rows][columns];
#pragma unroll
  for (int j = 0; j < columns; j++) {
    Complex column[rows];
#pragma unroll
    for (int i = 0; i < rows; i++)
      column[i] = v[i * columns + j];
    butterfly(column);
#pragma unroll
    for (int k = 0; k < rows; k++)
      grid[k][j] = j * k == 0       ? column[k]
                   : 4 * j * k == n ? timesMinusI(column[k])
                                    : times(column[k], unitRoot<Complex, n>(j * k));
  }
#pragma unroll
  for (int k = 0; k < rows; k++) {
    butterfly(grid[k]);
#pragma unroll
    for (int j = 0; j < columns; j++)
      v[k + rows * j] = grid[k][j];
  }
}

template <int n, class Complex> FFT_INLINE void butterfly(Complex (&v)[n]) {
  if constexpr (n == 2) {
    Complex first = v[0];
    v[0] = plus(first, v[1]);
    v[1] = minus(first, v[1]);
  } else if constexpr (n == 4) {
    Complex a = plus(v[0], v[2]), b = minus(v[0], v[2]);
    Complex c = plus(v[1], v[3]), d = timesMinusI(minus(v[1], v[3]));
    v[0] = plus(a, c);
    v[1] = plus(b, d);
    v[2] = minus(a, c);
    v[3] = minus(b, d);
  } else if constexpr (n % 2 == 1 && n != 9) {
    oddButterfly(v);
  } else {
    constexpr int rows = n % 4 == 0 ? 4 : n % 2 == 0 ? 2 : 3;
    splitButterfly<rows, n / rows>(v);
  }
}

template <int n> constexpr int bitsOf = n > 16 ? 5 : n > 8 ? 4 : n > 4 ? 3 : n > 2 ? 2 : 1;

/// Multiplies point k by `first` w^k, where `squares` has w, w^2, w^4 and so on.
template <bool hasFirst, int n, class Complex>
FFT_INLINE void twiddle(Complex (&v)[n], const Complex (&squares)[bitsOf<n>], Complex first = {}) {
  Complex powers[n];
  powers[0] = first;
  if (hasFirst)
    v[0] = times(v[0], first);
#pragma unroll
  for (int k = 1; k < n; k++) {
    Complex lowest = squares[k & 1 ? 0 : k & 2 ? 1 : k & 4 ? 2 : k & 8 ? 3 : 4];
    int rest = k & (k - 1);
    powers[k] = hasFirst || rest ? times(powers[rest], lowest) : lowest;
    v[k] = times(v[k], powers[k]);
  }
}

} // namespace cuport::fft
