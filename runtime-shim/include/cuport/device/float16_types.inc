// The classes of a 16-bit format, and its conversions. cuda_fp16.h and cuda_bf16.h define:
//   CUPORT_FORMAT         its name, as a string
//   CUPORT_FRACTION       the number of bits in its fraction
//   CUPORT_NAMED(a, b)    its name between a and b
//   CUPORT_ONE, _TWO      the class of one value, and of a pair
//   CUPORT_RAW, _RAW_TWO  the plain structs of their bits

#define CUPORT_BOTH inline __host__ __device__
#define CUPORT_BITS cuport::CUPORT_NAMED(, _bits)

namespace cuport {
namespace CUPORT_NAMED(, _bits) {

using Format = Float16<CUPORT_FRACTION>;

// The host's counterparts of the built-ins below. A long double holds each operand exactly.
inline float widen(Bits bits) { return Format::widen(bits); }
inline Bits narrow_rn(long double x) { return Format::nearest(x); }
inline Bits narrow_rz(long double x) { return Format::narrow(x, truncl); }
inline Bits narrow_ru(long double x) { return Format::narrow(x, ceill); }
inline Bits narrow_rd(long double x) { return Format::narrow(x, floorl); }
template <class Wide> long double oddFloat(Wide x) { return x; }

#define CUPORT_ON_HOST(name, op)                                                                   \
  inline Bits name(Bits a, Bits b) { return narrow_rn(widen(a) op widen(b)); }                     \
  inline unsigned name##2(unsigned a, unsigned b) {                                                \
    return unsigned(name(a >> 16, b >> 16)) << 16 | name(a, b);                                    \
  }
CUPORT_ON_HOST(add, +)
CUPORT_ON_HOST(sub, -)
CUPORT_ON_HOST(mul, *)
CUPORT_ON_HOST(add_rn, +)
CUPORT_ON_HOST(sub_rn, -)
CUPORT_ON_HOST(mul_rn, *)
#undef CUPORT_ON_HOST

#ifdef __CUDA__
#include <cuport/device/float16.def>
#endif

} // namespace CUPORT_NAMED(,_bits)
} // namespace cuport

struct alignas(2) CUPORT_RAW {
  unsigned short x;
};

struct alignas(4) CUPORT_RAW_TWO {
  unsigned short x, y;
};

struct alignas(2) CUPORT_ONE {
  unsigned short bits;

  CUPORT_ONE() = default;
  __host__ __device__ constexpr CUPORT_ONE(CUPORT_RAW raw) : bits(raw.x) {}
  __host__ __device__ CUPORT_ONE(float x) : bits(CUPORT_BITS::narrow_rn(x)) {}
  __host__ __device__ CUPORT_ONE(double x)
      : bits(CUPORT_BITS::narrow_rn(CUPORT_BITS::oddFloat(x))) {}
  __host__ __device__ CUPORT_ONE(long long x)
      : bits(CUPORT_BITS::narrow_rn(CUPORT_BITS::oddFloat(x))) {}
  __host__ __device__ CUPORT_ONE(unsigned long long x)
      : bits(CUPORT_BITS::narrow_rn(CUPORT_BITS::oddFloat(x))) {}
  __host__ __device__ CUPORT_ONE(int x) : CUPORT_ONE((long long)x) {}
  __host__ __device__ CUPORT_ONE(long x) : CUPORT_ONE((long long)x) {}
  __host__ __device__ CUPORT_ONE(unsigned x) : CUPORT_ONE((long long)x) {}
  __host__ __device__ CUPORT_ONE(unsigned long x) : CUPORT_ONE((unsigned long long)x) {}

  // Templates, so that the class stays trivial to copy.
  template <class = void> __host__ __device__ CUPORT_ONE(const volatile CUPORT_ONE &other) : bits(other.bits) {}
  template <class = void> __host__ __device__ void operator=(CUPORT_ONE other) volatile { bits = other.bits; }

  __host__ __device__ operator float() const { return CUPORT_BITS::widen(bits); }
  __host__ __device__ operator CUPORT_RAW() const { return {bits}; }
};

struct alignas(4) CUPORT_TWO {
  CUPORT_ONE x, y;

  CUPORT_TWO() = default;
  __host__ __device__ constexpr CUPORT_TWO(CUPORT_ONE x, CUPORT_ONE y) : x(x), y(y) {}
  __host__ __device__ CUPORT_TWO(CUPORT_RAW_TWO raw) : x(CUPORT_RAW{raw.x}), y(CUPORT_RAW{raw.y}) {}

  __host__ __device__ operator CUPORT_RAW_TWO() const { return {x.bits, y.bits}; }
};

#define CUPORT_FROM_BITS CUPORT_NAMED(__ushort_as_, )

