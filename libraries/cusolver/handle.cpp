// The handle of the dense routines, and their settings. LAPACK has one algorithm for each routine,
// which is deterministic and iterates until it has full precision, so most settings have no effect.
#include "dense.h"

using namespace cuport::solver;

struct cusolverDnParams {};

namespace cuport::solver {

cusolverStatus_t workSize(cusolverDnHandle_t handle, int *count, int64_t rows, int64_t columns,
                          int64_t leading) {
  return routine(handle, [&](HostCalls &) {
    require(leading >= packed(size(rows)) && columns >= 0);
    given(count) = 16;
  });
}

cusolverStatus_t workBytes(cusolverDnHandle_t handle, size_t *onDevice, size_t *onHost,
                           int64_t rows, int64_t columns, int64_t leading) {
  return routine(handle, [&](HostCalls &) {
    require(leading >= packed(size(rows)) && columns >= 0 && onDevice && onHost);
    *onDevice = 256;
    *onHost = 0;
  });
}

} // namespace cuport::solver

namespace {

cusolverStatus_t accept(const JacobiSettings *settings) {
  return guarded([&] { require(settings); });
}

/// The answer is for the host, so this waits for the routine that used `settings`.
template <class T, class Find>
cusolverStatus_t tell(cusolverDnHandle_t handle, const JacobiSettings *settings, T *answer,
                      Find find) {
  return routine(handle, [&](HostCalls &calls) {
    require(settings && answer);
    requireSupport(!settings->wasBatched && !isCapturing(calls.stream));
    calls.wait();
    *answer = find(*settings->residual);
  });
}

} // namespace

cusolverStatus_t cusolverGetProperty(libraryPropertyType part, int *value) {
  const int parts[] = {CUSOLVER_VER_MAJOR, CUSOLVER_VER_MINOR, CUSOLVER_VER_PATCH};
  return guarded([&] { given(value) = parts[upTo<int>(part, PATCH_LEVEL)]; });
}

cusolverStatus_t cusolverGetVersion(int *version) {
  return guarded([&] { given(version) = CUSOLVER_VERSION; });
}

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *handle) { return createHandle(handle); }

cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle) {
  return routine(handle, [&](HostCalls &) { delete handle; });
}

cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream) {
  return routine(handle, [&](HostCalls &calls) { calls.stream = stream; });
}

cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t *stream) {
  return routine(handle, [&](HostCalls &calls) { given(stream) = calls.stream; });
}

cusolverStatus_t cusolverDnSetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t mode) {
  return routine(handle, [&](HostCalls &) {
    require(mode == CUSOLVER_DETERMINISTIC_RESULTS ||
            mode == CUSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS);
    handle->mode = mode;
  });
}

cusolverStatus_t cusolverDnGetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t *mode) {
  return routine(handle, [&](HostCalls &) { given(mode) = handle->mode; });
}

cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t *options) { return create(options); }
cusolverStatus_t cusolverDnDestroyParams(cusolverDnParams_t options) { return destroy(options); }

cusolverStatus_t cusolverDnSetAdvOptions(cusolverDnParams_t options, cusolverDnFunction_t routine,
                                         cusolverAlgMode_t algorithm) {
  return guarded([&] {
    require(options);
    upTo(routine, CUSOLVERDN_POTRF);
    upTo(algorithm, CUSOLVER_ALG_2);
  });
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_JACOBI(name, Name)                                                                  \
  cusolverStatus_t cusolverDnCreate##Name##Info(name##Info_t *jacobi) { return create(jacobi); }   \
  cusolverStatus_t cusolverDnDestroy##Name##Info(name##Info_t jacobi) { return destroy(jacobi); }  \
  cusolverStatus_t cusolverDnX##name##SetTolerance(name##Info_t jacobi, double) {                  \
    return accept(jacobi);                                                                         \
  }                                                                                                \
  cusolverStatus_t cusolverDnX##name##SetMaxSweeps(name##Info_t jacobi, int) {                     \
    return accept(jacobi);                                                                         \
  }                                                                                                \
  cusolverStatus_t cusolverDnX##name##SetSortEig(name##Info_t jacobi, int) {                       \
    return accept(jacobi);                                                                         \
  }                                                                                                \
  cusolverStatus_t cusolverDnX##name##GetResidual(cusolverDnHandle_t handle, name##Info_t jacobi,  \
                                                  double *residual) {                              \
    return tell(handle, jacobi, residual, [](auto &find) { return find ? find() : 0; });           \
  }                                                                                                \
  cusolverStatus_t cusolverDnX##name##GetSweeps(cusolverDnHandle_t handle, name##Info_t jacobi,    \
                                                int *sweeps) {                                     \
    return tell(handle, jacobi, sweeps, [](auto &) { return 0; });                                 \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_JACOBI(syevj, Syevj)
CUPORT_JACOBI(gesvdj, Gesvdj)
