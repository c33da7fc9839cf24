// The tensor cores' matrix operations, declared so that using one gets an error that says why.
#pragma once

#include <cuport/device/builtin.h>

#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
} // namespace precision

template <class _Use, int _Mp, int _Np, int _Kp, class _Tp, class _Layout = void> struct fragment {
  using element_type =
      typename std::conditional<std::is_same<_Tp, precision::tf32>::value, float, _Tp>::type;
  static constexpr int num_elements = _Mp * _Np / 32;
  element_type x[num_elements];
};

#define CUPORT_TENSOR_CORES(name)                                                                  \
  template <class... _Arguments>                                                                   \
  CUPORT_NO_PORT("OpenCL has no tensor cores, so multiply the tiles in loops")                     \
  void name(_Arguments &&...);
CUPORT_TENSOR_CORES(fill_fragment)
CUPORT_TENSOR_CORES(load_matrix_sync)
CUPORT_TENSOR_CORES(store_matrix_sync)
CUPORT_TENSOR_CORES(mma_sync)
#undef CUPORT_TENSOR_CORES

CUPORT_UNSUPPORTED(float, __float_to_tf32, (float), "OpenCL has no tensor cores, so keep the float")

} // namespace wmma
} // namespace nvcuda
