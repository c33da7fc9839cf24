// make_float4 and its relatives.
#pragma once
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists.
#define CUPORT_MAKER(Vector, parameters, ...)                                                      \
  static __inline__ __host__ __device__ Vector make_##Vector parameters {                          \
    Vector __vector = {__VA_ARGS__};                                                               \
    return __vector;                                                                               \
  }

#define CUPORT_MAKERS(name, T)                                                                     \
  CUPORT_MAKER(name##1, (T x), x)                                                                  \
  CUPORT_MAKER(name##2, (T x, T y), x, y)                                                          \
  CUPORT_MAKER(name##3, (T x, T y, T z), x, y, z)                                                  \
  CUPORT_MAKER(name##4, (T x, T y, T z, T w), x, y, z, w)

#define CUPORT_WIDE_MAKERS(name, T)                                                                \
  CUPORT_MAKER(name##4_16a, (T x, T y, T z, T w), x, y, z, w)                                      \
  CUPORT_MAKER(name##4_32a, (T x, T y, T z, T w), x, y, z, w)
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_FOR_EACH_ELEMENT(CUPORT_MAKERS, CUPORT_WIDE_MAKERS)
