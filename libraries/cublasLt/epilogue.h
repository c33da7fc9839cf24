// What follows a product when the product's own kernel cannot do it.
#pragma once

#include "descriptors.h"

#include "libraries/cublas/matrix.h"

namespace cuport::blas {

enum class Activation : int { None, Relu, Gelu, ReluGradient, GeluGradient };

/// d = activation(alpha * sums + beta * c + bias), with the scales of `settings`.
template <class T> struct Epilogue {
  Extent extent;
  /// Dense scratch memory, which is left holding each element before the forward activations and
  /// after the backward ones.
  Matrix sums;
  Scalar<T> alpha, beta;
  bool alphaByRow, betaByRow;
  Activation activation;
  /// `bias` and `auxiliary` may be null. ReLU's auxiliary matrix is counted in bits.
  Matrix c, d, bias, auxiliary;
};

template <class T>
void applyEpilogue(const Call &call, const Epilogue<T> &epilogue, const MatmulSettings &settings);

/// Sums each row of `from` into the first column of `to`.
template <class T>
void sumRows(const Call &call, Extent extent, const Matrix &from, const Matrix &to);

} // namespace cuport::blas
