// cublasLtMatmul, its heuristic, and cublasLtMatrixTransform.
#include "epilogue.h"
#include "float8.h"

#include "libraries/cublas/api.h"
#include "libraries/cublas/handle.h"
#include "libraries/cublas/mixed.h"

namespace cuport::blas {
namespace {

bool isFloat8(cudaDataType type) { return type == CUDA_R_8F_E4M3 || type == CUDA_R_8F_E5M2; }
bool isFloat16(cudaDataType type) { return type == CUDA_R_16F || type == CUDA_R_16BF; }

/// A matrix and its size, after an operation.
struct Described {
  Matrix matrix;
  Extent extent;

  Described(const void *pointer, cublasLtMatrixLayout_t descriptor, int operation = CUBLAS_OP_N)
      : Described(pointer, settingsOf<LayoutSettings>(descriptor), cublasOperation_t(operation)) {}

  Described(const void *pointer, const LayoutSettings &layout, cublasOperation_t operation)
      : matrix(pointer, cudaDataType(layout.type), layout.leading, layout.batchStep),
        extent{Index(layout.rows), Index(layout.columns), layout.batches} {
    bool byRows = layout.order == CUBLASLT_ORDER_ROW;
    requireSupport((byRows || layout.order == CUBLASLT_ORDER_COL) && layout.planeOffset == 0);
    require(extent.rows >= 0 && extent.columns >= 0 && extent.batches >= 1 &&
            layout.leading >= (byRows ? extent.columns : extent.rows));
    if (transposes(operation))
      std::swap(extent.rows, extent.columns);
    matrix = (byRows ? matrix.transposed() : matrix).under(operation);
  }

  bool hasSize(Index rows, Index columns, Index batches) const {
    return extent.rows == rows && extent.columns == columns && extent.batches == batches;
  }
  bool isSameSizeAs(const Described &other) const {
    return hasSize(other.extent.rows, other.extent.columns, other.extent.batches);
  }
};

/// What an epilogue consists of.
struct Stages {
  enum Gradient { None, OfResult, OfA, OfB };
  int epilogue;
  Activation activation;
  bool addsBias, hasAuxiliary;
  Gradient gradient;
};

Stages stagesOf(int epilogue) {
  static const Stages all[] = {
      {CUBLASLT_EPILOGUE_DEFAULT, Activation::None, false, false, Stages::None},
      {CUBLASLT_EPILOGUE_BIAS, Activation::None, true, false, Stages::None},
      {CUBLASLT_EPILOGUE_RELU, Activation::Relu, false, false, Stages::None},
      {CUBLASLT_EPILOGUE_RELU_BIAS, Activation::Relu, true, false, Stages::None},
      {CUBLASLT_EPILOGUE_RELU_AUX, Activation::Relu, false, true, Stages::None},
      {CUBLASLT_EPILOGUE_RELU_AUX_BIAS, Activation::Relu, true, true, Stages::None},
      {CUBLASLT_EPILOGUE_GELU, Activation::Gelu, false, false, Stages::None},
      {CUBLASLT_EPILOGUE_GELU_BIAS, Activation::Gelu, true, false, Stages::None},
      {CUBLASLT_EPILOGUE_GELU_AUX, Activation::Gelu, false, true, Stages::None},
      {CUBLASLT_EPILOGUE_GELU_AUX_BIAS, Activation::Gelu, true, true, Stages::None},
      {CUBLASLT_EPILOGUE_DRELU, Activation::ReluGradient, false, true, Stages::None},
      {CUBLASLT_EPILOGUE_DRELU_BGRAD, Activation::ReluGradient, false, true, Stages::OfResult},
      {CUBLASLT_EPILOGUE_DGELU, Activation::GeluGradient, false, true, Stages::None},
      {CUBLASLT_EPILOGUE_DGELU_BGRAD, Activation::GeluGradient, false, true, Stages::OfResult},
      {CUBLASLT_EPILOGUE_BGRADA, Activation::None, false, false, Stages::OfA},
      {CUBLASLT_EPILOGUE_BGRADB, Activation::None, false, false, Stages::OfB}};
  for (const Stages &stages : all)
    if (stages.epilogue == epilogue)
      return stages;
  throw Failure{CUBLAS_STATUS_INVALID_VALUE};
}

/// A product whose description has been checked.
class Matmul {
public:
  Matmul(const MatmulSettings &settings, const Described &a, const Described &b, const Described &c,
         const Described &d)
      : settings(settings), stages(stagesOf(settings.epilogue)), a(a.matrix), b(b.matrix),
        c(c.matrix), d(d.matrix), extent(d.extent), depth(a.extent.columns) {
    require(a.hasSize(extent.rows, depth, extent.batches) &&
            b.hasSize(depth, extent.columns, extent.batches) && c.isSameSizeAs(d));
    require(unsigned(settings.pointerMode) <= CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST);
    requireSupport(settings.transc == CUBLAS_OP_N && settings.fill == CUBLAS_FILL_MODE_FULL);
    checkTypes();
    if (stages.hasAuxiliary)
      require(settings.auxiliaryLeading >= extent.rows &&
              (!isMasked() ||
               (settings.auxiliaryLeading % 128 == 0 && settings.auxiliaryBatchStep % 128 == 0)));
  }

