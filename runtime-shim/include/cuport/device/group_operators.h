// The operators that a cooperative group reduces and scans with.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_OPERATOR(name, result)                                                              \
  template <class _Tp> struct name {                                                               \
    __device__ _Tp operator()(_Tp __a, _Tp __b) const { return result; }                           \
  };
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_OPERATOR(plus, __a + __b)
CUPORT_OPERATOR(less, __b < __a ? __b : __a)
CUPORT_OPERATOR(greater, __a < __b ? __b : __a)
CUPORT_OPERATOR(bit_and, (__a & __b))
CUPORT_OPERATOR(bit_or, __a | __b)
CUPORT_OPERATOR(bit_xor, __a ^ __b)
#undef CUPORT_OPERATOR

} // namespace cooperative_groups
