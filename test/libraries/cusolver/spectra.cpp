// Eigenproblems and singular values, checked by multiplying their results out.
// RUN: %cuport-nvcc %s -lcusolver -o %t && %t
#include "Inputs/solver.h"

#include <algorithm>

namespace {

constexpr auto vectors = CUSOLVER_EIG_MODE_VECTOR, valuesOnly = CUSOLVER_EIG_MODE_NOVECTOR;
syevjInfo_t eigenSettings;
gesvdjInfo_t svdSettings;

bool ascend(const Numbers &values) {
  return std::is_sorted(values.begin(), values.end(),
                        [](Number a, Number b) { return a.real() < b.real(); });
}

#define HERMITIAN(name, operands, ...)                                                             \
  OK(DENSE_AS(type, sy, he, name##_bufferSize, (handle, operands, &work.count __VA_ARGS__))),      \
      OK(DENSE_AS(type, sy, he, name, (handle, operands, work, work.count, info __VA_ARGS__)))
#define PLAIN mode, fill, n, a.array, a.leading, w
#define GENERAL kind, mode, fill, n, a.array, a.leading, b.array, b.leading, w
#define WIDE handle, options, mode, fill, n, type, a.array, a.leading, realType(type), w, type

/// Returns the eigenvalues. Forms 3 and 4 solve `a x = w b x` and its kin.
Numbers eigen(const Matrix &host, cudaDataType type, int form, cusolverEigMode_t mode) {
  int n = host.rows;
  auto fill = cublasFillMode_t(below(2));
  auto kind = cusolverEigType_t(form < 3 ? 1 : 1 + below(3));
  std::snprintf(context, sizeof context, "eigen %d, type %d, form %d, kind %d", n, type, form,
                kind);
  Matrix second = form < 3 ? identity(n) : anyPositive(n, type);
  DeviceMatrix a(triangle(host, fill, 5), type), b(triangle(second, fill, 5), type);
  Array w(n, realType(type));
  Info info;
  Work work;
  if (form == 0)
    HERMITIAN(evd, PLAIN, );
  else if (form == 1)
    HERMITIAN(evj, PLAIN, , eigenSettings);
  else if (form == 2)
    OK(cusolverDnXsyevd_bufferSize(WIDE, SIZES(work))),
        OK(cusolverDnXsyevd(WIDE, SPACES(work), info));
  else if (form == 3)
    HERMITIAN(gvd, GENERAL, );
  else
    HERMITIAN(gvj, GENERAL, , eigenSettings);
  Numbers values = w.read();
  EXPECT(info.is(0) && ascend(values));
  if (mode == valuesOnly)
    return values;
  Matrix x = a.read(), left = kind == 1   ? host * x
                              : kind == 2 ? host * (second * x)
                                          : second * (host * x);
  EXPECT(agree(left, (kind == 1 ? second * x : x) * diagonal(values), type));
  EXPECT(kind == 3 || agree(x.applied(2) * second * x, identity(n), type));
  double residual = -1;
  if (form == 1 && n > 1 && OK(cusolverDnXsyevjGetResidual(handle, eigenSettings, &residual)))
    EXPECT(residual >= 0 && agree(Numbers{residual / (n * n)}, {0}, type));
  return values;
}

void someEigenvalues(const Matrix &host, const Numbers &all, cudaDataType type,
                     cusolverEigRange_t range) {
  std::snprintf(context, sizeof context, "range %d of %d, type %d", range, host.rows, type);
  int n = host.rows, found = 0;
  DeviceMatrix a(host, type);
  Array w(n, realType(type));
  Info info;
  Work work;
  double low = (all[1] + all[2]).real() / 2, high = (all[4] + all[5]).real() / 2;
#define PARTIAL                                                                                    \
  vectors, range, CUBLAS_FILL_MODE_LOWER, n, a.array, a.leading, low, high, 3, 5, &found, w
  HERMITIAN(evdx, PARTIAL, );
  Numbers values = w.read();
  values.resize(3);
  Matrix x = block(a.read(), n, 3);
  EXPECT(found == 3 && agree(values, Numbers(&all[2], &all[5]), type) &&
         agree(host * x, x * diagonal(values), type));
}

void eigenBatch(int n, cudaDataType type) {
  std::snprintf(context, sizeof context, "eigen batch of %d, type %d", n, type);
  Matrix host{n, 0};
  for (int i = 0; i < 3; i++, host.columns += n)
    for (Number value : anyHermitian(n, type).values)
      host.values.push_back(value);
  DeviceMatrix a(host, type);
  Array w(3 * size_t(n), realType(type));
  Info info(3);
  Work work;
  const auto mode = vectors;
  const auto fill = CUBLAS_FILL_MODE_UPPER;
  HERMITIAN(evjBatched, PLAIN, , eigenSettings, 3);
  Numbers values = w.read();
  for (int first = 0; first < 3 * n; first += n) {
    Matrix x = block(a.read(), n, n, first);
    EXPECT(info.is(0) && isOrthonormal(x, type));
    EXPECT(agree(block(host, n, n, first) * x,
                 x * diagonal(Numbers(&values[first], &values[first] + n)), type));
  }
}

void expectSvd(const Matrix &host, const Matrix &u, Numbers s, const Matrix &v, cudaDataType type) {
  int count = int(s.size());
  EXPECT(isOrthonormal(u, type) && isOrthonormal(v, type));
  EXPECT(agree(host * block(v, v.rows, count), block(u, u.rows, count) * diagonal(s), type));
  std::reverse(s.begin(), s.end());
  EXPECT(ascend(s));
}

void svd(int m, int n, cudaDataType type, char forU, bool isWide) {
  std::snprintf(context, sizeof context, "gesvd %dx%d, type %d, job %c, wide %d", m, n, type, forU,
                isWide);
  Matrix host = anyMatrix(m, n, type);
  DeviceMatrix a(host, type), u(Matrix{m, forU == 'A' ? m : n}, type), vt(Matrix{n, n}, type);
  Array s(n, realType(type));
  Info info;
  Work work;
#define SVD                                                                                        \
  handle, options, forU, 'A', m, n, type, a.array, a.leading, realType(type), s, type, u.array,    \
      u.leading, type, vt.array, vt.leading, type
  if (isWide) {
    OK(cusolverDnXgesvd_bufferSize(SVD, SIZES(work)));
    OK(cusolverDnXgesvd(SVD, SPACES(work), info));
  } else {
    OK(DENSE(type, gesvd_bufferSize, (handle, m, n, &work.count)));
    OK(DENSE(type, gesvd,
             (handle, forU, 'A', m, n, a.array, a.leading, s, u.array, u.leading, vt.array,
              vt.leading, work, work.count, nullptr, info)));
  }
  EXPECT(info.is(0));
  expectSvd(host, (forU == 'O' ? a : u).read(), s.read(), vt.read().applied(2), type);
}

/// Form 0 is gesvdj, 1 its thin form, 2 its batched form, and 3 gesvda.
void jacobiSvd(int m, int n, cudaDataType type, int form) {
  std::snprintf(context, sizeof context, "Jacobi SVD %dx%d, type %d, form %d", m, n, type, form);
  int batches = form < 2 ? 1 : 2, count = form == 3 ? 2 : std::min(m, n),
      left = form % 2 ? count : m, right = form % 2 ? count : n;
  Matrix host = anyMatrix(m, n * batches, type);
  DeviceMatrix a(host, type), u(Matrix{m, left * batches}, type),
      v(Matrix{n, right * batches}, type);
  Array s(size_t(count) * batches, realType(type));
  Info info(batches);
  Work work;
#define OPERANDS m, n, a.array, a.leading, s, u.array, u.leading, v.array, v.leading
#define STRIDED                                                                                    \
  handle, vectors, count, m, n, a.array, a.leading, 1LL * a.leading *n, s, count, u.array,         \
      u.leading, 1LL * u.leading *left, v.array, v.leading, 1LL * v.leading *right
  if (form < 2) {
    OK(DENSE(type, gesvdj_bufferSize, (handle, vectors, form, OPERANDS, &work.count, svdSettings)));
    OK(DENSE(type, gesvdj, (handle, vectors, form, OPERANDS, work, work.count, info, svdSettings)));
    double residual = -1;
    OK(cusolverDnXgesvdjGetResidual(handle, svdSettings, &residual));
    EXPECT(residual >= 0 && agree(Numbers{residual / (m * n)}, {0}, type));
  } else if (form == 2) {
    OK(DENSE(type, gesvdjBatched_bufferSize,
             (handle, vectors, OPERANDS, &work.count, svdSettings, batches)));
    OK(DENSE(type, gesvdjBatched,
             (handle, vectors, OPERANDS, work, work.count, info, svdSettings, batches)));
  } else {
    OK(DENSE(type, gesvdaStridedBatched_bufferSize, (STRIDED, &work.count, batches)));
    OK(DENSE(type, gesvdaStridedBatched, (STRIDED, work, work.count, info, nullptr, batches)));
  }
  Numbers values = s.read();
  EXPECT(info.is(0));
  for (int i = 0, first = 0; i < batches; i++, first += count)
    expectSvd(block(host, m, n, i * n), block(u.read(), m, left, i * left),
              Numbers(&values[first], &values[first] + count), block(v.read(), n, right, i * right),
              type);
}

void notFinite(cudaDataType type) {
  const int n = 40;
  const auto mode = vectors;
  const auto fill = CUBLAS_FILL_MODE_LOWER;
  Matrix host = anyHermitian(n, type);
  host(2, 1) = NAN;
  DeviceMatrix a(host, type);
  Array w(n, realType(type));
  Info info;
  Work work;
  HERMITIAN(evd, PLAIN, );
  EXPECT(info.is(1) && std::isnan(w.read()[0].real()));
}

} // namespace

int main() {
  startSolver();
  OK(cusolverDnCreateSyevjInfo(&eigenSettings));
  OK(cusolverDnCreateGesvdjInfo(&svdSettings));
  for (cudaDataType type : allTypes) {
    for (int n : {1, 8, sweeps() ? 150 : 40}) {
      Matrix host = anyHermitian(n, type);
      Numbers values = eigen(host, type, 0, vectors);
      for (int form = 1; form < 5; form++)
        eigen(host, type, form, vectors);
      EXPECT(agree(eigen(host, type, below(3), valuesOnly), values, type));
      if (n == 8)
        for (auto range : {CUSOLVER_EIG_RANGE_I, CUSOLVER_EIG_RANGE_V})
          someEigenvalues(host, values, type, range);
      eigenBatch(std::min(n, 40), type);
      for (char job : {'A', 'S', 'O'})
        svd(n + 5 * below(2), n, type, job, below(2));
    }
    notFinite(type);
    for (int form = 0; form < 4; form++) {
      jacobiSvd(30, 11, type, form);
      if (form < 3)
        jacobiSvd(5, 9, type, form);
    }
  }
  OK(cusolverDnDestroySyevjInfo(eigenSettings));
  OK(cusolverDnDestroyGesvdjInfo(svdSettings));
  return finish();
}
