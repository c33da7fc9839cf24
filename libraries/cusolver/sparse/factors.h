// Sparse LU, Cholesky and QR factors on the host, for `double` and `Complex64`.
#pragma once

#include "matrix.h"

namespace cuport::solver {

/// What the three have in common: an upper triangle, by rows, whose diagonal is kept apart.
template <class T> struct Upper {
  Lines<T> upper;
  std::vector<T> diagonal;

  /// The first row whose diagonal is no larger than `tolerance`, or -1.
  int firstSingular(double tolerance) const;
  /// Replaces the first of `x` by the solution, and drops the rest.
  void substitute(std::vector<T> &x) const;
};

/// Row `i` of `lower * upper` is row `order[i]` of the matrix. `lower` has a diagonal of ones.
template <class T> struct Lu : Upper<T> {
  /// The diagonal stays the pivot while it is at least `threshold` times the largest choice.
  explicit Lu(const Lines<T> &rows, double threshold = 1);
  Lu() = default;
  std::vector<T> solve(const std::vector<T> &b) const;

  Lines<T> lower;
  std::vector<int> order;
};

/// Reads the lower triangle. The diagonal is 0 from the first minor that is not positive.
template <class T> struct Cholesky : Upper<T> {
  explicit Cholesky(const Lines<T> &rows);
  std::vector<T> solve(std::vector<T> b) const;
};

/// Rotates each row in turn into the triangle. It solves in the sense of least squares.
template <class T> struct Qr : Upper<T> {
  explicit Qr(const Lines<T> &rows) : Qr(rows, int(rows.size())) {}
  Qr(const Lines<T> &rows, int columns);
  std::vector<T> solve(const std::vector<T> &b) const;

  struct Rotation {
    int row, target;
    T cosine, sine;

    void apply(T &kept, T &cleared) const {
      T old = kept;
      kept = conjugate(cosine) * old + conjugate(sine) * cleared;
      cleared = cosine * cleared - sine * old;
    }
  };
  std::vector<Rotation> rotations;
};

} // namespace cuport::solver
