// The operators that a cooperative group reduces and scans with.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_OPERATOR(name, result)                                                              \
  template <class T> struct name {                                                                 \
    __device__ T operator()(T a, T b) const { return result; }                                     \
  };
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_OPERATOR(plus, a + b)
CUPORT_OPERATOR(less, b < a ? b : a)
CUPORT_OPERATOR(greater, a < b ? b : a)
CUPORT_OPERATOR(bit_and, a &b)
CUPORT_OPERATOR(bit_or, a | b)
CUPORT_OPERATOR(bit_xor, a ^ b)
#undef CUPORT_OPERATOR

} // namespace cooperative_groups
