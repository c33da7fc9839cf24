// Bad arguments get the statuses that cuSOLVER documents, and nothing is written.
// RUN: %cuport-nvcc %s -lcusolver -o %t && %t | diff %S/Inputs/statuses.expected -
#include "Inputs/solver.h"

#define SHOW(call) show(#call, [&](int *info) { return (void)info, call; })

namespace {

/// Prints the status, and what became of the number that a routine reports on the device.
template <class Call> void show(const char *text, Call call) {
  Info info;
  int status = call(info);
  std::printf("%s: %d, %g\n", text, status, info.read()[0].real());
}

} // namespace

int main() {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  startSolver();
  const cudaDataType f32 = CUDA_R_32F, f64 = CUDA_R_64F;
  const auto lower = CUBLAS_FILL_MODE_LOWER, full = CUBLAS_FILL_MODE_FULL;
  const auto vectors = CUSOLVER_EIG_MODE_VECTOR;
  const Numbers positive = anyPositive(4, f32).values;
  Array a(positive, f32), b(positive, f32), c(positive, f32), w(4, f32),
      pivots({1, 2, 3, 4}, CUDA_R_32I), work(1 << 18, f32);
  const int room = 1 << 18;
  int size = 0;
  syevjInfo_t jacobi = nullptr;
  gesvdjInfo_t settings = nullptr;
  OK(cusolverDnCreateSyevjInfo(&jacobi));
  OK(cusolverDnCreateGesvdjInfo(&settings));

  SHOW(cusolverDnSetStream(nullptr, nullptr));
  SHOW(cusolverDnSgetrf_bufferSize(handle, -1, 4, a, 4, &size));
  SHOW(cusolverDnSgetrf_bufferSize(handle, 4, 4, a, 3, &size));
  SHOW(cusolverDnSgetrf(nullptr, 4, 4, a, 4, work, pivots, info));
  SHOW(cusolverDnSgetrf(handle, -1, 4, a, 4, work, pivots, info));
  SHOW(cusolverDnSgetrf(handle, 4, -1, a, 4, work, pivots, info));
  SHOW(cusolverDnSgetrf(handle, 4, 4, a, 3, work, pivots, info));
  SHOW(cusolverDnSgetrf(handle, 0, 0, a, 1, work, pivots, info));
  SHOW(cusolverDnSgetrf(handle, 0, 0, a, 0, work, pivots, info));
  SHOW(cusolverDnSgetrs(handle, cublasOperation_t(7), 4, 1, a, 4, pivots, b, 4, info));
  SHOW(cusolverDnSgetrs(handle, CUBLAS_OP_N, 4, -1, a, 4, pivots, b, 4, info));
  SHOW(cusolverDnSgetrs(handle, CUBLAS_OP_N, 4, 1, a, 4, pivots, b, 3, info));
  SHOW(cusolverDnSpotrf_bufferSize(handle, full, 4, a, 4, &size));
  SHOW(cusolverDnSpotrf(handle, full, 4, a, 4, work, room, info));
  SHOW(cusolverDnSpotrf(handle, lower, -1, a, 4, work, room, info));
  SHOW(cusolverDnSpotrf(handle, lower, 4, a, 3, work, room, info));
  SHOW(cusolverDnSpotrf(handle, lower, 0, a, 1, work, room, info));
  SHOW(cusolverDnSpotrs(handle, lower, 4, 1, a, 4, b, 3, info));
  SHOW(cusolverDnSpotrfBatched(handle, lower, 4, work, 4, info, -1));
  SHOW(cusolverDnSgeqrf(handle, 4, 4, a, 3, w, work, room, info));
  SHOW(cusolverDnSorgqr(handle, 3, 4, 3, a, 4, w, work, room, info));
  SHOW(cusolverDnSorgqr(handle, 4, 3, 4, a, 4, w, work, room, info));
  SHOW(cusolverDnSormqr(handle, CUBLAS_SIDE_LEFT, CUBLAS_OP_N, 3, 4, 4, a, 4, w, c, 4, work, room,
                        info));
  SHOW(cusolverDnSormqr(handle, CUBLAS_SIDE_LEFT, CUBLAS_OP_C, 4, 4, 4, a, 4, w, work, 4, work,
                        room, info));
  SHOW(cusolverDnSgesvd(handle, 'A', 'A', 3, 4, a, 4, w, b, 4, c, 4, work, room, nullptr, info));
  SHOW(cusolverDnSgesvd(handle, 'X', 'A', 4, 4, a, 4, w, b, 4, c, 4, work, room, nullptr, info));
  SHOW(cusolverDnSgesvd(handle, 'O', 'O', 4, 4, a, 4, w, b, 4, c, 4, work, room, nullptr, info));
  SHOW(cusolverDnSgesvd(handle, 'A', 'A', 4, 4, a, 4, w, b, 3, c, 4, work, room, nullptr, info));
  SHOW(
      cusolverDnSgesvdj(handle, vectors, 0, 4, 4, a, 4, w, b, 4, c, 3, work, room, info, settings));
  SHOW(cusolverDnSsyevd(handle, cusolverEigMode_t(2), lower, 4, a, 4, w, work, room, info));
  SHOW(cusolverDnSsyevd(handle, vectors, full, 4, a, 4, w, work, room, info));
  SHOW(cusolverDnSsyevd(handle, vectors, lower, 4, a, 3, w, work, room, info));
  SHOW(cusolverDnSsyevd(handle, vectors, lower, 0, a, 1, w, work, room, info));
  SHOW(cusolverDnSsyevj(handle, vectors, lower, -1, a, 4, w, work, room, info, jacobi));
  SHOW(cusolverDnSsyevjBatched(handle, vectors, lower, 4, a, 4, w, work, room, info, jacobi, -1));
  SHOW(cusolverDnSsyevdx(handle, vectors, CUSOLVER_EIG_RANGE_I, lower, 4, a, 4, 0, 0, 2, 5, &size,
                         w, work, room, info));
  SHOW(cusolverDnSsyevdx(handle, vectors, CUSOLVER_EIG_RANGE_V, lower, 4, a, 4, 1, 0, 0, 0, &size,
                         w, work, room, info));
  SHOW(cusolverDnSsygvd(handle, cusolverEigType_t(4), vectors, lower, 4, a, 4, b, 4, w, work, room,
                        info));
  SHOW(cusolverDnXpotrf(handle, options, lower, 4, f32, a, 4, f64, work, room, nullptr, 0, info));
  SHOW(cusolverDnXpotrf(handle, options, lower, 4, CUDA_R_16F, a, 4, CUDA_R_16F, work, room,
                        nullptr, 0, info));
  SHOW(cusolverDnXpotrf(handle, options, lower, -1, f32, a, 4, f32, work, room, nullptr, 0, info));
  EXPECT(a.holds(positive) && b.holds(positive) && c.holds(positive) && w.holds(Numbers(4, 77)));

  // These are faults of the matrix, which only the device's number tells of.
  Array singular({1, 2, 2, 4}, f32), indefinite({1, 2, 2, 1}, f32);
  SHOW(cusolverDnSgetrf(handle, 2, 2, singular, 2, work, pivots, info));
  SHOW(cusolverDnSsygvd(handle, CUSOLVER_EIG_TYPE_1, vectors, lower, 2, a, 4, indefinite, 2, w,
                        work, room, info));
  SHOW(cusolverDnDestroy(nullptr));
  return finish();
}
