// The one handle and the last status of the old cublas.h.
#include "handle.h"

#include <cublas.h>

#include <atomic>
#include <cctype>
#include <string_view>

namespace {

std::mutex mutex;
cublasHandle_t shared = nullptr;
std::atomic<cublasStatus_t> lastStatus = CUBLAS_STATUS_SUCCESS;

} // namespace

cublasStatus cublasInit() {
  std::lock_guard lock(mutex);
  return shared ? CUBLAS_STATUS_SUCCESS : cublasCreate_v2(&shared);
}

cublasStatus cublasShutdown() {
  std::lock_guard lock(mutex);
  delete shared;
  shared = nullptr;
  return CUBLAS_STATUS_SUCCESS;
}

/// Programs get away without cublasInit.
cublasHandle_t __cuportBlasHandle() {
  return cublasInit() == CUBLAS_STATUS_SUCCESS ? shared : nullptr;
}

void __cuportBlasRecord(cublasStatus status) { lastStatus = status; }

cublasStatus cublasGetError() { return lastStatus.exchange(CUBLAS_STATUS_SUCCESS); }

int __cuportBlasChoice(char letter, const char *letters) {
  std::string_view choices = letters;
  return int(cuport::blas::least(choices.find(char(std::toupper(letter))), choices.size()));
}

cublasStatus cublasGetVersion(int *version) { return cublasGetVersion_v2(nullptr, version); }

cublasStatus cublasSetKernelStream(cudaStream_t stream) {
  return cublasSetStream_v2(__cuportBlasHandle(), stream);
}

cublasStatus cublasAlloc(int n, int size, void **pointer) {
  if (n <= 0 || size <= 0 || !pointer)
    return CUBLAS_STATUS_INVALID_VALUE;
  return cudaMalloc(pointer, size_t(n) * size) ? CUBLAS_STATUS_ALLOC_FAILED : CUBLAS_STATUS_SUCCESS;
}

cublasStatus cublasFree(void *pointer) {
  return cudaFree(pointer) ? CUBLAS_STATUS_INTERNAL_ERROR : CUBLAS_STATUS_SUCCESS;
}
