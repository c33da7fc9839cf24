// Finds a block's lines, and reads and writes their elements in each format.
#pragma once

#include "libraries/cufft/butterflies.cuh"
#include "libraries/cufft/pass.h"

namespace cuport::fft {

/// The lines of one block.
struct Share {
  long long inputStart, outputStart;
  unsigned lineCount, twiddleIndex;
};

FFT_INLINE Share shareOf(const Lines &lines, unsigned block, const Side &input,
                         const Side &output) {
  unsigned rest = lines.outerCount > 0 ? block / lines.blocks : 0;
  unsigned first = (block - rest * lines.blocks) * lines.perBlock.value;
  Share share{first * input.lineStride, first * output.lineStride,
              min(lines.perBlock.value, lines.count - first), first * lines.twiddles};
#pragma unroll
  for (int i = 0; i < maxOuterDimensions; i++)
    if (i < lines.outerCount) {
      unsigned index = rest;
      rest = i + 1 < lines.outerCount ? rest / lines.outer[i].count : 0;
      index -= rest * lines.outer[i].count;
      share.inputStart += index * lines.outer[i].inputStride;
      share.outputStart += index * lines.outer[i].outputStride;
      share.twiddleIndex += index * lines.outer[i].twiddles;
    }
  return share;
}

/// One of the things that a block does to each of its lines.
struct Item {
  unsigned line, index;
};

FFT_INLINE Item itemOf(unsigned number, bool goesAcross, Divisor lines, Divisor perLine) {
  Divisor inner = goesAcross ? lines : perLine;
  unsigned quotient = __umulhi(2 * number, inner.reciprocal);
  unsigned remainder = number - quotient * inner.value;
  return {goesAcross ? remainder : quotient, goesAcross ? quotient : remainder};
}

template <class Complex>
FFT_INLINE Complex rootAt(const Complex *numbers, Roots roots, unsigned e) {
  Complex root = numbers[roots.low + e % rootSplit];
  return roots.high ? times(root, numbers[roots.high + e / rootSplit]) : root;
}

template <class Complex> FFT_INLINE Complex withSign(Complex value, const Side &side) {
  return {value.x, value.y * side.sign};
}

/// Goes from the transform of reals in pairs to twice their spectrum, and back if all is
/// conjugated.
template <class Complex> FFT_INLINE Complex untangle(Complex value, Complex mirror, Complex root) {
  mirror = conjugate(mirror);
  return plus(plus(value, mirror), times(root, timesMinusI(minus(value, mirror))));
}

/// Element `j` of the line that starts at `start`, with its factor; 0 in the padding.
template <class Complex>
FFT_INLINE Complex readElement(const Complex *data, long long start, unsigned j, const Pass &pass,
                               const Complex *numbers) {
  const Side &side = pass.input;
  unsigned n = pass.length;
  if (j >= n)
    return {0, 0};
  Complex value;
  if (side.format == Format::real) {
    value = {((const RealOf<Complex> *)data)[start + j * side.stride], 0};
  } else if (side.format == Format::halfSpectrum && j > n / 2) {
    value = conjugate(withSign(data[start + (n - j) * side.stride], side));
  } else {
    value = withSign(data[start + j * side.stride], side);
  }
  if (side.format == Format::spectrumOfPairs) {
    Complex mirror = withSign(data[start + (n - j) * side.stride], side);
    if (j == 0)
      value.y = mirror.y = 0;
    value = untangle(value, mirror, rootAt(numbers, pass.pairRoots, j));
  }
  return pass.factors ? times(value, numbers[pass.factors + j]) : value;
}

/// Writes element `k` of the line that starts at `start`. `result(k)` gives the line's numbers.
template <class Complex, class Result>
FFT_INLINE void writeElement(Complex *data, long long start, unsigned k, const Pass &pass,
                             const Complex *numbers, Result result) {
  const Side &side = pass.output;
  Complex value;
  if (side.format == Format::spectrumOfPairs) {
    unsigned n = pass.length;
    value = untangle(result(k == n ? 0 : k), result(k == 0 ? 0 : n - k),
                     rootAt(numbers, pass.pairRoots, k));
    value = {value.x / 2, value.y / 2};
  } else {
    value = result(k);
  }
  if (side.format == Format::real)
    ((RealOf<Complex> *)data)[start + k * side.stride] = value.x;
  else
    data[start + k * side.stride] = withSign(value, side);
}

} // namespace cuport::fft
