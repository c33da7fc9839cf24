// The kernels of level 1. A vector's type may be half or bfloat16 where the Ex routines allow it.
#pragma once

#include "numbers.h"

namespace cuport::blas {

template <class T> struct Vector {
  /// The first element, which a negative increment puts at the end of the memory.
  T *first;
  Index step;

  Vector(const T *lowest, Index length, Index step)
      : first(const_cast<T *>(lowest) + (step < 0 && length > 0 ? (1 - length) * step : 0)),
        step(step) {}
};

template <class T> void copyVector(const Call &call, Index n, Vector<T> from, Vector<T> to);
template <class T> void swapVectors(const Call &call, Index n, Vector<T> x, Vector<T> y);
template <class T>
void addMultiple(const Call &call, Index n, Scalar<Wide<T>> alpha, Vector<T> x, Vector<T> y);
/// `By` is `Wide<T>` or its real type.
template <class T, class By> void scale(const Call &call, Index n, Scalar<By> alpha, Vector<T> x);
template <class T>
void rotate(const Call &call, Index n, Vector<T> x, Vector<T> y, Scalar<Real<T>> c, Scalar<T> s);
/// `parameters` is where the pointer mode says.
template <class T>
void rotateModified(const Call &call, Index n, Vector<T> x, Vector<T> y, const T *parameters);

/// Each of these writes `result` where the pointer mode says, and waits if that is the host.
template <class T>
void dotProduct(Call &call, Index n, Vector<T> x, Vector<T> y, bool conjugating, T *result);
template <class T> void sumOfMagnitudes(Call &call, Index n, Vector<T> x, Real<T> *result);
template <class T> void euclideanNorm(Call &call, Index n, Vector<T> x, Real<T> *result);
/// The first place, counted from 1, of the largest or the smallest magnitude. `result` has 4 or 8
/// bytes.
template <class T>
void findExtreme(Call &call, Index n, Vector<T> x, bool largest, void *result, int resultSize);

} // namespace cuport::blas
