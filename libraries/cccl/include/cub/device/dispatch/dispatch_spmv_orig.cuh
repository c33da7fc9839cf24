// Puts our passes behind CUB's sparse product, where blocks are not sure to run together.
#pragma once
#pragma GCC system_header

#include <cuda/__cccl_config>

#if !CUPORT_CCCL_PASSES
#include_next <cub/device/dispatch/dispatch_spmv_orig.cuh>
#else
#define DispatchSpmv UpstreamDispatchSpmv
#include_next <cub/device/dispatch/dispatch_spmv_orig.cuh>
#undef DispatchSpmv

#include <cuport/cccl/passes.h>

namespace cuport {
namespace cccl {

template <class Value, class Parameters> struct RowProduct {
  Parameters given;

  __device__ void operator()(Index row) {
    Value sum = 0;
    for (Index at = given.d_row_end_offsets[row - 1]; at < given.d_row_end_offsets[row]; at++)
      sum += given.d_values[at] * given.d_vector_x[given.d_column_indices[at]];
    given.d_vector_y[row] = sum;
  }
};

} // namespace cccl
} // namespace cuport

CUB_NAMESPACE_BEGIN

template <class Value, class Offset> struct DispatchSpmv : UpstreamDispatchSpmv<Value, Offset> {
  using Parameters = typename DispatchSpmv::SpmvParamsT;

  static cudaError_t Dispatch(void *storage, size_t &bytes, Parameters &given,
                              cudaStream_t stream = nullptr) {
    if (cuport::runsPtx())
      return DispatchSpmv::UpstreamDispatchSpmv::Dispatch(storage, bytes, given, stream);
    if (given.num_rows < 0 || given.num_cols < 0)
      return cudaErrorInvalidValue;
    if (cuport::cccl::asksForSize(storage, bytes))
      return cudaSuccess;
    return cuport::cccl::forEach(cuport::cccl::RowProduct<Value, Parameters>{given}, given.num_rows,
                                 stream);
  }
};

CUB_NAMESPACE_END
#endif