CUPORT_BOTH CUPORT_ONE CUPORT_FROM_BITS(unsigned short bits) { return CUPORT_RAW{bits}; }
CUPORT_BOTH CUPORT_ONE CUPORT_NAMED(__short_as_, )(short bits) { return CUPORT_FROM_BITS(bits); }
CUPORT_BOTH unsigned short CUPORT_NAMED(__, _as_ushort)(CUPORT_ONE a) { return a.bits; }
CUPORT_BOTH short CUPORT_NAMED(__, _as_short)(CUPORT_ONE a) { return a.bits; }

namespace cuport {
namespace CUPORT_NAMED(, _bits) {
CUPORT_BOTH unsigned pack(CUPORT_TWO a) { return unsigned(a.y.bits) << 16 | a.x.bits; }
CUPORT_BOTH CUPORT_TWO unpack(unsigned bits) {
  return CUPORT_RAW_TWO{(unsigned short)bits, (unsigned short)(bits >> 16)};
}
} // namespace CUPORT_NAMED(,_bits)
} // namespace cuport

CUPORT_BOTH float CUPORT_NAMED(__, 2float)(CUPORT_ONE a) { return CUPORT_BITS::widen(a.bits); }
CUPORT_BOTH CUPORT_ONE CUPORT_NAMED(__float2, )(float x) { return x; }
CUPORT_BOTH CUPORT_ONE CUPORT_NAMED(__double2, )(double x) { return x; }

#define CUPORT_INTEGER(name, T, Wide, mode, toWhole)                                               \
  CUPORT_BOTH T CUPORT_NAMED(__, 2##name##_##mode)(CUPORT_ONE a) {                                 \
    return cuport::saturate<T>(toWhole(a));                                                        \
  }                                                                                                \
  CUPORT_BOTH CUPORT_ONE CUPORT_NAMED(__##name##2, _##mode)(T x) {                                 \
    return CUPORT_FROM_BITS(CUPORT_BITS::narrow_##mode(CUPORT_BITS::oddFloat((Wide)x)));           \
  }
#define CUPORT_MODE(mode, toWhole)                                                                 \
  CUPORT_BOTH CUPORT_ONE CUPORT_NAMED(__float2, _##mode)(float x) {                                \
    return CUPORT_FROM_BITS(CUPORT_BITS::narrow_##mode(x));                                        \
  }                                                                                                \
  CUPORT_INTEGER(short, short, long long, mode, toWhole)                                           \
  CUPORT_INTEGER(ushort, unsigned short, long long, mode, toWhole)                                 \
  CUPORT_INTEGER(int, int, long long, mode, toWhole)                                               \
  CUPORT_INTEGER(uint, unsigned, long long, mode, toWhole)                                         \
  CUPORT_INTEGER(ll, long long, long long, mode, toWhole)                                          \
  CUPORT_INTEGER(ull, unsigned long long, unsigned long long, mode, toWhole)
CUPORT_MODE(rn, rintf)
CUPORT_MODE(rz, truncf)
CUPORT_MODE(ru, ceilf)
CUPORT_MODE(rd, floorf)
#undef CUPORT_INTEGER
#undef CUPORT_MODE

CUPORT_BOTH signed char CUPORT_NAMED(__, 2char_rz)(CUPORT_ONE a) {
  return cuport::saturate<signed char>(truncf(a));
}
CUPORT_BOTH unsigned char CUPORT_NAMED(__, 2uchar_rz)(CUPORT_ONE a) {
  return cuport::saturate<unsigned char>(truncf(a));
}

CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(make_, 2)(CUPORT_ONE x, CUPORT_ONE y) { return {x, y}; }
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__halves2, 2)(CUPORT_ONE x, CUPORT_ONE y) { return {x, y}; }
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__float2, 2_rn)(float x) { return {x, x}; }
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__floats2, 2_rn)(float x, float y) { return {x, y}; }
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__float22, 2_rn)(float2 a) { return {a.x, a.y}; }
CUPORT_BOTH float2 CUPORT_NAMED(__, 22float2)(CUPORT_TWO a) { return {a.x, a.y}; }
CUPORT_BOTH float __low2float(CUPORT_TWO a) { return a.x; }
CUPORT_BOTH float __high2float(CUPORT_TWO a) { return a.y; }
CUPORT_BOTH CUPORT_ONE CUPORT_NAMED(__low2, )(CUPORT_TWO a) { return a.x; }
CUPORT_BOTH CUPORT_ONE CUPORT_NAMED(__high2, )(CUPORT_TWO a) { return a.y; }
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__low2, 2)(CUPORT_TWO a) { return {a.x, a.x}; }
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__high2, 2)(CUPORT_TWO a) { return {a.y, a.y}; }
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__lows2, 2)(CUPORT_TWO a, CUPORT_TWO b) { return {a.x, b.x}; }
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__highs2, 2)(CUPORT_TWO a, CUPORT_TWO b) { return {a.y, b.y}; }
CUPORT_BOTH CUPORT_TWO __lowhigh2highlow(CUPORT_TWO a) { return {a.y, a.x}; }
