// What a handle of cuBLAS or cuBLASLt is. Programs may pass the first as the second.
#pragma once

#include "call.h"

#include <mutex>
#include <vector>

namespace cuport::blas {

/// Small blocks of scratch memory. Each serves one stream, whose order keeps its uses apart, and
/// one host thread at a time.
class ScratchCache {
public:
  ScratchCache() = default;
  ScratchCache(const ScratchCache &) = delete;
  ScratchCache &operator=(const ScratchCache &) = delete;
  ~ScratchCache();

  /// Null if the block would be too large, or the cache is full.
  void *take(cudaStream_t stream, size_t bytes);
  void giveBack(const void *memory);

private:
  struct Block {
    void *memory;
    size_t bytes;
    unsigned long long stream;
    bool taken;
  };
  std::mutex mutex;
  std::vector<Block> blocks;
  size_t totalBytes = 0;
};

/// Runs the body of a public function, and gives its status.
template <class Body> cublasStatus_t statusOf(Body body) try {
  body();
  return CUBLAS_STATUS_SUCCESS;
} catch (...) {
  return caughtStatus();
}

} // namespace cuport::blas

struct cublasContext {
  cuport::blas::ScratchCache cache;
  cuport::blas::Call call{cuport::blas::currentDevice(), &cache};
  /// Hints, which are only given back.
  cublasAtomicsMode_t atomics = CUBLAS_ATOMICS_NOT_ALLOWED;
  int multiprocessorTarget = 0;
};
