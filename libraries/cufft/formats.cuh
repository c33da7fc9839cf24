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

template <class Complex> struct Block {
  const Complex *input;
  Complex *output, *shared;
  const unsigned *words;
  const Complex *numbers;
  Share share;
};

FFT_INLINE Share shareOf(const Pass &pass, unsigned block) {
  const Lines &lines = pass.lines;
  unsigned rest = lines.outerCount > 0 ? block / lines.blocks : 0;
  unsigned first = (block - rest * lines.blocks) * lines.perBlock.value;
  Share share{first * pass.input.lineStride, first * pass.output.lineStride,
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

/// Element `j` of a line, with its factor; 0 in the padding.
template <class Complex>
FFT_INLINE Complex readElement(const Block<Complex> &block, const Pass &pass, unsigned line,
                               unsigned j) {
  const Side &side = pass.input;
  const Complex *data = block.input, *numbers = block.numbers;
  long long start = block.share.inputStart + line * side.lineStride;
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

/// Writes elements k and n - k of a spectrum, from those of the transform of its reals in pairs.
template <class Complex>
FFT_INLINE void writePair(const Block<Complex> &block, const Pass &pass, Item item, unsigned n,
                          Complex value, Complex mirror, Complex root) {
  const Side &side = pass.output;
  Complex *line = block.output + block.share.outputStart + item.line * side.lineStride;
  Complex twice = untangle(value, mirror, root), low = {twice.x / 2, twice.y / 2};
  line[item.index * side.stride] = low;
  line[(n - item.index) * side.stride] = conjugate(minus(plus(value, conjugate(mirror)), low));
}

/// Writes element `k` of a line, and its mirror if they go in pairs. `result(k)` gives the line.
template <class Complex, class Result>
FFT_INLINE void writeElement(const Block<Complex> &block, const Pass &pass, unsigned line,
                             unsigned k, Result result) {
  const Side &side = pass.output;
  long long at = block.share.outputStart + line * side.lineStride + k * side.stride;
  Complex value = result(k);
  if (side.format == Format::spectrumOfPairs)
    writePair(block, pass, {line, k}, pass.length, value, result(k == 0 ? 0 : pass.length - k),
              rootAt(block.numbers, pass.pairRoots, k));
  else if (side.format == Format::real)
    ((RealOf<Complex> *)block.output)[at] = value.x;
  else
    block.output[at] = withSign(value, side);
}

} // namespace cuport::fft
