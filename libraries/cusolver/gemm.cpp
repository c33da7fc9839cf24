// The matrix product for LAPACK, whose blocked routines spend most of their time in it. The
// reference BLAS has three plain loops; this keeps tiles in the cache and sums in vector registers.
#include "lapack.h"

#include <cctype>
#include <cstring>

namespace cuport::solver {
namespace {

constexpr int tileWidth = 6, blockDepth = 256, blockHeight = 192;
template <class Real> constexpr int tileHeight = 64 / sizeof(Real);

// Without AVX2 the same code is compiled for narrower vectors.
#ifdef __x86_64__
#define CUPORT_WITH_AVX2 __attribute__((target("avx2,fma")))
bool hasWideVectors() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"); }
#else
#define CUPORT_WITH_AVX2
bool hasWideVectors() { return false; }
#endif

template <class Real>
[[gnu::always_inline]] inline void multiplyTile(const Real *left, const Real *right, int depth,
                                                Real *tile) {
  using Vector [[gnu::vector_size(32)]] = Real;
  Vector sums[tileWidth][2] = {};
  for (int k = 0; k < depth; k++, left += tileHeight<Real>, right += tileWidth) {
    Vector upper, lower;
    std::memcpy(&upper, left, sizeof upper);
    std::memcpy(&lower, left + tileHeight<Real> / 2, sizeof lower);
#pragma GCC unroll 6
    for (int j = 0; j < tileWidth; j++) {
      sums[j][0] += upper * right[j];
      sums[j][1] += lower * right[j];
    }
  }
  std::memcpy(tile, sums, sizeof sums);
}

template <class Real>
CUPORT_WITH_AVX2 void multiplyWideTile(const Real *left, const Real *right, int depth, Real *tile) {
  multiplyTile(left, right, depth, tile);
}

/// A matrix whose lines are the rows of the left operand or the columns of the right one.
template <class T> struct Lines {
  const T *at;
  size_t lineStride, depthStride;
  bool isConjugated;

  /// Lays out `count` lines in groups, depth by depth, with zeros at the end.
  void pack(std::vector<T> &to, int first, int count, int start, int depth, int group) const {
    to.resize(size_t(count + group) * depth);
    T *out = to.data();
    for (int line = 0; line < count; line += group)
      for (int k = start; k < start + depth; k++)
        for (int i = line; i < line + group; i++) {
          T value = i < count ? at[(first + i) * lineStride + k * depthStride] : T();
          *out++ = isConjugated ? conjugate(value) : value;
        }
  }
};

template <class T> Lines<T> linesOf(char operation, const T *at, size_t leading, bool isLeft) {
  char letter = char(std::toupper(operation));
  bool goesDown = (letter == 'N') == isLeft;
  return {at, goesDown ? 1 : leading, goesDown ? leading : 1, letter == 'C'};
}

/// A complex tile is a real one of the parts, from which its sums are then put together.
template <class T> T sumAt(const RealOf<T> *tile, size_t row, size_t column) {
  constexpr size_t height = tileHeight<RealOf<T>>;
  if constexpr (isComplex<T>) {
    const RealOf<T> *byReal = tile + 2 * column * height + 2 * row, *byImaginary = byReal + height;
    return {byReal[0] - byImaginary[1], byReal[1] + byImaginary[0]};
  } else {
    return tile[column * height + row];
  }
}

template <class T>
void multiply(int m, int n, int k, T alpha, Lines<T> a, Lines<T> b, T beta, T *c, size_t leading) {
  using Real = RealOf<T>;
  constexpr int parts = isComplex<T> ? 2 : 1, height = tileHeight<Real> / parts,
                width = tileWidth / parts;
  static const auto kernel = hasWideVectors() ? multiplyWideTile<Real> : multiplyTile<Real>;
  for (int j = 0; j < n && beta != T(1); j++)
    for (T *value = c + j * leading; value < c + j * leading + m; value++)
      *value = beta == T() ? T() : beta * *value;

  std::vector<T> left, right;
  for (int start = 0; start < k && alpha != T(); start += blockDepth) {
    int depth = std::min(blockDepth, k - start);
    b.pack(right, 0, n, start, depth, width);
    for (int top = 0; top < m; top += blockHeight) {
      int rows = std::min(blockHeight, m - top);
      a.pack(left, top, rows, start, depth, height);
      for (int column = 0; column < n; column += width)
        for (int row = 0; row < rows; row += height) {
          Real tile[tileHeight<Real> * tileWidth];
          kernel(reinterpret_cast<Real *>(&left[size_t(row) * depth]),
                 reinterpret_cast<Real *>(&right[size_t(column) * depth]), depth, tile);
          for (int j = 0; j < std::min(width, n - column); j++)
            for (int i = 0; i < std::min(height, rows - row); i++)
              c[(column + j) * leading + top + row + i] += alpha * sumAt<T>(tile, i, j);
        }
    }
  }
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_GEMM(name, T)                                                                       \
  extern "C" void name(const char *onA, const char *onB, const int *m, const int *n, const int *k, \
                       const T *alpha, const T *a, const int *lda, const T *b, const int *ldb,     \
                       const T *beta, T *c, const int *ldc) {                                      \
    multiply(*m, *n, *k, *alpha, linesOf(*onA, a, *lda, true), linesOf(*onB, b, *ldb, false),      \
             *beta, c, *ldc);                                                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_GEMM(cuport_sgemm_, float)
CUPORT_GEMM(cuport_dgemm_, double)
CUPORT_GEMM(cuport_cgemm_, Complex32)
CUPORT_GEMM(cuport_zgemm_, Complex64)

} // namespace cuport::solver