  void run(Call &call, const void *alpha, const void *beta) const {
    require((settings.bias || !(stages.addsBias || stages.gradient)) &&
            (settings.auxiliary || !stages.hasAuxiliary));
    if (extent.isEmpty())
      return;
    withSumType(scaledType, [&](auto zero) { runAs<decltype(zero)>(call, alpha, beta); });
  }

private:
  MatmulSettings settings;
  Stages stages;
  Matrix a, b, c, d;
  Extent extent;
  Index depth;
  /// The type of the sums, and the one in which they are scaled.
  cudaDataType sumType = CUDA_R_32F, scaledType = CUDA_R_32F;

  cublasComputeType_t compute() const { return cublasComputeType_t(settings.compute); }
  bool hasVectors() const { return settings.pointerMode >= CUBLASLT_POINTER_MODE_DEVICE_VECTOR; }
  bool isMasked() const {
    return stages.activation == Activation::Relu || stages.activation == Activation::ReluGradient;
  }

  /// The type of the bias or the auxiliary matrix.
  cudaDataType chosenType(int chosen) const {
    if (chosen >= 0)
      return cudaDataType(chosen);
    if (isFloat8(a.type))
      return c.type == CUDA_R_16F ? CUDA_R_16F : CUDA_R_16BF;
    return d.type == CUDA_R_8I ? CUDA_R_32F : d.type;
  }

  void checkTypes() {
    if (isFloat8(a.type)) {
      requireSupport(isFloat8(b.type) && compute() == CUBLAS_COMPUTE_32F &&
                     (isFloat16(c.type) || c.type == CUDA_R_32F) &&
                     (d.type == c.type || isFloat8(d.type)));
      if (!isFloat8(d.type))
        settings.scaleD = nullptr;
    } else {
      require(a.type == b.type);
      requireSupport(c.type == d.type);
      require(!settings.scaleA && !settings.scaleB && !settings.scaleC && !settings.scaleD &&
              !settings.largest);
      sumType = sumTypeOf(compute(), a.type, d.type == CUDA_R_8I ? CUDA_R_32I : d.type);
      requireSupport(d.type != CUDA_R_8I || sumType == CUDA_R_32I);
    }
    scaledType = d.type == CUDA_R_8I ? CUDA_R_32F : sumType;
    bool isHalf = hasHalfScalars(compute());
    requireSupport(settings.scaleType == (isHalf ? CUDA_R_16F : scaledType) &&
                   !(isHalf && hasVectors()));
    if (settings.epilogue != CUBLASLT_EPILOGUE_DEFAULT || hasVectors())
      requireSupport(scaledType == CUDA_R_32F || scaledType == CUDA_R_64F);
    requireSupport(scaledType == sumType || (!stages.hasAuxiliary && !stages.gradient));
    for (cudaDataType type : {chosenType(settings.biasType), chosenType(settings.auxiliaryType)})
      requireSupport(type == scaledType || (scaledType == CUDA_R_32F && isFloat16(type)));
  }

  Matrix bias() const {
    return {settings.bias, chosenType(settings.biasType), 0, settings.biasBatchStep};
  }

  Matrix addedBias() const {
    Matrix added = bias();
    added.pointer = stages.addsBias ? added.pointer : nullptr;
    return added;
  }

