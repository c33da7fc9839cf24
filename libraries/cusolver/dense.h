// What the dense routines share: their handle, and the checks of their arguments.
#pragma once

#include "host_call.h"
#include "lapack.h"
#include "routine.h"

#include <cusolverDn.h>

#include <memory>

struct cusolverDnContext : cuport::solver::HostCalls {
  cusolverDeterministicMode_t mode = CUSOLVER_DETERMINISTIC_RESULTS;
};

namespace cuport::solver {

/// Finds the residual of the last problem that a Jacobi routine solved, which few programs ask for.
/// The routine sets it on the thread of its host function, possibly after its settings are gone.
using Residual = std::shared_ptr<std::function<double()>>;

struct JacobiSettings {
  Residual residual = std::make_shared<Residual::element_type>();
  bool wasBatched = false;

  Residual use(bool isBatched) {
    wasBatched = isBatched;
    return isBatched ? nullptr : residual;
  }
};

constexpr Operand::Use input = Operand::Read, output = Operand::Written, changed = Operand::Changed;

/// LAPACK's sizes have 32 bits.
inline int size(int64_t value) {
  require(value >= 0);
  requireSupport(value <= INT32_MAX);
  return int(value);
}

/// The leading dimension of an operand as the host sees it.
inline int packed(int rows) { return std::max(rows, 1); }

inline char letterOf(cublasFillMode_t fill) { return "LU"[upTo(fill, CUBLAS_FILL_MODE_UPPER)]; }
inline char letterOf(cublasOperation_t operation) { return "NTC"[upTo(operation, CUBLAS_OP_C)]; }
inline char letterOf(cusolverEigMode_t mode) { return "NV"[upTo(mode, CUSOLVER_EIG_MODE_VECTOR)]; }

inline Typed<int> infoAt(int *info, int64_t count = 1) {
  return optional<int>(output, info, count);
}

inline void report(int *info, int value, size_t batch = 0) {
  if (info)
    info[batch] = value;
}

/// No routine uses the caller's workspace. Its size is not 0, which programs take for a fault.
cusolverStatus_t workSize(cusolverDnHandle_t handle, int *count, int64_t rows, int64_t columns,
                          int64_t leading);
cusolverStatus_t workBytes(cusolverDnHandle_t handle, size_t *onDevice, size_t *onHost,
                           int64_t rows, int64_t columns, int64_t leading);

/// Calls `body` with a value of the type that `type` names, and returns its status. `reals` is the
/// type of the routine's real operand, if it has one, and `others` those of the rest.
template <class Body>
cusolverStatus_t withType(cudaDataType type, std::initializer_list<cudaDataType> others,
                          const cudaDataType *reals, Body body) {
  bool isSingle = type == CUDA_R_32F || type == CUDA_C_32F;
  if (std::count(others.begin(), others.end(), type) != std::ptrdiff_t(others.size()) ||
      (reals && *reals != (isSingle ? CUDA_R_32F : CUDA_R_64F)))
    return CUSOLVER_STATUS_INVALID_VALUE;
  if (isSingle)
    return type == CUDA_R_32F ? body(0.0F) : body(Complex32());
  if (type == CUDA_R_64F || type == CUDA_C_64F)
    return type == CUDA_R_64F ? body(0.0) : body(Complex64());
  return CUSOLVER_STATUS_INVALID_VALUE;
}

} // namespace cuport::solver

struct syevjInfo : cuport::solver::JacobiSettings {};
struct gesvdjInfo : cuport::solver::JacobiSettings {};
