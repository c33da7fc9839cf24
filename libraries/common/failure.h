// How a routine of cuSPARSE or cuSOLVER fails: it throws its status, and `guarded` returns that.
#pragma once

#include <cuda_runtime.h>

#include <new>

namespace cuport::libraries {

struct Failure {
  /// Both libraries give these statuses the same numbers.
  enum { notInitialized = 1, allocationFailed = 2, invalidValue = 3, executionFailed = 6 };

  int status;
};

inline void require(bool holds, int status = Failure::invalidValue) {
  if (!holds)
    throw Failure{status};
}

inline void check(cudaError_t error) {
  require(error != cudaErrorMemoryAllocation, Failure::allocationFailed);
  require(error == cudaSuccess, Failure::executionFailed);
}

/// What a pointer argument leads to.
template <class T> T &given(T *pointer) {
  require(pointer);
  return *pointer;
}

/// An argument that must lie from 0 to `last`.
template <class Enum> Enum upTo(Enum value, Enum last) {
  require(value >= 0 && value <= last);
  return value;
}

/// Becomes the status of either library.
struct Outcome {
  int status;

  template <class Status> operator Status() const { return Status(status); }
};

template <class Body> Outcome guarded(Body body) {
  try {
    body();
    return {0};
  } catch (const Failure &failure) {
    return {failure.status};
  } catch (const std::bad_alloc &) {
    return {Failure::allocationFailed};
  }
}

template <class T> Outcome create(T **made) {
  return guarded([&] {
    require(made);
    *made = new T();
  });
}

template <class T> Outcome createHandle(T **made) {
  int device = 0;
  return cudaGetDevice(&device) == cudaSuccess ? create(made) : Outcome{Failure::notInitialized};
}

template <class T> Outcome destroy(const T *object) {
  delete object;
  return {0};
}

inline bool isCapturing(cudaStream_t stream) {
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  check(cudaStreamIsCapturing(stream, &capture));
  return capture != cudaStreamCaptureStatusNone;
}

} // namespace cuport::libraries
