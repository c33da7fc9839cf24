// What all of cuSOLVER's routines share.
#pragma once

#include "libraries/common/failure.h"
#include "numbers.h"

#include <cusolver_common.h>

namespace cuport::solver {

using namespace libraries;

inline void requireSupport(bool holds) { require(holds, CUSOLVER_STATUS_NOT_SUPPORTED); }

template <class Handle, class Body> cusolverStatus_t routine(Handle *handle, Body body) {
  return guarded([&] {
    require(handle, CUSOLVER_STATUS_NOT_INITIALIZED);
    body(*handle);
  });
}

} // namespace cuport::solver

/// Expands `DEFINE(Letter, Value, T, Or, Sy)` for each type. T is the host's type for `Value`, and
/// the last two begin the names of routines for orthogonal and symmetric matrices.
#define CUPORT_SOLVER_TYPES(DEFINE)                                                                \
  DEFINE(S, float, float, or, sy)                                                                  \
  DEFINE(D, double, double, or, sy)                                                                \
  DEFINE(C, cuComplex, Complex32, un, he)                                                          \
  DEFINE(Z, cuDoubleComplex, Complex64, un, he)
