// CUDA's vector types and dim3: plain structs with CUDA's sizes and alignments.
#pragma once
#define __VECTOR_TYPES_H__

#include "host_defines.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define CUPORT_VECTORS(name, T)                                                                    \
  typedef struct name##1 { T x; }                                                                  \
  name##1;                                                                                         \
  typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; }                                      \
  name##2;                                                                                         \
  typedef struct name##3 { T x, y, z; }                                                            \
  name##3;                                                                                         \
  typedef struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }           \
  name##4;

#define CUPORT_WIDE_VECTORS(name, T)                                                               \
  typedef struct __align__(16) name##4_16a { T x, y, z, w; }                                       \
  name##4_16a;                                                                                     \
  typedef struct __align__(32) name##4_32a { T x, y, z, w; }                                       \
  name##4_32a;
// NOLINTEND(bugprone-macro-parentheses)

#define CUPORT_FOR_EACH_ELEMENT(EACH, WIDE)                                                        \
  EACH(char, signed char)                                                                          \
  EACH(uchar, unsigned char)                                                                       \
  EACH(short, short)                                                                               \
  EACH(ushort, unsigned short)                                                                     \
  EACH(int, int)                                                                                   \
  EACH(uint, unsigned int)                                                                         \
  EACH(float, float)                                                                               \
  EACH(long, long)                                                                                 \
  EACH(ulong, unsigned long)                                                                       \
  EACH(longlong, long long)                                                                        \
  EACH(ulonglong, unsigned long long)                                                              \
  EACH(double, double)                                                                             \
  WIDE(long, long)                                                                                 \
  WIDE(ulong, unsigned long)                                                                       \
  WIDE(longlong, long long)                                                                        \
  WIDE(ulonglong, unsigned long long)                                                              \
  WIDE(double, double)

CUPORT_FOR_EACH_ELEMENT(CUPORT_VECTORS, CUPORT_WIDE_VECTORS)

typedef struct dim3 {
  unsigned int x, y, z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(unsigned int x = 1, unsigned int y = 1,
                                     unsigned int z = 1) noexcept
      : x(x), y(y), z(z) {}
  __host__ __device__ constexpr dim3(uint3 __size) : x(__size.x), y(__size.y), z(__size.z) {}
  __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;
