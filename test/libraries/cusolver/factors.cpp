// LU, Cholesky and QR in both APIs, checked by multiplying their results out.
// RUN: %cuport-nvcc %s -lcusolver -o %t && %t
#include "../cusparse/Inputs/streams.h"
#include "Inputs/solver.h"

namespace {

void lu(int m, int n, cudaDataType type, bool pivots, bool isWide) {
  std::snprintf(context, sizeof context, "LU %dx%d, type %d, pivots %d, wide %d", m, n, type,
                pivots, isWide);
  int steps = std::min(m, n);
  Matrix host = anyMatrix(m, n, type), right = anyMatrix(n, 3, type);
  for (int i = 0; i < steps; i++)
    host(pivots ? steps - 1 - i : i, i) += 8 + 2 * steps;
  DeviceMatrix a(host, type), b(right, type);
  Array swaps(steps, isWide ? CUDA_R_64I : CUDA_R_32I);
  void *order = pivots ? static_cast<void *>(swaps) : nullptr;
  Info info;
  Work work;
  if (isWide) {
    OK(cusolverDnXgetrf_bufferSize(handle, options, m, n, type, a.array, a.leading, type,
                                   SIZES(work)));
    OK(cusolverDnXgetrf(handle, options, m, n, type, a.array, a.leading,
                        static_cast<int64_t *>(order), type, SPACES(work), info));
  } else {
    OK(DENSE(type, getrf_bufferSize, (handle, m, n, a.array, a.leading, &work.count)));
    OK(DENSE(type, getrf,
             (handle, m, n, a.array, a.leading, work, static_cast<int *>(order), info)));
  }
  Matrix factors = a.read(), lower = triangle(block(factors, m, steps), CUBLAS_FILL_MODE_LOWER),
         swapped = host;
  Numbers rows = swaps.read();
  for (int i = 0; i < steps; i++) {
    lower(i, i) = 1;
    for (int j = 0; j < n && pivots; j++)
      std::swap(swapped(i, j), swapped(int(rows[i].real()) - 1, j));
  }
  EXPECT(info.is(0) &&
         agree(lower * triangle(block(factors, steps, n), CUBLAS_FILL_MODE_UPPER), swapped, type));
  if (m != n)
    return;
  auto op = cublasOperation_t(below(3));
  OK(isWide ? cusolverDnXgetrs(handle, options, op, n, 3, type, a.array, a.leading,
                               static_cast<int64_t *>(order), type, b.array, b.leading, info)
            : DENSE(type, getrs,
                    (handle, op, n, 3, a.array, a.leading, static_cast<int *>(order), b.array,
                     b.leading, info)));
  EXPECT(agree(host.applied(op) * b.read(), right, type));
}

void cholesky(int n, cudaDataType type, cublasFillMode_t fill, bool isWide) {
  std::snprintf(context, sizeof context, "Cholesky %d, type %d, fill %d, wide %d", n, type, fill,
                isWide);
  Matrix host = anyPositive(n, type), right = anyMatrix(n, 2, type);
  DeviceMatrix a(triangle(host, fill, 5), type), b(right, type);
  Info info;
  Work work, more;
  if (isWide) {
    OK(cusolverDnXpotrf_bufferSize(handle, options, fill, n, type, a.array, a.leading, type,
                                   SIZES(work)));
    OK(cusolverDnXpotrf(handle, options, fill, n, type, a.array, a.leading, type, SPACES(work),
                        info));
    OK(cusolverDnXpotrs(handle, options, fill, n, 2, type, a.array, a.leading, type, b.array,
                        b.leading, info));
  } else {
    OK(DENSE(type, potrf_bufferSize, (handle, fill, n, a.array, a.leading, &work.count)));
    OK(DENSE(type, potrf, (handle, fill, n, a.array, a.leading, work, work.count, info)));
    OK(DENSE(type, potrs, (handle, fill, n, 2, a.array, a.leading, b.array, b.leading, info)));
  }
  Matrix factor = triangle(a.read(), fill), lower = factor.applied(2 * fill);
  EXPECT(info.is(0) && agree(lower * lower.applied(2), host, type) &&
         agree(host * b.read(), right, type));
  EXPECT(a.holds(triangle(factor, fill, 5)));
  if (isWide) {
    OK(cusolverDnXtrtri_bufferSize(handle, fill, CUBLAS_DIAG_NON_UNIT, n, type, a.array, a.leading,
                                   SIZES(more)));
    OK(cusolverDnXtrtri(handle, fill, CUBLAS_DIAG_NON_UNIT, n, type, a.array, a.leading,
                        SPACES(more), info));
    EXPECT(agree(triangle(a.read(), fill) * factor, identity(n), type));
    return;
  }
  OK(DENSE(type, potri_bufferSize, (handle, fill, n, a.array, a.leading, &more.count)));
  OK(DENSE(type, potri, (handle, fill, n, a.array, a.leading, more, more.count, info)));
  Matrix half = triangle(a.read(), fill);
  for (int i = 0; i < n; i++)
    half(i, i) /= 2;
  EXPECT(agree(combined(1, half, 1, half.applied(2)) * host, identity(n), type));
}

void choleskyBatch(cudaDataType type) {
  std::snprintf(context, sizeof context, "batched Cholesky, type %d", type);
  const auto fill = CUBLAS_FILL_MODE_LOWER;
  Matrix good = anyPositive(7, type), bad = good, right = anyMatrix(7, 1, type);
  bad(4, 4) = -1;
  DeviceMatrix first(good, type), second(bad, type), b(right, type);
  void *list[] = {first.array, second.array, b.array};
  Array listed(3, CUDA_R_64I);
  OK(cudaMemcpyAsync(listed, static_cast<void *>(list), sizeof list, cudaMemcpyDefault, stream));
  Info info(2);
  OK(DENSE(type, potrfBatched, (handle, fill, 7, listed, first.leading, info, 2)));
  EXPECT(info.read() == Numbers({0, 5}));
  OK(DENSE(type, potrsBatched,
           (handle, fill, 7, 1, listed, first.leading, static_cast<Value **>(listed) + 2, b.leading,
            info, 1)));
  EXPECT(agree(good * b.read(), right, type));
}

void qr(int m, int n, cudaDataType type, bool isWide) {
  std::snprintf(context, sizeof context, "QR %dx%d, type %d, wide %d", m, n, type, isWide);
  int k = std::min(m, n);
  Matrix host = anyMatrix(m, n, type);
  DeviceMatrix a(host, type), fromLeft(host, type), fromRight(host.applied(2), type);
  Array tau(k, type);
  Info info;
  Work work, generating;
  if (isWide) {
    OK(cusolverDnXgeqrf_bufferSize(handle, options, m, n, type, a.array, a.leading, type, tau, type,
                                   SIZES(work)));
    OK(cusolverDnXgeqrf(handle, options, m, n, type, a.array, a.leading, type, tau, type,
                        SPACES(work), info));
  } else {
    OK(DENSE(type, geqrf_bufferSize, (handle, m, n, a.array, a.leading, &work.count)));
    OK(DENSE(type, geqrf, (handle, m, n, a.array, a.leading, tau, work, work.count, info)));
  }
  Matrix r = triangle(a.read(), CUBLAS_FILL_MODE_UPPER);
  auto apply = [&](cublasSideMode_t side, cublasOperation_t op, const DeviceMatrix &c) {
    Work room;
#define OPERANDS handle, side, op, c.rows, c.columns, k, a.array, a.leading, tau, c.array, c.leading
    OK(DENSE_AS(type, or, un, mqr_bufferSize, (OPERANDS, &room.count)));
    OK(DENSE_AS(type, or, un, mqr, (OPERANDS, room, room.count, info)));
  };
  apply(CUBLAS_SIDE_LEFT, isComplex(type) ? CUBLAS_OP_C : CUBLAS_OP_T, fromLeft);
  apply(CUBLAS_SIDE_RIGHT, CUBLAS_OP_N, fromRight);
  EXPECT(fromLeft.holds(r) && fromRight.holds(r.applied(2)));
  OK(DENSE_AS(type, or, un, gqr_bufferSize,
              (handle, m, k, k, a.array, a.leading, tau, &generating.count)));
  OK(DENSE_AS(type, or, un, gqr,
              (handle, m, k, k, a.array, a.leading, tau, generating, generating.count, info)));
  Matrix q = block(a.read(), m, k);
  EXPECT(info.is(0) && isOrthonormal(q, type) && agree(q * block(r, k, n), host, type));
}

/// Each solve with this factor halves `b`.
void streamOrder() {
  std::snprintf(context, sizeof context, "streams");
  Matrix right = anyMatrix(3, 2, CUDA_R_64F);
  DeviceMatrix a(diagonal({2, 2, 2}), CUDA_R_64F), b(right, CUDA_R_64F);
  Array pivots({1, 2, 3}, CUDA_R_32I);
  Info info;
  auto solve = [&] {
    OK(cusolverDnDgetrs(handle, CUBLAS_OP_N, 3, 2, a.array, a.leading, pivots, b.array, b.leading,
                        info));
  };
  solve();
  EXPECT(returnsEarly(stream, solve));
  cudaGraphExec_t graph = recorded(stream, solve);
  EXPECT(b.holds(combined(0.25, right, 0, right)));
  OK(cudaGraphLaunch(graph, stream));
  solve();
  OK(cudaGraphLaunch(graph, stream));
  EXPECT(b.holds(combined(1.0 / 32, right, 0, right)));
}

} // namespace

int main() {
  startSolver();
  for (cudaDataType type : allTypes) {
    // The largest go through LAPACK's blocked code.
    const int shapes[][2] = {{1, 1}, {9, 9}, {20, 7}, {6, 17}, {135, 135}, {310, 290}};
    for (auto [m, n] : shapes)
      for (bool isWide : {false, true}) {
        if (m > 100 && !sweeps() && (isWide || m > 300))
          continue;
        memory = Memory(below(3));
        lu(m, n, type, true, isWide);
        lu(m, n, type, false, isWide);
        cholesky(n, type, cublasFillMode_t(below(2)), isWide);
        qr(m, n, type, isWide);
      }
    memory = Memory::Device;
    choleskyBatch(type);
  }
  streamOrder();
  OK(cusolverDnDestroy(handle));
  return finish();
}