  /// Whether the product's own kernel can do all that is asked.
  bool isFused() const {
    return stages.activation == Activation::None && !hasVectors() && !isFloat8(a.type) &&
           scaledType == sumType &&
           (!stages.addsBias ||
            (bias().type == d.type && (extent.batches == 1 || settings.biasBatchStep == 0)));
  }

  template <class T> void runAs(Call &call, const void *alphaAt, const void *betaAt) const {
    int mode = settings.pointerMode;
    call.scalarsOnDevice = mode != CUBLASLT_POINTER_MODE_HOST;
    Scalar<T> alpha = untypedScalar<T>(call, alphaAt, hasHalfScalars(compute())), beta = 0;
    call.scalarsOnDevice &= mode != CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST;
    if (mode != CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO)
      beta = untypedScalar<T>(call, betaAt, hasHalfScalars(compute()));
    bool inPlace = c.pointer == d.pointer;
    require(!inPlace || beta.isKnownAs(0) ||
            (c.rowStep == d.rowStep && c.columnStep == d.columnStep));

    if (isFused()) {
      if (!inPlace && !beta.isKnownAs(0)) {
        // With a beta of 0 on the device, the product will not read what this copies.
        combine<T>(call, {extent, 1, c, 0, c, d});
      }
      multiply<T>(call, {extent,
                         depth,
                         alpha,
                         a,
                         b,
                         beta,
                         d,
                         precisionOf(compute()),
                         {},
                         false,
                         stages.addsBias ? settings.bias : nullptr});
    }
    if constexpr (std::is_floating_point_v<T>) {
      if (settings.largest)
        check(cudaMemsetAsync(settings.largest, 0, sizeof(float), call.stream));
      if (!isFused() && !runOnFloat8Cores(call, alpha, beta))
        runInTwoSteps(call, alpha, beta);
      if (stages.gradient == Stages::OfA)
        sumRows<T>(call, {extent.rows, depth, extent.batches}, a, bias());
      if (stages.gradient == Stages::OfB)
        sumRows<T>(call, {extent.columns, depth, extent.batches}, b.transposed(), bias());
    }
  }

  /// It is false if they cannot do all that is asked.
  template <class T> bool runOnFloat8Cores(Call &call, Scalar<T> alpha, Scalar<T> beta) const {
    if constexpr (std::is_same_v<T, float>) {
      const Product<T> product = {extent, depth, alpha, a, b, beta, c};
      if (isFloat8(a.type) && settings.fastSums && stages.activation == Activation::None &&
          !hasVectors() && suitsFloat8Cores(call.device, product, d)) {
        multiplyFloat8s(call, product, d, addedBias(), settings);
        return true;
      }
    }
    return false;
  }

  template <class T> void runInTwoSteps(Call &call, Scalar<T> alpha, Scalar<T> beta) const {
    Scratch scratch(call);
    Index each = extent.rows * extent.columns;
    Matrix sums(scratch.array<T>(each * extent.batches), sumType, extent.rows, each);
    withSumType(sumType, [&](auto zero) {
      multiply<decltype(zero)>(
          call, {extent, depth, !alpha.isKnownAs(0), a, b, 0, sums, precisionOf(compute())});
    });
    Matrix auxiliary(stages.hasAuxiliary ? settings.auxiliary : nullptr,
                     chosenType(settings.auxiliaryType), settings.auxiliaryLeading,
                     settings.auxiliaryBatchStep);
    applyEpilogue<T>(call,
                     {extent, sums, alpha, beta, hasVectors(),
                      settings.pointerMode == CUBLASLT_POINTER_MODE_DEVICE_VECTOR,
                      stages.activation, c, d, addedBias(), auxiliary},
                     settings);
    if (stages.gradient == Stages::OfResult)
      sumRows<T>(call, extent, sums, bias());
  }
};

Call callOn(cublasLtHandle_t handle, cudaStream_t stream) {
  Call ofHandle = callOf(reinterpret_cast<cublasHandle_t>(handle));
  return {ofHandle.device, ofHandle.cache, stream};
}

/// Whether `combine` can read and write this type while it computes in `scaleType`.
bool isComputedIn(cudaDataType type, int scaleType) {
  if (scaleType == CUDA_R_32F || scaleType == CUDA_R_16F)
    return type == CUDA_R_32F || isFloat16(type) || type == CUDA_R_8I;
  if (scaleType == CUDA_R_32I)
    return type == CUDA_R_32I || type == CUDA_R_8I;
  return type == scaleType && (type == CUDA_R_64F || type == CUDA_C_32F || type == CUDA_C_64F);
}

} // namespace
} // namespace cuport::blas

