// The calls of cufftXt.h, which name a transform by its element types.
#include "libraries/cufft/plan.h"

#include <cufftXt.h>

#include <cstdio>

using namespace cuport::fft;

namespace {

std::optional<cufftType> typeOf(cudaDataType input, cudaDataType output, cudaDataType execution) {
  if (execution != CUDA_C_32F && execution != CUDA_C_64F) {
    std::fputs("cuport: cuFFT has only single and double precision\n", stderr);
    return std::nullopt;
  }
  bool isDouble = execution == CUDA_C_64F;
  cudaDataType real = isDouble ? CUDA_R_64F : CUDA_R_32F;
  if (input == execution && output == execution)
    return isDouble ? CUFFT_Z2Z : CUFFT_C2C;
  if (input == real && output == execution)
    return isDouble ? CUFFT_D2Z : CUFFT_R2C;
  if (input == execution && output == real)
    return isDouble ? CUFFT_Z2D : CUFFT_C2R;
  return std::nullopt;
}

template <class Input, class Output, class... Direction>
cufftResult call(cufftResult (*exec)(cufftHandle, Input *, Output *, Direction...),
                 cufftHandle handle, void *input, void *output, Direction... direction) {
  return exec(handle, static_cast<Input *>(input), static_cast<Output *>(output), direction...);
}

} // namespace

#define TYPED_CALL(name, untyped)                                                                  \
  cufftResult name(cufftHandle plan, int rank, long long *n, long long *inembed,                   \
                   long long istride, long long idist, cudaDataType inputType, long long *onembed, \
                   long long ostride, long long odist, cudaDataType outputType, long long batch,   \
                   size_t *workBytes, cudaDataType executionType) {                                \
    std::optional<cufftType> type = typeOf(inputType, outputType, executionType);                  \
    return type ? untyped(plan, rank, n, inembed, istride, idist, onembed, ostride, odist, *type,  \
                          batch, workBytes)                                                        \
                : CUFFT_NOT_SUPPORTED;                                                             \
  }

TYPED_CALL(cufftXtMakePlanMany, cufftMakePlanMany64)
TYPED_CALL(cufftXtGetSizeMany, cufftGetSizeMany64)

cufftResult cufftXtExec(cufftHandle handle, void *input, void *output, int direction) {
  Plan *plan = findPlan(handle);
  if (!plan || !plan->type)
    return CUFFT_INVALID_PLAN;
  switch (*plan->type) {
  case CUFFT_C2C:
    return call(cufftExecC2C, handle, input, output, direction);
  case CUFFT_R2C:
    return call(cufftExecR2C, handle, input, output);
  case CUFFT_C2R:
    return call(cufftExecC2R, handle, input, output);
  case CUFFT_Z2Z:
    return call(cufftExecZ2Z, handle, input, output, direction);
  case CUFFT_D2Z:
    return call(cufftExecD2Z, handle, input, output);
  default:
    return call(cufftExecZ2D, handle, input, output);
  }
}
