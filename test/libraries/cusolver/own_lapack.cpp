// A program's own LAPACK and BLAS neither clash with the library's nor stand in for them, and it
// needs no library of Fortran's.
// RUN: %cuport-nvcc %s -lcusolver -o %t && %t
// RUN: readelf -d %t | grep NEEDED | not grep -i 'lapack\|blas\|fortran'
// RUN: nm %t | grep cuport_dpotrf_
// RUN: nm %t | not grep 'gesdd\|syevd'
#include <cusolverDn.h>

#include <cstdlib>

extern "C" void dpotrf_() { std::abort(); }
extern "C" void dtrsm_() { std::abort(); }
extern "C" void lsame_() { std::abort(); }

int main() {
  cusolverDnHandle_t handle = nullptr;
  double *a = nullptr;
  int *info = nullptr;
  cusolverDnCreate(&handle);
  cudaMallocHost(&a, 4 * sizeof(double));
  cudaMallocHost(&info, sizeof(int));
  a[0] = 4, a[1] = 6, a[3] = 25;
  cusolverDnDpotrf(handle, CUBLAS_FILL_MODE_LOWER, 2, a, 2, a + 2, 1, info);
  cudaDeviceSynchronize();
  return *info == 0 && a[0] == 2 && a[1] == 3 && a[3] == 4 ? 0 : 1;
}