using namespace cuport::blas;

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t product,
                              const void *alpha, const void *a, cublasLtMatrixLayout_t aLayout,
                              const void *b, cublasLtMatrixLayout_t bLayout, const void *beta,
                              const void *c, cublasLtMatrixLayout_t cLayout, void *d,
                              cublasLtMatrixLayout_t dLayout, const cublasLtMatmulAlgo_t *,
                              void *workspace, size_t workspaceBytes, cudaStream_t stream) {
  return statusOf([&] {
    Call call = callOn(handle, stream);
    if (workspace && reinterpret_cast<uintptr_t>(workspace) % 256 == 0) {
      call.workspace = static_cast<char *>(workspace);
      call.workspaceBytes = workspaceBytes;
    }
    auto settings = settingsOf<MatmulSettings>(product);
    require(d);
    Matmul(settings, {a, aLayout, settings.transa}, {b, bLayout, settings.transb},
           {c ? c : d, cLayout ? cLayout : dLayout}, {d, dLayout})
        .run(call, alpha, beta);
  });
}

cublasStatus_t cublasLtMatmulAlgoCheck(cublasLtHandle_t handle, cublasLtMatmulDesc_t product,
                                       cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                       cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                       const cublasLtMatmulAlgo_t *,
                                       cublasLtMatmulHeuristicResult_t *result) {
  return statusOf([&] {
    callOn(handle, nullptr);
    auto settings = settingsOf<MatmulSettings>(product);
    require(result);
    Matmul checked(settings, {nullptr, a, settings.transa}, {nullptr, b, settings.transb},
                   {nullptr, c ? c : d}, {nullptr, d});
    *result = {{}, 0, CUBLAS_STATUS_SUCCESS, 1, {}};
  });
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t product,
                                              cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                              cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                              cublasLtMatmulPreference_t preference, int wanted,
                                              cublasLtMatmulHeuristicResult_t *results,
                                              int *found) {
  if (!preference || wanted <= 0 || !found)
    return CUBLAS_STATUS_INVALID_VALUE;
  cublasStatus_t status = cublasLtMatmulAlgoCheck(handle, product, a, b, c, d, nullptr, results);
  *found = status == CUBLAS_STATUS_SUCCESS;
  return status;
}

cublasStatus_t cublasLtMatrixTransform(cublasLtHandle_t handle,
                                       cublasLtMatrixTransformDesc_t transform, const void *alpha,
                                       const void *a, cublasLtMatrixLayout_t aLayout,
                                       const void *beta, const void *b,
                                       cublasLtMatrixLayout_t bLayout, void *c,
                                       cublasLtMatrixLayout_t cLayout, cudaStream_t stream) {
  return statusOf([&] {
    Call call = callOn(handle, stream);
    auto settings = settingsOf<TransformSettings>(transform);
    requireSupport(unsigned(settings.pointerMode) <= CUBLASLT_POINTER_MODE_DEVICE);
    call.scalarsOnDevice = settings.pointerMode == CUBLASLT_POINTER_MODE_DEVICE;
    Described result(c, cLayout);
    Described first = a ? Described(a, aLayout, settings.transa) : result;
    Described second = b ? Described(b, bLayout, settings.transb) : result;
    for (const Described *each : {&first, &second, &result}) {
      require(c && each->isSameSizeAs(result));
      requireSupport(isComputedIn(each->matrix.type, settings.scaleType));
    }
    bool isHalf = settings.scaleType == CUDA_R_16F;
    withSumType(isHalf ? CUDA_R_32F : cudaDataType(settings.scaleType), [&](auto zero) {
      using T = decltype(zero);
      combine<T>(call,
                 {result.extent, a ? untypedScalar<T>(call, alpha, isHalf) : 0, first.matrix,
                  b ? untypedScalar<T>(call, beta, isHalf) : 0, second.matrix, result.matrix});
    });
  });
}
