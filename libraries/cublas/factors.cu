// Batches of small LU and QR factorisations, and what uses them. A block works on one matrix in
// global memory; each of its threads finds a pivot or a norm for itself, which spares a reduction.
#include "api.h"
#include "matrix.h"

#include <initializer_list>
#include <utility>

namespace cuport::blas {

/// One matrix of a batch.
template <class T> struct View {
  T *elements;
  Index leading;

  __device__ View(const Layout &layout, const void *pointer, Index batch)
      : elements(layout.matrix<T, true>(pointer, batch)), leading(layout.columnStep) {}
  __device__ T &operator()(int row, int column) const { return elements[row + column * leading]; }
};

template <class T> __device__ void exchange(T &a, T &b) {
  T old = a;
  a = b;
  b = old;
}

/// `infos` gets the place of the first zero on the diagonal, counted from 1.
template <class T>
__global__ void factorLu(int n, Layout layout, void *matrices, int *pivots, int *infos) {
  View<T> a(layout, matrices, blockIdx.x);
  int info = 0, thread = threadIdx.x, threads = blockDim.x, lanes = min(threads, 16);
  __shared__ int best;
  __shared__ T pivot;
  for (int j = 0; j < n; j++) {
    if (thread == 0) {
      int row = j;
      T largest = a(j, j);
      for (int i = j + 1; i < n && pivots; i++)
        if (T candidate = a(i, j); magnitude(candidate) > magnitude(largest))
          row = i, largest = candidate;
      if (pivots)
        pivots[Index(blockIdx.x) * n + j] = row + 1;
      if (isZero(largest) && info == 0)
        info = j + 1;
      best = row, pivot = largest;
    }
    __syncthreads();
    for (int column = thread; column < n && best != j; column += threads)
      exchange(a(j, column), a(best, column));
    __syncthreads();
    for (int i = j + 1 + thread; i < n && !isZero(pivot); i += threads)
      a(i, j) = a(i, j) / pivot;
    __syncthreads();
    for (int column = j + 1 + thread / lanes; column < n; column += threads / lanes) {
      T factor = a(j, column);
      for (int i = j + 1 + thread % lanes; i < n; i += lanes)
        a(i, column) = a(i, column) - a(i, j) * factor;
    }
    __syncthreads();
  }
  if (infos && thread == 0)
    infos[blockIdx.x] = info;
}

/// Solves with one triangle of `a`, after the operation.
template <class T>
__device__ void solveTriangle(View<T> a, cublasOperation_t trans, int n, bool upper, T *x) {
  bool forward = upper == (trans != CUBLAS_OP_N);
  for (int step = 0; step < n; step++) {
    int i = forward ? step : n - 1 - step;
    T value = x[i];
    for (int j = forward ? 0 : i + 1; j < (forward ? i : n); j++)
      value = value -
              (trans == CUBLAS_OP_N ? a(i, j) : conjugate(a(j, i), trans == CUBLAS_OP_C)) * x[j];
    x[i] = upper ? value / conjugate(a(i, i), trans == CUBLAS_OP_C) : value;
  }
}

template <class T> __device__ int firstZeroOnDiagonal(View<T> a, int n) {
  for (int i = 0; i < n; i++)
    if (isZero(a(i, i)))
      return i + 1;
  return 0;
}

/// A thread solves for one column. If `inverting`, the right-hand sides are the identity.
template <class T>
__global__ void solveLu(cublasOperation_t trans, int n, int sides, int count, Layout layoutA,
                        const void *matrices, const int *pivots, Layout layoutB, void *results,
                        bool inverting, int *infos) {
  Index thread = Index(blockIdx.x) * blockDim.x + threadIdx.x, batch = thread / sides;
  if (batch >= count)
    return;
  int column = thread % sides;
  View<T> a(layoutA, matrices, batch);
  T *x = &View<T>(layoutB, results, batch)(0, column);
  if (inverting) {
    int info = firstZeroOnDiagonal(a, n);
    if (infos && column == 0)
      infos[batch] = info;
    for (int i = 0; i < n; i++)
      x[i] = fromReal<T>(i == column);
  }
  bool plain = trans == CUBLAS_OP_N;
  for (int i = 0; i < n && pivots && plain; i++)
    exchange(x[i], x[pivots[batch * n + i] - 1]);
  solveTriangle(a, trans, n, !plain, x);
  solveTriangle(a, trans, n, plain, x);
  for (int i = n - 1; i >= 0 && pivots && !plain; i--)
    exchange(x[i], x[pivots[batch * n + i] - 1]);
}

/// The norm of a column from `row` down, without overflow in its squares.
template <class T> __device__ Real<T> normBelow(View<T> a, int row, int m, int column) {
  Real<T> largest = 0, squares = 0;
  for (int i = row; i < m; i++)
    largest = most(magnitude(a(i, column)), largest);
  for (int i = row; i < m && largest != 0; i++) {
    Real<T> real = realPart(a(i, column)) / largest,
            imaginary = imaginaryPart(a(i, column)) / largest;
    squares += real * real + imaginary * imaginary;
  }
  return largest * root(squares);
}

/// Householder's method, with LAPACK's signs. The reflections also go over `sides` columns of the
/// second batch, which then become the solutions of the least squares problems.
template <class T>
__global__ void factorQr(int m, int n, Layout layoutA, void *matrices, T *const *taus, int sides,
                         Layout layoutB, void *results, int *infos) {
  View<T> a(layoutA, matrices, blockIdx.x), b(layoutB, results, blockIdx.x);
  for (int j = 0; j < min(m, n); j++) {
    T first = a(j, j), tau{};
    Real<T> rest = normBelow(a, j + 1, m, j), size = length(modulus(first), rest);
    T diagonal = fromReal<T>(realPart(first) < 0 ? size : -size);
    bool reflects = rest != 0 || imaginaryPart(first) != 0;
    if (reflects)
      tau = (diagonal - first) / diagonal;
    __syncthreads();
    for (int i = j + threadIdx.x; i < m && reflects; i += blockDim.x)
      a(i, j) = i == j ? diagonal : a(i, j) / (first - diagonal);
    if (taus && threadIdx.x == 0)
      taus[blockIdx.x][j] = tau;
    __syncthreads();
    for (int column = j + 1 + threadIdx.x; column < n + sides && reflects; column += blockDim.x) {
      T *x = column < n ? &a(0, column) : &b(0, column - n), along = x[j];
      for (int i = j + 1; i < m; i++)
        along = multiplyAdd(conjugate(a(i, j)), x[i], along);
      along = conjugate(tau) * along;
      x[j] = x[j] - along;
      for (int i = j + 1; i < m; i++)
        x[i] = x[i] - along * a(i, j);
    }
    __syncthreads();
  }
  int info = sides > 0 ? firstZeroOnDiagonal(a, n) : 0;
  for (int column = threadIdx.x; column < sides && info == 0; column += blockDim.x)
    solveTriangle(a, CUBLAS_OP_N, n, true, &b(0, column));
  if (infos && threadIdx.x == 0)
    infos[blockIdx.x] = info;
}

static int threadsFor(const Call &call, int n) {
  return call.device.kind == Device::Cpu ? 1 : n <= 32 ? 32 : n <= 96 ? 128 : 256;
}

/// Takes pairs of an argument's number and its condition, and tells `info` the first that fails.
static void requireArguments(int *info, std::initializer_list<std::pair<int, bool>> conditions) {
  require(info);
  for (auto [number, holds] : conditions)
    if (!holds) {
      *info = -number;
      require(false);
    }
  *info = 0;
}

template <class T>
static void solveBatch(Call &call, cublasOperation_t trans, int n, int sides, const Matrix &a,
                       const int *pivots, const Matrix &b, int count, bool inverting, int *infos) {
  if (n > 0)
    enqueue(call, solveLu<T>, piecesOf(Index(sides) * count, 64), 64, trans, n, sides, count, a,
            a.pointer, pivots, b, b.pointer, inverting, infos);
}

template <class T>
static void getrfBatched(Call &call, int n, T *const *a, int lda, int *pivots, int *infos,
                         int count) {
  requireMatrix(n, count, lda);
  Matrix matrices = Matrix::list(a, lda);
  enqueue(call, factorLu<T>, n ? count : 0, threadsFor(call, n), n, matrices, matrices.pointer,
          pivots, infos);
}

template <class T>
static void getrsBatched(Call &call, cublasOperation_t trans, int n, int sides, const T *const *a,
                         int lda, const int *pivots, T *const *b, int ldb, int *info, int count) {
  requireArguments(info, {{1, unsigned(trans) <= CUBLAS_OP_C},
                          {2, n >= 0},
                          {3, sides >= 0},
                          {5, lda >= most(n, 1)},
                          {8, ldb >= most(n, 1)},
                          {10, count >= 0}});
  solveBatch<T>(call, trans, n, sides, Matrix::list(a, lda), pivots, Matrix::list(b, ldb), count,
                false, nullptr);
}

template <class T>
static void getriBatched(Call &call, int n, const T *const *a, int lda, const int *pivots,
                         T *const *c, int ldc, int *infos, int count) {
  requireMatrix(n, count, least(lda, ldc));
  solveBatch<T>(call, CUBLAS_OP_N, n, n, Matrix::list(a, lda), pivots, Matrix::list(c, ldc), count,
                true, infos);
}

template <class T>
static void matinvBatched(Call &call, int n, const T *const *a, int lda, T *const *c, int ldc,
                          int *infos, int count) {
  requireMatrix(n, count, least(lda, ldc));
  require(n <= 32);
  if (n == 0 || count == 0)
    return;
  Scratch forFactors(call), forPivots(call);
  Matrix factors = pack<T>(call, forFactors, {n, n, count}, Matrix::list(a, lda), typeOf<T>(), n);
  int *pivots = forPivots.array<int>(Index(n) * count);
  enqueue(call, factorLu<T>, count, threadsFor(call, n), n, factors, factors.pointer, pivots,
          nullptr);
  solveBatch<T>(call, CUBLAS_OP_N, n, n, factors, pivots, Matrix::list(c, ldc), count, true, infos);
}

template <class T>
static void geqrfBatched(Call &call, int m, int n, T *const *a, int lda, T *const *taus, int *info,
                         int count) {
  requireArguments(info, {{1, m >= 0}, {2, n >= 0}, {4, lda >= most(m, 1)}, {7, count >= 0}});
  Matrix matrices = Matrix::list(a, lda);
  enqueue(call, factorQr<T>, m && n ? count : 0, threadsFor(call, n), m, n, matrices,
          matrices.pointer, taus, 0, matrices, matrices.pointer, nullptr);
}

template <class T>
static void gelsBatched(Call &call, cublasOperation_t trans, int m, int n, int sides, T *const *a,
                        int lda, T *const *c, int ldc, int *info, int *infos, int count) {
  requireArguments(info, {{1, unsigned(trans) <= CUBLAS_OP_C},
                          {2, m >= 0},
                          {3, n >= 0},
                          {4, sides >= 0},
                          {6, lda >= most(m, 1)},
                          {8, ldc >= most(m, 1)},
                          {11, count >= 0}});
  requireSupport(trans == CUBLAS_OP_N && m >= n);
  Matrix matrices = Matrix::list(a, lda), results = Matrix::list(c, ldc);
  enqueue(call, factorQr<T>, n && sides ? count : 0, threadsFor(call, n + sides), m, n, matrices,
          matrices.pointer, nullptr, sides, results, results.pointer, infos);
}

} // namespace cuport::blas

CUPORT_BLAS_ALL(CUPORT_BLAS_FACTORS, CUPORT_DEFINE, int)
