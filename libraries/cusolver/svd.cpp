// Singular values and vectors. Every form runs LAPACK's divide and conquer.
#include "dense.h"

using namespace cuport::solver;

namespace {

/// `a = u diag(s) vt`. The job is 'N' for values only, 'S' for a vector for each, or 'A' for all.
template <class T> struct Decomposition {
  using Real = RealOf<T>;

  Decomposition(char job, int m, int n, const T *matrix)
      : m(m), n(n), count(std::min(m, n)), uColumns(job == 'A' ? m : count),
        vColumns(job == 'A' ? n : count), s(count) {
    std::vector<T> a(matrix, matrix + size_t(m) * n);
    std::vector<int> integers(8 * size_t(count));
    std::vector<Real> reals;
    if (job != 'N') {
      u.resize(size_t(m) * uColumns);
      vt.resize(size_t(vColumns) * n);
    }
    if (!areFinite(a.data(), a.data() + a.size())) {
      std::fill(s.begin(), s.end(), NAN);
      return;
    }
    if (isComplex<T>)
      reals.resize(size_t(count) *
                   (job == 'N' ? 7 : 5 * size_t(count) + 2 * size_t(std::max(m, n)) + 7));
    info = lapack::withWork<T>([&](T *work, int room) {
      auto run = [&](auto... rest) {
        return lapack::call(lapack::gesdd<T>, job, m, n, a.data(), packed(m), s.data(), u.data(),
                            packed(m), vt.data(), packed(vColumns), work, room, rest...);
      };
      return isComplex<T> ? run(reals.data(), integers.data()) : run(integers.data());
    });
  }

  /// Writes the values and vectors from the first, with V not transposed.
  void write(int values, int left, int right, Real *toS, T *toU, T *toV) const {
    std::copy_n(s.begin(), values, toS);
    if (u.empty())
      return;
    std::copy_n(u.begin(), size_t(m) * left, toU);
    for (size_t j = 0; j < size_t(right); j++)
      for (size_t i = 0; i < size_t(n); i++)
        toV[j * n + i] = conjugate(vt[i * vColumns + j]);
  }

  /// The Frobenius norm of what the values and vectors leave of `a`.
  double residual(const T *a) const {
    double sum = 0;
    for (size_t j = 0; j < size_t(n); j++) {
      std::vector<T> column(a + j * m, a + (j + 1) * m);
      for (size_t k = 0; k < size_t(count); k++)
        for (int i = 0; i < m; i++)
          column[i] -= u[k * m + i] * (s[k] * vt[j * vColumns + k]);
      for (T value : column)
        sum += std::norm(Complex64(value));
    }
    return std::sqrt(sum);
  }

  int m, n, count, uColumns, vColumns, info = 1;
  std::vector<Real> s;
  std::vector<T> u, vt;
};

/// Results that are not asked for need no array.
template <class T>
Typed<T> vectorsIf(bool isWanted, const void *at, int rows, int columns, int64_t leading) {
  return isWanted ? matrix<T>(output, at, rows, columns, leading) : optional<T>(output, nullptr, 0);
}

template <class T>
cusolverStatus_t gesvd(cusolverDnHandle_t handle, char forU, char forV, int64_t rows,
                       int64_t columns, void *a, int64_t lda, void *s, void *u, int64_t ldu,
                       void *vt, int64_t ldvt, int *info) {
  return routine(handle, [&](HostCalls &calls) {
    int m = size(rows), n = size(columns);
    for (char job : {forU, forV})
      require(job == 'A' || job == 'S' || job == 'O' || job == 'N');
    require(m >= n && (forU != 'O' || forV != 'O'));
    char job = forU == 'A' ? 'A' : forU == 'N' && forV == 'N' ? 'N' : 'S';
    auto decompose = [=](T *a, RealOf<T> *s, T *u, T *vt, int *info) {
      Decomposition<T> result(job, m, n, a);
      std::copy(result.s.begin(), result.s.end(), s);
      if (forU != 'N')
        std::copy(result.u.begin(), result.u.end(), forU == 'O' ? a : u);
      for (size_t j = 0; j < size_t(n) && forV != 'N'; j++)
        std::copy_n(&result.vt[j * n], n, forV == 'O' ? a + j * m : vt + j * n);
      report(info, result.info);
    };
    calls.run(decompose, matrix<T>(forU == 'O' || forV == 'O' ? changed : input, a, m, n, lda),
              vector<RealOf<T>>(output, s, n),
              vectorsIf<T>(forU == 'A' || forU == 'S', u, m, forU == 'A' ? m : n, ldu),
              vectorsIf<T>(forV == 'A' || forV == 'S', vt, n, n, ldvt), infoAt(info));
  });
}

template <class T>
cusolverStatus_t gesvdj(cusolverDnHandle_t handle, cusolverEigMode_t mode, bool isThin, int m,
                        int n, void *a, int lda, void *s, void *u, int ldu, void *v, int ldv,
                        int *info, gesvdjInfo_t jacobi, int batches, bool isBatched) {
  return routine(handle, [&](HostCalls &calls) {
    bool hasVectors = letterOf(mode) == 'V';
    int count = std::min(size(m), size(n)), left = isThin ? count : m, right = isThin ? count : n;
    auto decompose = [=, residual = given(jacobi).use(isBatched)](T *a, RealOf<T> *s, T *u, T *v,
                                                                  int *info) {
      if (residual)
        *residual = [=, kept = std::vector<T>(a, a + size_t(m) * n)] {
          return Decomposition<T>('S', m, n, kept.data()).residual(kept.data());
        };
      for (size_t i = 0; i < size_t(batches); i++) {
        Decomposition<T> result(!hasVectors ? 'N' : isThin ? 'S' : 'A', m, n, a + i * m * n);
        result.write(count, left, right, s + i * count, u ? u + i * m * left : u,
                     v ? v + i * n * right : v);
        report(info, result.info, i);
      }
    };
    calls.run(decompose, matrix<T>(input, a, m, n, lda).batched(size(batches), int64_t(lda) * n),
              vector<RealOf<T>>(output, s, int64_t(count) * batches),
              vectorsIf<T>(hasVectors, u, m, left, ldu).batched(batches, int64_t(ldu) * left),
              vectorsIf<T>(hasVectors, v, n, right, ldv).batched(batches, int64_t(ldv) * right),
              infoAt(info, batches));
  });
}

struct Strided {
  const void *at;
  int leading;
  long long stride;
};

template <class T>
cusolverStatus_t gesvda(cusolverDnHandle_t handle, cusolverEigMode_t mode, int rank, int m, int n,
                        Strided a, Strided s, Strided u, Strided v, int *info, double *residuals,
                        int batches) {
  return routine(handle, [&](HostCalls &calls) {
    bool hasVectors = letterOf(mode) == 'V';
    require(m >= n && n >= rank && rank >= 1 && batches >= 0);
    requireSupport(!residuals || !isCapturing(calls.stream));
    auto decompose = [=](T *a, RealOf<T> *s, T *u, T *v, int *info) {
      for (size_t i = 0; i < size_t(batches); i++) {
        Decomposition<T> result(hasVectors || residuals ? 'S' : 'N', m, n, a + i * m * n);
        int vectors = hasVectors ? rank : 0;
        result.write(rank, vectors, vectors, s + i * rank, u + i * m * vectors,
                     v + i * n * vectors);
        if (residuals)
          residuals[i] = result.residual(a + i * m * n);
        report(info, result.info, i);
      }
    };
    calls.run(decompose, matrix<T>(input, a.at, m, n, a.leading).batched(batches, a.stride),
              vector<RealOf<T>>(output, s.at, rank).batched(batches, s.stride),
              vectorsIf<T>(hasVectors, u.at, m, rank, u.leading).batched(batches, u.stride),
              vectorsIf<T>(hasVectors, v.at, n, rank, v.leading).batched(batches, v.stride),
              infoAt(info, batches));
    if (residuals)
      calls.wait();
  });
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_SVD(Letter, Value, T, Or, Sy)                                                       \
  cusolverStatus_t cusolverDn##Letter##gesvd_bufferSize(cusolverDnHandle_t handle, int m, int n,   \
                                                        int *lwork) {                              \
    return workSize(handle, lwork, m, n, packed(m));                                               \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##gesvd(cusolverDnHandle_t handle, signed char jobu,          \
                                             signed char jobvt, int m, int n, Value *a, int lda,   \
                                             RealOf<T> *s, Value *u, int ldu, Value *vt, int ldvt, \
                                             Value *, int, RealOf<T> *, int *info) {               \
    return gesvd<T>(handle, jobu, jobvt, m, n, a, lda, s, u, ldu, vt, ldvt, info);                 \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##gesvdj_bufferSize(                                          \
      cusolverDnHandle_t handle, cusolverEigMode_t, int, int m, int n, const Value *, int lda,     \
      const RealOf<T> *, const Value *, int, const Value *, int, int *lwork, gesvdjInfo_t) {       \
    return workSize(handle, lwork, m, n, lda);                                                     \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##gesvdj(cusolverDnHandle_t handle, cusolverEigMode_t jobz,   \
                                              int econ, int m, int n, Value *a, int lda,           \
                                              RealOf<T> *s, Value *u, int ldu, Value *v, int ldv,  \
                                              Value *, int, int *info, gesvdjInfo_t jacobi) {      \
    return gesvdj<T>(handle, jobz, econ, m, n, a, lda, s, u, ldu, v, ldv, info, jacobi, 1, false); \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##gesvdjBatched_bufferSize(                                   \
      cusolverDnHandle_t handle, cusolverEigMode_t, int m, int n, const Value *, int lda,          \
      const RealOf<T> *, const Value *, int, const Value *, int, int *lwork, gesvdjInfo_t, int) {  \
    return workSize(handle, lwork, m, n, lda);                                                     \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##gesvdjBatched(                                              \
      cusolverDnHandle_t handle, cusolverEigMode_t jobz, int m, int n, Value *a, int lda,          \
      RealOf<T> *s, Value *u, int ldu, Value *v, int ldv, Value *, int, int *info,                 \
      gesvdjInfo_t jacobi, int batches) {                                                          \
    return gesvdj<T>(handle, jobz, false, m, n, a, lda, s, u, ldu, v, ldv, info, jacobi, batches,  \
                     true);                                                                        \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##gesvdaStridedBatched_bufferSize(                            \
      cusolverDnHandle_t handle, cusolverEigMode_t, int, int m, int n, const Value *, int lda,     \
      long long, const RealOf<T> *, long long, const Value *, int, long long, const Value *, int,  \
      long long, int *lwork, int) {                                                                \
    return workSize(handle, lwork, m, n, lda);                                                     \
  }                                                                                                \
  cusolverStatus_t cusolverDn##Letter##gesvdaStridedBatched(                                       \
      cusolverDnHandle_t handle, cusolverEigMode_t jobz, int rank, int m, int n, const Value *a,   \
      int lda, long long strideA, RealOf<T> *s, long long strideS, Value *u, int ldu,              \
      long long strideU, Value *v, int ldv, long long strideV, Value *, int, int *info,            \
      double *residuals, int batches) {                                                            \
    return gesvda<T>(handle, jobz, rank, m, n, {a, lda, strideA}, {s, rank, strideS},              \
                     {u, ldu, strideU}, {v, ldv, strideV}, info, residuals, batches);              \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_SOLVER_TYPES(CUPORT_SVD)

cusolverStatus_t cusolverDnXgesvd_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t,
                                             signed char, signed char, int64_t m, int64_t n,
                                             cudaDataType, const void *, int64_t lda, cudaDataType,
                                             const void *, cudaDataType, const void *, int64_t,
                                             cudaDataType, const void *, int64_t, cudaDataType,
                                             size_t *deviceBytes, size_t *hostBytes) {
  return workBytes(handle, deviceBytes, hostBytes, m, n, lda);
}

cusolverStatus_t cusolverDnXgesvd(cusolverDnHandle_t handle, cusolverDnParams_t, signed char jobu,
                                  signed char jobvt, int64_t m, int64_t n, cudaDataType typeA,
                                  void *a, int64_t lda, cudaDataType typeS, void *s,
                                  cudaDataType typeU, void *u, int64_t ldu, cudaDataType typeVt,
                                  void *vt, int64_t ldvt, cudaDataType type, void *, size_t, void *,
                                  size_t, int *info) {
  return withType(typeA, {typeU, typeVt, type}, &typeS, [&](auto zero) {
    return gesvd<decltype(zero)>(handle, jobu, jobvt, m, n, a, lda, s, u, ldu, vt, ldvt, info);
  });
}
