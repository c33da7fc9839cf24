// What every routine needs: its handle's settings, errors, launches and scratch memory.
#pragma once

#include <cuport/blas/types.h>

#include <cuda_runtime.h>

struct cublasContext;

namespace cuport::blas {

using Index = long long;

/// Ends a routine, which returns the status.
struct Failure {
  cublasStatus_t status;
};

inline void require(bool holds, cublasStatus_t otherwise = CUBLAS_STATUS_INVALID_VALUE) {
  if (!holds)
    throw Failure{otherwise};
}
inline void requireSupport(bool holds) { require(holds, CUBLAS_STATUS_NOT_SUPPORTED); }
void check(cudaError_t error);

/// The status for the exception being handled.
cublasStatus_t caughtStatus();

/// What the choice of kernels depends on.
struct Device {
  enum Kind { Cpu, Gpu, Nvidia } kind;
  int multiprocessors;
  /// The compute capability as in `sm_90` if kernels may use NVIDIA's own instructions, else 0.
  int ptx;
};
Device currentDevice();

class ScratchCache;

/// One call of a routine. A handle holds the one that its calls start as.
struct Call {
  Device device;
  ScratchCache *cache;
  cudaStream_t stream = nullptr;
  bool scalarsOnDevice = false;
  cublasMath_t math = CUBLAS_DEFAULT_MATH;
  /// What is left of the program's workspace.
  char *workspace = nullptr;
  size_t workspaceBytes = 0;
};
Call callOf(cublasHandle_t handle);

/// Device memory for the work that is queued on the call's stream while this object lives.
class Scratch {
public:
  explicit Scratch(Call &call) : call(call) {}
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;
  ~Scratch();

  /// Each object allocates at most once.
  void *allocate(size_t size);
  template <class T> T *array(Index count) { return static_cast<T *>(allocate(count * sizeof(T))); }

private:
  Call &call;
  enum Source { None, Workspace, Cache, Pool } source = None;
  void *memory = nullptr;
  size_t bytes = 0;
};

template <class T> struct Identity {
  using Type = T;
};
/// A parameter that takes no part in deduction.
template <class T> using Same = typename Identity<T>::Type;

void enqueueKernel(const Call &call, const void *kernel, Index blocks, int threads,
                   void **arguments);

/// Launches a kernel. Unlike `<<<>>>`, it reports a failure without taking the program's last
/// error.
template <class... Parameters>
void enqueue(const Call &call, void (*kernel)(Parameters...), Index blocks, int threads,
             Same<Parameters>... arguments) {
  void *addresses[] = {(void *)&arguments...};
  enqueueKernel(call, (const void *)kernel, blocks, threads, addresses);
}

template <class T> __host__ __device__ constexpr T least(T a, Same<T> b) { return a < b ? a : b; }
template <class T> __host__ __device__ constexpr T most(T a, Same<T> b) { return a < b ? b : a; }
template <class T> __host__ __device__ constexpr T piecesOf(T total, Same<T> piece) {
  return (total + piece - 1) / piece;
}

} // namespace cuport::blas
