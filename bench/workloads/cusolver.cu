// cuSOLVER's dense routines, which cuport runs on the host.
// flags: -lcusolver
#include "bench.h"

#include <cusolverDn.h>

#include <string>

cusolverDnHandle_t handle;

void timeRoutines(int n) {
  const auto lower = CUBLAS_FILL_MODE_LOWER;
  const auto vectors = CUSOLVER_EIG_MODE_VECTOR;
  const int room = 8 * n * n + (1 << 20);
  double *start = bench::array<double>(n * n, [&](int i) {
    int row = i % n, column = i / n;
    return bench::uniform(std::min(row, column) * n + std::max(row, column)) + (row == column) * n;
  });
  double *a = bench::zeros<double>(n * n), *u = bench::zeros<double>(n * n),
         *v = bench::zeros<double>(n * n);
  double *values = bench::zeros<double>(n), *work = bench::zeros<double>(room);
  int *pivots = bench::zeros<int>(n), *info = bench::zeros<int>(1);
  syevjInfo_t jacobi;
  cusolverDnCreateSyevjInfo(&jacobi);

  auto time = [&](const char *name, double *result, int count, auto routine) {
    bench::hostTime((name + std::to_string(n)).c_str(), 1, [&] {
      bench::check(cudaMemcpyAsync(a, start, n * n * sizeof(double), cudaMemcpyDefault));
      if (routine() != CUSOLVER_STATUS_SUCCESS)
        std::exit(1);
    });
    bench::result(result, count, 1e-9);
  };
  time("Dgetrf ", a, n * n,
       [&] { return cusolverDnDgetrf(handle, n, n, a, n, work, pivots, info); });
  time("Dpotrf ", a, n * n,
       [&] { return cusolverDnDpotrf(handle, lower, n, a, n, work, room, info); });
  time("Dgeqrf ", values, n - 1,
       [&] { return cusolverDnDgeqrf(handle, n, n, a, n, values, work, room, info); });
  time("Dsyevd ", values, n,
       [&] { return cusolverDnDsyevd(handle, vectors, lower, n, a, n, values, work, room, info); });
  time("Dsyevj ", values, n, [&] {
    return cusolverDnDsyevj(handle, vectors, lower, n, a, n, values, work, room, info, jacobi);
  });
  time("Dgesvd ", values, n, [&] {
    return cusolverDnDgesvd(handle, 'A', 'A', n, n, a, n, values, u, n, v, n, work, room, nullptr,
                            info);
  });
}

int main() {
  cusolverDnCreate(&handle);
  timeRoutines(32);
  timeRoutines(bench::size(512, 40));
}
