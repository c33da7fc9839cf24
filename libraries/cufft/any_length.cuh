// The kernels for any length, which follow a plan's tables.
//
// A block transforms whole lines in place in shared memory, by decimation in frequency. Plain
// complex data goes straight into the first stage and comes straight out of the last. A length with
// a large prime factor is a convolution (Bluestein's method), which comes back by decimation in
// time.
#pragma once

#include "libraries/cufft/stage_parts.cuh"

namespace cuport::fft {

struct Role {
  bool readsInput, writesOutput, isComingBack;
};

template <int radix, class Complex>
FFT_INLINE void runStage(const Block<Complex> &block, const Pass &pass, const Stage &stage,
                         Role role) {
  unsigned gap = stage.butterflies.value;
#pragma unroll 1
  for (unsigned number = threadIdx.x; number < pass.lines.perBlock.value * gap;
       number += blockDim.x) {
    Item item = itemOf(number, stage.goesAcross, pass.lines.perBlock, stage.butterflies);
    if (item.line >= block.share.lineCount)
      continue;
    unsigned word = block.words[stage.places + item.index];
    Complex *points = block.shared + (item.line * pass.pitch + (word & 0xffff)), v[radix];
    const Complex *twiddles = block.numbers + (stage.twiddles + (word >> 16));
    if (role.readsInput)
      readPoints(v, block, pass, item, gap);
    else
      loadPoints(v, points, stage.spacing);
    if (role.isComingBack && stage.twiddleCount > 1)
      twiddleInLine(v, twiddles, stage.twiddleCount);
    butterfly(v);
    if (role.writesOutput) {
      writePoints<true>(v, block, pass, item, gap);
      continue;
    }
    if (!role.isComingBack && stage.twiddleCount > 1)
      twiddleInLine(v, twiddles, stage.twiddleCount);
    storePoints(v, points, stage.spacing);
  }
}

template <Kernel kernel, int radix = maxRadix, class Complex>
FFT_INLINE void runAnyStage(const Block<Complex> &block, const Pass &pass, const Stage &stage,
                            Role role) {
  if constexpr (radicesOf(kernel) >> radix & 1)
    if (stage.radix == radix)
      return runStage<radix>(block, pass, stage, role);
  if constexpr (radix > 2)
    runAnyStage<kernel, radix - 1>(block, pass, stage, role);
}

/// Calls `work(line, index)` for `perLine` indices of each of the block's lines.
template <class Complex, class Work>
FFT_INLINE void forEachItem(const Block<Complex> &block, const Pass &pass, Divisor perLine,
                            bool goesAcross, Work work) {
#pragma unroll 2
  for (unsigned number = threadIdx.x; number < pass.lines.perBlock.value * perLine.value;
       number += blockDim.x)
    if (Item item = itemOf(number, goesAcross, pass.lines.perBlock, perLine);
        item.line < block.share.lineCount)
      work(item.line, item.index);
}

/// `rounds` is a parameter of its own, so that cuport sees that all threads reach each barrier.
template <class Complex, Kernel kernel>
__global__ void __launch_bounds__(maxThreads)
    transform(const Complex *input, Complex *output, const unsigned *__restrict__ words,
              const Complex *__restrict__ numbers, Pass pass, unsigned rounds) {
  extern __shared__ __align__(16) unsigned char bytes[];
  Block<Complex> block{input, output, (Complex *)bytes, words, numbers, shareOf(pass, blockIdx.x)};
  bool convolves = kernel == Kernel::powersOfTwo && pass.factors;
  bool isPlain = !convolves && rounds > 0;
  bool readsDirectly = isPlain && pass.input.format == Format::complex;
  bool writesDirectly = isPlain && pass.output.format == Format::complex;

  if (!readsDirectly)
    forEachItem(block, pass, pass.inputCount, pass.input.goesAcross,
                [&](unsigned line, unsigned j) {
                  block.shared[line * pass.pitch + block.words[pass.inputPlaces + j]] =
                      readElement(block, pass, line, j);
                });
  __syncthreads();

  // A convolution's filter has the round in the middle.
#pragma unroll 1
  for (unsigned round = 0; round < rounds; round++) {
    if (convolves && round == rounds / 2) {
      forEachItem(block, pass, pass.inputCount, false, [&](unsigned line, unsigned j) {
        Complex &value = block.shared[line * pass.pitch + block.words[pass.inputPlaces + j]];
        value = times(conjugate(value), block.numbers[pass.filter + j]);
      });
    } else {
      Role role{readsDirectly && round == 0, writesDirectly && round + 1 == rounds,
                convolves && round > rounds / 2};
      Stage stage = ((const Stage *)(block.words +
                                     pass.stages))[role.isComingBack ? rounds - 1 - round : round];
      runAnyStage<kernel>(block, pass, stage, role);
    }
    __syncthreads();
  }

  if (!writesDirectly)
    forEachItem(
        block, pass, pass.outputCount, pass.output.goesAcross, [&](unsigned line, unsigned k) {
          writeElement(block, pass, line, k, [&](unsigned i) {
            Complex value = block.shared[line * pass.pitch + block.words[pass.outputPlaces + i]];
            return convolves ? times(conjugate(value), block.numbers[pass.factors + i]) : value;
          });
        });
}

/// Changes the format of lines that are too long for a block, which takes `inputCount` elements.
template <class Complex>
__global__ void convert(const Complex *input, Complex *output, const unsigned *words,
                        const Complex *__restrict__ numbers, Pass pass, unsigned pieces) {
  unsigned first = blockIdx.x % pieces * pass.inputCount.value;
  Block<Complex> block{input, output, nullptr, words, numbers, shareOf(pass, blockIdx.x / pieces)};
  forEachItem(block, pass, pass.inputCount, pass.output.goesAcross, [&](unsigned line, unsigned k) {
    if (first + k < pass.outputCount.value)
      writeElement(block, pass, line, first + k,
                   [&](unsigned j) { return readElement(block, pass, line, j); });
  });
}

} // namespace cuport::fft
