// Symmetric and Hermitian eigenproblems. Every form runs LAPACK's divide and conquer.
#include "dense.h"

#include <optional>

using namespace cuport::solver;

namespace {

/// `a x = w x` if the kind is 0, and else one of the three problems with a second matrix.
struct Problem {
  int kind;
  char job, fill;
  int n;
};

template <class T> int solve(const Problem &problem, T *a, T *b, RealOf<T> *w) {
  int n = problem.n;
  for (size_t j = 0; j < size_t(n); j++) {
    T *column = a + j * n;
    if (problem.fill == 'L' ? areFinite(column + j, column + n) : areFinite(column, column + j + 1))
      continue;
    std::fill_n(w, n, NAN);
    return 1;
  }
  auto run = [&](auto... work) {
    if (problem.kind == 0)
      return lapack::call(lapack::syevd<T>, problem.job, problem.fill, n, a, packed(n), w, work...);
    return lapack::call(lapack::sygvd<T>, problem.kind, problem.job, problem.fill, n, a, packed(n),
                        b, packed(n), w, work...);
  };
  // LAPACK's least sizes, and room for it to reduce the matrix in blocks.
  size_t square = problem.job == 'V' ? size_t(n) * n : 0, line = size_t(n) + 1;
  std::vector<T> work((isComplex<T> ? 1 : 2) * square + 80 * line + 4160);
  std::vector<RealOf<T>> reals(isComplex<T> ? 2 * square + 5 * line : 0);
  std::vector<int> integers(5 * line);
  if (isComplex<T>)
    return run(work.data(), int(work.size()), reals.data(), int(reals.size()), integers.data(),
               int(integers.size()));
  return run(work.data(), int(work.size()), integers.data(), int(integers.size()));
}

/// The product of a vector and the matrix of which `a` has one triangle.
template <class T>
std::vector<Complex64> times(const Problem &problem, const std::vector<T> &a,
                             const std::vector<Complex64> &x) {
  if (a.empty())
    return x;
  size_t n = problem.n;
  std::vector<Complex64> y(n);
  for (size_t j = 0; j < n; j++)
    for (size_t i = 0; i < n; i++)
      y[i] += x[j] * Complex64(i == j                             ? std::real(a[j * n + i])
                               : (i > j) == (problem.fill == 'L') ? a[j * n + i]
                                                                  : conjugate(a[i * n + j]));
  return y;
}

/// Solves the problem again, and returns the Frobenius norm of its two sides' difference.
template <class T>
double residualOf(Problem problem, const std::vector<T> &a, const std::vector<T> &b) {
  std::vector<T> vectors = a, factor = b;
  std::vector<RealOf<T>> w(problem.n);
  problem.job = 'V';
  solve(problem, vectors.data(), factor.data(), w.data());
  double sum = 0;
  for (size_t j = 0; j < w.size(); j++) {
    std::vector<Complex64> x(&vectors[j * w.size()], &vectors[j * w.size()] + w.size());
    std::vector<Complex64> left = times(problem, a, problem.kind == 2 ? times(problem, b, x) : x);
    if (problem.kind == 3)
      left = times(problem, b, left);
    std::vector<Complex64> right = problem.kind == 1 ? times(problem, b, x) : x;
    for (size_t i = 0; i < w.size(); i++)
      sum += std::norm(left[i] - double(w[j]) * right[i]);
  }
  return std::sqrt(sum);
}

/// The eigenvalues that a routine keeps: those numbered `first` to `last`, or in `(low, high]`.
struct Selection {
  cusolverEigRange_t range = CUSOLVER_EIG_RANGE_ALL;
  double low = 0, high = 0;
  int64_t first = 0, last = 0;
  /// Takes their number, on the host.
  std::function<void(int)> tell = nullptr;

  void requireValid(int n) const {
    require(range >= CUSOLVER_EIG_RANGE_ALL && range <= CUSOLVER_EIG_RANGE_V);
    require(range != CUSOLVER_EIG_RANGE_V || low < high);
    require(range != CUSOLVER_EIG_RANGE_I ||
            (first >= 1 && last >= std::min<int64_t>(first, n) && last <= n));
  }

  /// Moves them, and their vectors if there are any, to the front, and returns their number.
  template <class T> int keep(size_t n, RealOf<T> *w, T *vectors) const {
    if (range == CUSOLVER_EIG_RANGE_ALL)
      return int(n);
    bool byValue = range == CUSOLVER_EIG_RANGE_V;
    size_t begin = byValue ? std::upper_bound(w, w + n, low) - w : std::min<size_t>(first - 1, n);
    size_t end = std::max<size_t>(begin, byValue ? std::upper_bound(w, w + n, high) - w : last);
    std::rotate(w, w + begin, w + end);
    if (vectors)
      std::rotate(vectors, vectors + begin * n, vectors + end * n);
    return int(end - begin);
  }
};

template <class Count>
Selection selection(cusolverEigRange_t range, double low, double high, int64_t first, int64_t last,
                    Count *found) {
  if (!found)
    return {cusolverEigRange_t(0)}; // Which is refused.
  return {range, low, high, first, last, [found](int count) { *found = count; }};
}

/// The arguments of any of the forms.
struct Request {
  cusolverDnHandle_t handle;
  cusolverEigMode_t mode;
  cublasFillMode_t fill;
  int64_t order;
  void *a;
  int64_t lda;
  void *w;
  int *info;

