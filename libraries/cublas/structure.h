// From the arguments of levels 2 and 3 to the description of a triangle.
#pragma once

#include "api.h"
#include "storage.h"

namespace cuport::blas {

inline Storage fullTriangle(cublasFillMode_t uplo, Index n, Index leading) {
  requireMatrix(n, n, leading);
  return Storage::full(n, n, leading, Band::triangle(isUpper(uplo)));
}

inline Storage bandedTriangle(cublasFillMode_t uplo, Index n, Index k, Index leading) {
  require(n >= 0 && k >= 0 && leading > k);
  return Storage::banded(n, n, leading, Band::triangle(isUpper(uplo), k));
}

inline Storage packedTriangle(cublasFillMode_t uplo, Index n) {
  require(n >= 0);
  return Storage::packed(n, isUpper(uplo));
}

inline Storage asTriangular(const Storage &triangle, cublasOperation_t trans,
                            cublasDiagType_t diag) {
  transposes(trans);
  return triangle.with(isUnit(diag) ? Diagonal::One : Diagonal::Stored).under(trans);
}

constexpr cublasOperation_t mirrorOf(Symmetry kind) {
  return kind == _Hermitian ? CUBLAS_OP_C : CUBLAS_OP_T;
}

/// The two halves of the matrix that a triangle stands for.
inline Storage storedHalf(const Storage &triangle, Symmetry kind) {
  return triangle.with(kind == _Hermitian ? Diagonal::RealPart : Diagonal::Stored);
}
inline Storage mirroredHalf(const Storage &triangle, Symmetry kind) {
  return triangle.with(Diagonal::Zero).under(mirrorOf(kind));
}

} // namespace cuport::blas
