// Moves the points of one butterfly between memory and registers.
#pragma once

#include "libraries/cufft/formats.cuh"

namespace cuport::fft {

template <int radix, class Complex>
FFT_INLINE void loadPoints(Complex (&v)[radix], const Complex *points, int spacing) {
#pragma unroll
  for (int k = 0; k < radix; k++)
    v[k] = points[k * spacing];
}

template <int radix, class Complex>
FFT_INLINE void storePoints(const Complex (&v)[radix], Complex *points, int spacing) {
#pragma unroll
  for (int k = 0; k < radix; k++)
    points[k * spacing] = v[k];
}

/// The twiddle's squares follow it, `spacing` apart.
template <int radix, class Complex>
FFT_INLINE void twiddleInLine(Complex (&v)[radix], const Complex *twiddles, int spacing) {
  Complex squares[bitsOf<radix>];
  loadPoints(squares, twiddles, spacing);
  twiddle<false>(v, squares);
}

/// Reads plain complex elements of the input, `gap` apart.
template <int radix, class Complex>
FFT_INLINE void readPoints(Complex (&v)[radix], const Block<Complex> &block, const Pass &pass,
                           Item item, unsigned gap) {
  const Side &side = pass.input;
  const Complex *from =
      block.input + block.share.inputStart + item.line * side.lineStride + item.index * side.stride;
#pragma unroll
  for (int k = 0; k < radix; k++, from += gap * side.stride)
    v[k] = withSign(*from, side);
}

template <bool mayTwiddle, int radix, class Complex>
FFT_INLINE void writePoints(Complex (&v)[radix], const Block<Complex> &block, const Pass &pass,
                            Item item, unsigned gap) {
  if (mayTwiddle && pass.outputRoots.low) {
    unsigned index = block.share.twiddleIndex + item.line * pass.lines.twiddles;
    Complex squares[bitsOf<radix>];
#pragma unroll
    for (int i = 0; i < bitsOf<radix>; i++)
      squares[i] = rootAt(block.numbers, pass.outputRoots, index * gap << i);
    twiddle<true>(v, squares, rootAt(block.numbers, pass.outputRoots, index * item.index));
  }
  const Side &side = pass.output;
  Complex *to = block.output + block.share.outputStart + item.line * side.lineStride +
                item.index * side.stride;
#pragma unroll
  for (int k = 0; k < radix; k++, to += gap * side.stride)
    *to = withSign(v[k], side);
}

} // namespace cuport::fft