  std::optional<cusolverEigType_t> kind = {};
  void *b = nullptr;
  int64_t ldb = 0;
  Selection selection = {};
  std::optional<syevjInfo_t> jacobi = {};
  std::optional<int64_t> batches = {};

  Request &general(cusolverEigType_t type, void *second, int64_t leading) {
    kind = type, b = second, ldb = leading;
    return *this;
  }
  Request &selecting(Selection wanted) { return selection = std::move(wanted), *this; }
  Request &with(syevjInfo_t settings) { return jacobi = settings, *this; }
  Request &batched(int64_t count) { return batches = count, *this; }

  template <class T> cusolverStatus_t run() const {
    return routine(handle, [&](HostCalls &calls) { queue<T>(calls); });
  }

  template <class T> void queue(HostCalls &calls) const {
    int n = size(order), count = size(batches.value_or(1));
    Problem problem = {kind ? int(*kind) : 0, letterOf(mode), letterOf(fill), n};
    require(!kind || (*kind >= CUSOLVER_EIG_TYPE_1 && *kind <= CUSOLVER_EIG_TYPE_3));
    selection.requireValid(n);
    bool hasVectors = problem.job == 'V', waits = selection.range == CUSOLVER_EIG_RANGE_V;
    // LAPACK counts its workspace in an int.
    requireSupport((!hasVectors || n <= 32000) && !(waits && isCapturing(calls.stream)));
    Residual residual = jacobi ? given(*jacobi).use(batches.has_value()) : nullptr;

    auto body = [=, selection = selection](T *a, T *b, RealOf<T> *w, int *info) {
      size_t square = size_t(n) * n;
      if (residual)
        *residual = [problem, first = std::vector<T>(a, a + square),
                     second = std::vector<T>(b, b ? b + square : b)] {
          return residualOf(problem, first, second);
        };
      for (size_t i = 0; i < size_t(count); i++)
        report(info, solve(problem, a + i * square, b, w + i * n), i);
      int found = selection.keep(n, w, hasVectors ? a : nullptr);
      if (waits)
        selection.tell(found);
    };
    calls.run(body, matrix<T>(hasVectors ? changed : input, a, n, n, lda).batched(count, lda * n),
              kind ? matrix<T>(changed, b, n, n, ldb) : optional<T>(input, nullptr, 0),
              vector<RealOf<T>>(output, w, int64_t(n) * count), infoAt(info, count));
    if (waits)
      calls.wait();
    else if (selection.tell)
      selection.tell(
          selection.range == CUSOLVER_EIG_RANGE_I ? int(selection.last - selection.first + 1) : n);
  }
};

} // namespace

#define CUPORT_REQUEST                                                                             \
  Request { handle, jobz, uplo, n, a, lda, w, info }

// NOLINTBEGIN(bugprone-macro-parentheses)
/// Defines a routine and its size. `before` are the parameters that they share, given `Const`.
#define CUPORT_FORM(Name, Value, T, before, options, ...)                                          \
  cusolverStatus_t Name##_bufferSize(cusolverDnHandle_t handle,                                    \
                                     before(const Value, const RealOf<T>, RealOf<T>),              \
                                     int *lwork __VA_ARGS__) {                                     \
    return workSize(handle, lwork, n, n, lda);                                                     \
  }                                                                                                \
  cusolverStatus_t Name(cusolverDnHandle_t handle, before(Value, RealOf<T>, RealOf<T>), Value *,   \
                        int, int *info __VA_ARGS__) {                                              \
    return CUPORT_REQUEST options.run<T>();                                                        \
  }

#define CUPORT_SQUARE(Value) cublasFillMode_t uplo, int n, Value *a, int lda
#define CUPORT_RANGE(Real) Real vl, Real vu, int il, int iu, int *found
#define CUPORT_PLAIN(Value, W, Real) cusolverEigMode_t jobz, CUPORT_SQUARE(Value), W *w
#define CUPORT_PARTIAL(Value, W, Real)                                                             \
  cusolverEigMode_t jobz, cusolverEigRange_t range, CUPORT_SQUARE(Value), CUPORT_RANGE(Real), W *w
#define CUPORT_GENERAL(Value, W, Real)                                                             \
  cusolverEigType_t itype, cusolverEigMode_t jobz, CUPORT_SQUARE(Value), Value *b, int ldb, W *w
#define CUPORT_GENERAL_PARTIAL(Value, W, Real)                                                     \
  cusolverEigType_t itype, cusolverEigMode_t jobz, cusolverEigRange_t range, CUPORT_SQUARE(Value), \
      Value *b, int ldb, CUPORT_RANGE(Real), W *w

