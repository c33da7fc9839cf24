// The constants that a plan's kernels read.
#pragma once

#include "libraries/cufft/pass.h"

#include <complex>
#include <map>
#include <vector>

namespace cuport::fft {

using Number = std::complex<double>;

/// e^(-2 pi i k / n).
Number unitRoot(unsigned long long k, unsigned long long n);

/// The length of the convolution that transforms `length` numbers.
unsigned convolutionLength(unsigned length);

/// The conjugate of the convolution's filter, transformed and scaled.
std::vector<Number> convolutionFilter(unsigned length);

struct Tables {
  /// No table starts at 0, which stands for none.
  std::vector<unsigned> words = {0};
  std::vector<Number> numbers = {0};

  /// Each returns where its table starts.
  unsigned addWords(const std::vector<unsigned> &table);
  unsigned addNumbers(const std::vector<Number> &table);
  /// The factors before and after a convolution.
  unsigned chirp(unsigned length);
  unsigned filter(unsigned length);
  /// The first `count` roots of unity of that order.
  Roots roots(unsigned long long order, unsigned count);

private:
  std::map<unsigned, unsigned> chirps, filters;
};

} // namespace cuport::fft
