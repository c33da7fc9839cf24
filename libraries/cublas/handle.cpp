// Handles and their settings, versions, and the names of statuses.
#include "handle.h"

#include "api.h"

using namespace cuport::blas;

namespace {

template <class Change> cublasStatus_t set(cublasHandle_t handle, bool isValid, Change change) {
  if (!handle)
    return CUBLAS_STATUS_NOT_INITIALIZED;
  if (!isValid)
    return CUBLAS_STATUS_INVALID_VALUE;
  change();
  return CUBLAS_STATUS_SUCCESS;
}

struct StatusText {
  cublasStatus_t status;
  const char *name, *meaning;
};

StatusText textOf(cublasStatus_t status) {
#define ROW(name, meaning)                                                                         \
  {                                                                                                \
    CUBLAS_STATUS_##name, "CUBLAS_STATUS_" #name, meaning                                          \
  }
  static const StatusText texts[] = {
      ROW(SUCCESS, "success"),
      ROW(NOT_INITIALIZED, "the library has no handle or no device"),
      ROW(ALLOC_FAILED, "memory could not be allocated"),
      ROW(INVALID_VALUE, "an argument has a value that the routine does not take"),
      ROW(ARCH_MISMATCH, "the device lacks a feature that the routine needs"),
      ROW(MAPPING_ERROR, "device memory could not be reached"),
      ROW(EXECUTION_FAILED, "the routine's work could not run on the device"),
      ROW(INTERNAL_ERROR, "the library failed"),
      ROW(NOT_SUPPORTED, "the routine does not support these arguments"),
      ROW(LICENSE_ERROR, "a licence is missing"),
  };
#undef ROW
  for (const StatusText &text : texts)
    if (text.status == status)
      return text;
  return {status, "<unknown>", "<unknown>"};
}

} // namespace

const char *cublasGetStatusName(cublasStatus_t status) { return textOf(status).name; }
const char *cublasGetStatusString(cublasStatus_t status) { return textOf(status).meaning; }

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle) {
  return statusOf([&] {
    require(handle);
    *handle = new cublasContext;
  });
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
  return set(handle, true, [&] { delete handle; });
}

size_t cublasGetCudartVersion() { return CUDART_VERSION; }

cublasStatus_t cublasGetVersion_v2(cublasHandle_t, int *version) {
  return statusOf([&] {
    require(version);
    *version = CUBLAS_VERSION;
  });
}

cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value) {
  return statusOf([&] {
    require(value && unsigned(type) <= PATCH_LEVEL);
    const int parts[] = {CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, CUBLAS_VER_PATCH};
    *value = parts[type];
  });
}

cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream) {
  return set(handle, true, [&] {
    handle->call.stream = stream;
    handle->call.workspaceBytes = 0;
  });
}

cublasStatus_t cublasGetStream_v2(cublasHandle_t handle, cudaStream_t *stream) {
  return set(handle, stream, [&] { *stream = handle->call.stream; });
}

cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t bytes) {
  return set(handle, true, [&] {
    bool isAligned = workspace && reinterpret_cast<uintptr_t>(workspace) % 256 == 0;
    handle->call.workspace = static_cast<char *>(workspace);
    handle->call.workspaceBytes = isAligned ? bytes : 0;
  });
}

cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t mode) {
  return set(handle, unsigned(mode) <= CUBLAS_POINTER_MODE_DEVICE,
             [&] { handle->call.scalarsOnDevice = mode == CUBLAS_POINTER_MODE_DEVICE; });
}

cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t *mode) {
  return set(handle, mode, [&] { *mode = cublasPointerMode_t(handle->call.scalarsOnDevice); });
}

cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode) {
  return set(handle, unsigned(mode) <= CUBLAS_ATOMICS_ALLOWED, [&] { handle->atomics = mode; });
}

cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t *mode) {
  return set(handle, mode, [&] { *mode = handle->atomics; });
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  unsigned plain = mode & ~CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
  return set(handle, plain <= CUBLAS_TF32_TENSOR_OP_MATH, [&] { handle->call.math = mode; });
}

cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode) {
  return set(handle, mode, [&] { *mode = handle->call.math; });
}

cublasStatus_t cublasSetSmCountTarget(cublasHandle_t handle, int count) {
  return set(handle, count >= 0, [&] { handle->multiprocessorTarget = count; });
}

cublasStatus_t cublasGetSmCountTarget(cublasHandle_t handle, int *count) {
  return set(handle, count, [&] { *count = handle->multiprocessorTarget; });
}
