// The tables of cuBLAS's routines, from which the headers declare them and the library defines
// them.
//
// A row is ROW(public name, the library's function, (parameters after the handle), (arguments)).
// I is the type of sizes, P the start of the name, T the type of elements, and R its real type.
#pragma once

#include "level1.h"
#include "level2.h"
#include "level3.h"
#include "products.h"
#include "types.h"

#define CUPORT_BLAS_LIST(...) __VA_ARGS__

#define CUPORT_BLAS_REAL(ROWS, ROW, I) ROWS(ROW, I, cublasS, float) ROWS(ROW, I, cublasD, double)
#define CUPORT_BLAS_COMPLEX(ROWS, ROW, I)                                                          \
  ROWS(ROW, I, cublasC, cuComplex, float) ROWS(ROW, I, cublasZ, cuDoubleComplex, double)
#define CUPORT_BLAS_ALL(ROWS, ROW, I)                                                              \
  ROWS(ROW, I, cublasS, float, float)                                                              \
  ROWS(ROW, I, cublasD, double, double) CUPORT_BLAS_COMPLEX(ROWS, ROW, I)

/// The routines that the old cublas.h has too. Their symbols end in `_v2`, or `_v2_64`.
#define CUPORT_BLAS_CLASSICS(ROW, I)                                                               \
  CUPORT_BLAS_LEVEL1(ROW, I)                                                                       \
  CUPORT_BLAS_LEVEL2(ROW, I) CUPORT_BLAS_PRODUCTS(ROW, I) CUPORT_BLAS_LEVEL3(ROW, I)

/// The others that have a form ending in `_64`.
#define CUPORT_BLAS_EXTRAS(ROW, I)                                                                 \
  CUPORT_BLAS_LEVEL1_EXTRAS(ROW, I)                                                                \
  CUPORT_BLAS_PRODUCT_EXTRAS(ROW, I) CUPORT_BLAS_LEVEL3_EXTRAS(ROW, I) CUPORT_BLAS_SUMS(ROW, I)
