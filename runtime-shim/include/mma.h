// The tensor cores' matrix operations, as PTX's `wmma`, which has a portable form.
#pragma once
#define __CUDA_MMA_H__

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

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

namespace details {

/// How elements of a type are held, and how many of them in one of its `_Storage`.
template <class _Tp, int _Packed = 1> struct _Held {
  typedef _Tp _Storage;
  enum { __packed = _Packed };
};
template <> struct _Held<precision::tf32> : _Held<float> {};
template <> struct _Held<experimental::precision::u4> : _Held<unsigned, 8> {};
template <> struct _Held<experimental::precision::s4> : _Held<int, 8> {};
template <> struct _Held<experimental::precision::b1> : _Held<unsigned, 32> {};

/// A lane's share of the matrix. Factors of halves are held more than once, as on NVIDIA's GPUs.
template <class _Use, class _Tp> constexpr int __share(int __m, int __n, int __k) {
  return std::is_same<_Use, accumulator>::value ? __m * __n / 32
         : std::is_same<_Tp, __half>::value
             ? 16
             : (std::is_same<_Use, matrix_a>::value ? __m : __n) * __k / 32;
}

} // namespace details

template <class _Use, int _Mp, int _Np, int _Kp, class _Tp, class _Layout = void>
struct alignas(8) fragment {
  typedef typename details::_Held<_Tp>::_Storage storage_element_type;
  typedef storage_element_type element_type;
  enum { num_elements = details::__share<_Use, _Tp>(_Mp, _Np, _Kp) };
  enum { num_storage_elements = num_elements / int(details::_Held<_Tp>::__packed) };
  storage_element_type x[num_storage_elements];
};

#ifdef __CUDA__

template <class _Use, int _Mp, int _Np, int _Kp, class _Tp, class _Layout>
__device__ void fill_fragment(fragment<_Use, _Mp, _Np, _Kp, _Tp, _Layout> &__part,
                              typename details::_Held<_Tp>::_Storage __value) {
  for (int __i = 0; __i < __part.num_storage_elements; __i++)
    __part.x[__i] = __value;
}

#define CUPORT_FILL_PACKED(T, mask, repeated)                                                      \
  template <class _Use, int _Mp, int _Np, int _Kp, class _Layout>                                  \
  __device__ void fill_fragment(                                                                   \
      fragment<_Use, _Mp, _Np, _Kp, experimental::precision::T, _Layout> &__part,                  \
      details::_Held<experimental::precision::T>::_Storage __value) {                              \
    __part.x[0] = (__value & (mask)) * (repeated);                                                 \
  }
CUPORT_FILL_PACKED(u4, 15, 0x11111111u)
CUPORT_FILL_PACKED(s4, 15, 0x11111111u)
CUPORT_FILL_PACKED(b1, 1, 0xffffffffu)
#undef CUPORT_FILL_PACKED

/// Rounds to the nearest, and a tie away from zero.
inline __device__ float __float_to_tf32(float x) {
  unsigned __bits;
  asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(__bits) : "f"(x));
  return __uint_as_float(__bits);
}

#include <cuport/device/wmma.inc>

#else

// Device code may be left in a file that the host compiles. It never runs there.
#define CUPORT_ONLY_DECLARED(name)                                                                 \
  template <class... _Arguments> void name(_Arguments &&...) {}
CUPORT_ONLY_DECLARED(fill_fragment)
CUPORT_ONLY_DECLARED(load_matrix_sync)
CUPORT_ONLY_DECLARED(store_matrix_sync)
CUPORT_ONLY_DECLARED(mma_sync)
CUPORT_ONLY_DECLARED(bmma_sync)
#undef CUPORT_ONLY_DECLARED
__attribute__((__weak__)) float __float_to_tf32(float);

#endif

} // namespace wmma
} // namespace nvcuda
