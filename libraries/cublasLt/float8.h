// A product of 8-bit floats in one kernel, on the tensor cores of compute capability 9.0. Their
// sums keep fewer digits than a float has, so the program must have asked for quick ones.
#pragma once

#include "descriptors.h"

#include "libraries/cublas/product.h"

namespace cuport::blas {

bool suitsFloat8Cores(const Device &device, const Product<float> &product, const Matrix &d);

/// Writes the result to `d`, with the scales of `settings`. `bias` may be null.
void multiplyFloat8s(const Call &call, const Product<float> &product, const Matrix &d,
                     const Matrix &bias, const MatmulSettings &settings);

} // namespace cuport::blas
