// What cuBLASLt's descriptors hold. Each field has the size of its attribute.
#pragma once

#include "libraries/cublas/call.h"

#include <cublasLt.h>

#include <cstring>

namespace cuport::blas {

struct LayoutSettings {
  uint64_t rows, columns;
  int64_t leading, batchStep = 0, planeOffset = 0;
  int32_t type, order = CUBLASLT_ORDER_COL, batches = 1;
};

struct MatmulSettings {
  int32_t compute, scaleType, pointerMode = CUBLASLT_POINTER_MODE_HOST;
  int32_t transa = CUBLAS_OP_N, transb = CUBLAS_OP_N, transc = CUBLAS_OP_N;
  int32_t fill = CUBLAS_FILL_MODE_FULL, epilogue = CUBLASLT_EPILOGUE_DEFAULT;
  /// -1 stands for the type that goes with the result's.
  int32_t biasType = -1, auxiliaryType = -1;
  void *bias = nullptr, *auxiliary = nullptr;
  int64_t biasBatchStep = 0, auxiliaryLeading = 0, auxiliaryBatchStep = 0, alphaBatchStep = 0;
  float *scaleA = nullptr, *scaleB = nullptr, *scaleC = nullptr, *scaleD = nullptr,
        *largest = nullptr;
  /// A hint.
  int32_t multiprocessorTarget = 0;
  /// Sums of 8-bit floats may lose digits.
  int8_t fastSums = 0;
};

/// There is one algorithm, which takes any alignment and needs no workspace, so these are all
/// hints.
struct PreferenceSettings {
  uint64_t workspaceBytes = 0, implementations = ~0ULL;
  uint32_t searchMode = CUBLASLT_SEARCH_BEST_FIT, reductions = CUBLASLT_REDUCTION_SCHEME_MASK;
  uint32_t alignmentA = 256, alignmentB = 256, alignmentC = 256, alignmentD = 256;
  float waves = 0;
};

struct TransformSettings {
  int32_t scaleType, pointerMode = CUBLASLT_POINTER_MODE_HOST;
  int32_t transa = CUBLAS_OP_N, transb = CUBLAS_OP_N;
};

template <class Settings, class Opaque> Settings settingsOf(const Opaque *descriptor) {
  static_assert(sizeof(Settings) <= sizeof(Opaque));
  require(descriptor);
  Settings settings{};
  std::memcpy(static_cast<void *>(&settings), descriptor, sizeof settings);
  return settings;
}

} // namespace cuport::blas