#define CUPORT_EIGEN(Letter, Value, T, Or, Sy)                                                     \
  CUPORT_FORM(cusolverDn##Letter##Sy##evd, Value, T, CUPORT_PLAIN, , )                             \
  CUPORT_FORM(cusolverDn##Letter##Sy##evj, Value, T, CUPORT_PLAIN, .with(jacobi), ,                \
              syevjInfo_t jacobi)                                                                  \
  CUPORT_FORM(cusolverDn##Letter##Sy##evjBatched, Value, T, CUPORT_PLAIN,                          \
              .with(jacobi).batched(batches), , syevjInfo_t jacobi, int batches)                   \
  CUPORT_FORM(cusolverDn##Letter##Sy##evdx, Value, T, CUPORT_PARTIAL,                              \
              .selecting(selection(range, vl, vu, il, iu, found)), )                               \
  CUPORT_FORM(cusolverDn##Letter##Sy##gvd, Value, T, CUPORT_GENERAL, .general(itype, b, ldb), )    \
  CUPORT_FORM(cusolverDn##Letter##Sy##gvj, Value, T, CUPORT_GENERAL,                               \
              .general(itype, b, ldb).with(jacobi), , syevjInfo_t jacobi)                          \
  CUPORT_FORM(cusolverDn##Letter##Sy##gvdx, Value, T, CUPORT_GENERAL_PARTIAL,                      \
              .general(itype, b, ldb).selecting(selection(range, vl, vu, il, iu, found)), )
// NOLINTEND(bugprone-macro-parentheses)

// A size function takes the parameters of its routine, and needs few of them.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
CUPORT_SOLVER_TYPES(CUPORT_EIGEN)
#pragma GCC diagnostic pop

cusolverStatus_t cusolverDnXsyevd_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t,
                                             cusolverEigMode_t, cublasFillMode_t, int64_t n,
                                             cudaDataType, const void *, int64_t lda, cudaDataType,
                                             const void *, cudaDataType, size_t *deviceBytes,
                                             size_t *hostBytes) {
  return workBytes(handle, deviceBytes, hostBytes, n, n, lda);
}

cusolverStatus_t cusolverDnXsyevd(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                  cusolverEigMode_t jobz, cublasFillMode_t uplo, int64_t n,
                                  cudaDataType typeA, void *a, int64_t lda, cudaDataType typeW,
                                  void *w, cudaDataType type, void *, size_t, void *, size_t,
                                  int *info) {
  return cusolverDnXsyevBatched(handle, options, jobz, uplo, n, typeA, a, lda, typeW, w, type,
                                nullptr, 0, nullptr, 0, info, 1);
}

cusolverStatus_t cusolverDnXsyevBatched_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t,
                                                   cusolverEigMode_t, cublasFillMode_t, int64_t n,
                                                   cudaDataType, const void *, int64_t lda,
                                                   cudaDataType, const void *, cudaDataType,
                                                   size_t *deviceBytes, size_t *hostBytes,
                                                   int64_t) {
  return workBytes(handle, deviceBytes, hostBytes, n, n, lda);
}

cusolverStatus_t cusolverDnXsyevBatched(cusolverDnHandle_t handle, cusolverDnParams_t,
                                        cusolverEigMode_t jobz, cublasFillMode_t uplo, int64_t n,
                                        cudaDataType typeA, void *a, int64_t lda,
                                        cudaDataType typeW, void *w, cudaDataType type, void *,
                                        size_t, void *, size_t, int *info, int64_t batches) {
  return withType(typeA, {type}, &typeW,
                  [&](auto zero) { return CUPORT_REQUEST.batched(batches).run<decltype(zero)>(); });
}

cusolverStatus_t cusolverDnXsyevdx_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t,
                                              cusolverEigMode_t, cusolverEigRange_t,
                                              cublasFillMode_t, int64_t n, cudaDataType,
                                              const void *, int64_t lda, void *, void *, int64_t,
                                              int64_t, int64_t *, cudaDataType, const void *,
                                              cudaDataType, size_t *deviceBytes,
                                              size_t *hostBytes) {
  return workBytes(handle, deviceBytes, hostBytes, n, n, lda);
}

cusolverStatus_t cusolverDnXsyevdx(cusolverDnHandle_t handle, cusolverDnParams_t,
                                   cusolverEigMode_t jobz, cusolverEigRange_t range,
                                   cublasFillMode_t uplo, int64_t n, cudaDataType typeA, void *a,
                                   int64_t lda, void *vl, void *vu, int64_t il, int64_t iu,
                                   int64_t *found, cudaDataType typeW, void *w, cudaDataType type,
                                   void *, size_t, void *, size_t, int *info) {
  return withType(typeA, {type}, &typeW, [&](auto zero) {
    using T = decltype(zero);
    auto bound = [&](void *at) {
      return at && range == CUSOLVER_EIG_RANGE_V ? *static_cast<RealOf<T> *>(at) : NAN;
    };
    return CUPORT_REQUEST.selecting(selection(range, bound(vl), bound(vu), il, iu, found))
        .template run<T>();
  });
}
