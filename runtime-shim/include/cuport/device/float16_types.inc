// The classes of a 16-bit format, and its conversions. cuda_fp16.h and cuda_bf16.h define:
//   CUPORT_FORMAT         its name, as a string
//   CUPORT_FRACTION       the number of bits in its fraction
//   CUPORT_NAMED(a, b)    its name between a and b
//   CUPORT_ONE, _TWO      the class of one value, and of a pair
//   CUPORT_RAW, _RAW_TWO  the plain structs of their bits
//   CUPORT_OTHER          the class of the other format
//   CUPORT_CONVERSION     `explicit` where the program has turned conversions off

#define CUPORT_BOTH inline __host__ __device__
#define CUPORT_BITS cuport::CUPORT_NAMED(__, _bits)

namespace cuport {
namespace CUPORT_NAMED(__, _bits) {

using _Format = _Binary16<CUPORT_FRACTION>;

// The host's counterparts of the built-ins below. A long double holds each operand exactly.
inline float __widen(_Bits __bits) { return _Format::__widen(__bits); }
inline _Bits __narrow_rn(long double x) { return _Format::__nearest(x); }
inline _Bits __narrow_rz(long double x) { return _Format::__narrow(x, truncl); }
inline _Bits __narrow_ru(long double x) { return _Format::__narrow(x, ceill); }
inline _Bits __narrow_rd(long double x) { return _Format::__narrow(x, floorl); }
template <class _Wide> long double __oddFloat(_Wide x) { return x; }

#define CUPORT_ON_HOST(name, result)                                                               \
  inline _Bits name(_Bits __a, _Bits __b) {                                                        \
    const float x = __widen(__a), y = __widen(__b);                                                \
    return result;                                                                                 \
  }                                                                                                \
  inline unsigned name##2(unsigned __a, unsigned __b) {                                            \
    return unsigned(name(__a >> 16, __b >> 16)) << 16 | name(__a, __b);                            \
  }
CUPORT_ON_HOST(__add, __narrow_rn(x + y))
CUPORT_ON_HOST(__sub, __narrow_rn(x - y))
CUPORT_ON_HOST(__mul, __narrow_rn(x * y))
CUPORT_ON_HOST(__add_rn, __narrow_rn(x + y))
CUPORT_ON_HOST(__sub_rn, __narrow_rn(x - y))
CUPORT_ON_HOST(__mul_rn, __narrow_rn(x * y))
// Equal values differ at most in the sign of zero, and -0 counts as the lesser.
CUPORT_ON_HOST(__fmin, x == y ? _Bits(__a | __b) : __narrow_rn(fminf(x, y)))
CUPORT_ON_HOST(__fmax, x == y ? _Bits(__a & __b) : __narrow_rn(fmaxf(x, y)))
#undef CUPORT_ON_HOST
inline _Bits __quotient(_Bits __a, _Bits __b) { return __narrow_rn(__widen(__a) / __widen(__b)); }
inline _Bits __of_exp(_Bits __a) { return __narrow_rn(expf(__widen(__a))); }
inline _Bits __of_exp10(_Bits __a) { return __narrow_rn(exp10f(__widen(__a))); }
inline _Bits __of_exp2(_Bits __a) { return __narrow_rn(exp2f(__widen(__a))); }
inline _Bits __of_log(_Bits __a) { return __narrow_rn(logf(__widen(__a))); }
inline _Bits __of_log10(_Bits __a) { return __narrow_rn(log10f(__widen(__a))); }
inline _Bits __of_log2(_Bits __a) { return __narrow_rn(log2f(__widen(__a))); }
inline _Bits __of_rcp(_Bits __a) { return __narrow_rn(1 / __widen(__a)); }
inline _Bits __of_rsqrt(_Bits __a) { return __narrow_rn(1 / sqrtf(__widen(__a))); }
inline _Bits __of_sqrt(_Bits __a) { return __narrow_rn(sqrtf(__widen(__a))); }
inline _Bits __of_tanh_approx(_Bits __a) { return __narrow_rn(tanhf(__widen(__a))); }

#ifdef __CUDA__
#include <cuport/device/float16.def>
#endif

} // namespace CUPORT_NAMED(__,_bits)
} // namespace cuport

struct alignas(2) CUPORT_RAW {
  unsigned short x;
};

struct alignas(4) CUPORT_RAW_TWO {
  unsigned short x, y;
};

#define CUPORT_CONVERTS CUPORT_CONVERSION __host__ __device__
#define CUPORT_WHOLE(T)                                                                            \
  CUPORT_CONVERTS CUPORT_ONE(T x)                                                                  \
      : __x(CUPORT_BITS::__narrow_rn(                                                              \
            CUPORT_BITS::__oddFloat(CUPORT_BITS::_Format::_Holder<T>(x)))) {}                      \
  CUPORT_CAST(T)
#define CUPORT_CAST(T)                                                                             \
  CUPORT_CONVERTS operator T() const {                                                             \
    return cuport::__saturate<T>(truncf(CUPORT_BITS::__widen(__x)));                               \
  }

struct CUPORT_OTHER;

struct alignas(2) CUPORT_ONE {
  unsigned short __x;

  CUPORT_ONE() = default;
  __host__ __device__ constexpr CUPORT_ONE(CUPORT_RAW __raw) : __x(__raw.x) {}
  CUPORT_CONVERTS CUPORT_ONE(float x) : __x(CUPORT_BITS::__narrow_rn(x)) {}
  CUPORT_CONVERTS CUPORT_ONE(double x)
      : __x(CUPORT_BITS::__narrow_rn(CUPORT_BITS::__oddFloat(x))) {}
  template <class _Other,
            class = typename std::enable_if<std::is_same<_Other, CUPORT_OTHER>::value>::type>
  explicit __host__ __device__ CUPORT_ONE(_Other __other) : CUPORT_ONE(float(__other)) {}

  // Templates, so that the class stays trivial to copy.
  template <class = void>
  __host__ __device__ CUPORT_ONE(const volatile CUPORT_ONE &__other) : __x(__other.__x) {}
  template <class = void> __host__ __device__ void operator=(CUPORT_ONE __other) volatile {
    __x = __other.__x;
  }

  __host__ __device__ operator CUPORT_RAW() const { return {__x}; }
  __host__ __device__ operator CUPORT_RAW() const volatile { return {__x}; }
  CUPORT_CONVERTS operator float() const { return CUPORT_BITS::__widen(__x); }
  CUPORT_CONVERTS constexpr operator bool() const { return (__x & 0x7fff) != 0; }
  CUPORT_CAST(char)
  CUPORT_CAST(signed char)
  CUPORT_CAST(unsigned char)
  CUPORT_WHOLE(short)
  CUPORT_WHOLE(unsigned short)
  CUPORT_WHOLE(int)
  CUPORT_WHOLE(unsigned)
  CUPORT_WHOLE(long)
  CUPORT_WHOLE(unsigned long)
  CUPORT_WHOLE(long long)
  CUPORT_WHOLE(unsigned long long)
};

#undef CUPORT_CAST
#undef CUPORT_CONVERTS
#undef CUPORT_WHOLE

struct alignas(4) CUPORT_TWO {
  CUPORT_ONE x, y;

  CUPORT_TWO() = default;
  __host__ __device__ constexpr CUPORT_TWO(CUPORT_ONE x, CUPORT_ONE y) : x(x), y(y) {}
  __host__ __device__ CUPORT_TWO(CUPORT_RAW_TWO __raw)
      : x(CUPORT_RAW{__raw.x}), y(CUPORT_RAW{__raw.y}) {}

  __host__ __device__ operator CUPORT_RAW_TWO() const { return {x.__x, y.__x}; }
};

#define CUPORT_FROM_BITS CUPORT_NAMED(__ushort_as_, )

CUPORT_BOTH CUPORT_ONE CUPORT_FROM_BITS(unsigned short __bits) { return CUPORT_RAW{__bits}; }
CUPORT_BOTH CUPORT_ONE CUPORT_NAMED(__short_as_, )(short __bits) {
  return CUPORT_FROM_BITS(__bits);
}
CUPORT_BOTH unsigned short CUPORT_NAMED(__, _as_ushort)(CUPORT_ONE __a) { return __a.__x; }
CUPORT_BOTH short CUPORT_NAMED(__, _as_short)(CUPORT_ONE __a) { return __a.__x; }

namespace cuport {
namespace CUPORT_NAMED(__, _bits) {
// With shifts, a compiler would keep a pair in two registers, and join them for each operation.
CUPORT_BOTH unsigned __pack(CUPORT_TWO __a) { return __sameBits<unsigned>(__a); }
CUPORT_BOTH CUPORT_TWO __unpack(unsigned __bits) { return __sameBits<CUPORT_TWO>(__bits); }
} // namespace CUPORT_NAMED(__,_bits)
} // namespace cuport

CUPORT_BOTH float CUPORT_NAMED(__, 2float)(CUPORT_ONE __a) { return CUPORT_BITS::__widen(__a.__x); }
CUPORT_BOTH CUPORT_ONE CUPORT_NAMED(__float2, )(float x) { return CUPORT_ONE(x); }
CUPORT_BOTH CUPORT_ONE CUPORT_NAMED(__double2, )(double x) { return CUPORT_ONE(x); }

#define CUPORT_INTEGER(name, T, mode, toWhole)                                                     \
  CUPORT_BOTH T CUPORT_NAMED(__, 2##name##mode)(CUPORT_ONE __a) {                                  \
    return cuport::__saturate<T>(toWhole(float(__a)));                                             \
  }                                                                                                \
  CUPORT_BOTH CUPORT_ONE CUPORT_NAMED(__##name##2, mode)(T x) {                                    \
    return CUPORT_FROM_BITS(CUPORT_BITS::__narrow##mode(                                           \
        CUPORT_BITS::__oddFloat(CUPORT_BITS::_Format::_Holder<T>(x))));                            \
  }
#define CUPORT_MODE(mode, toWhole)                                                                 \
  CUPORT_BOTH CUPORT_ONE CUPORT_NAMED(__float2, mode)(float x) {                                   \
    return CUPORT_FROM_BITS(CUPORT_BITS::__narrow##mode(x));                                       \
  }                                                                                                \
  CUPORT_INTEGER(short, short, mode, toWhole)                                                      \
  CUPORT_INTEGER(ushort, unsigned short, mode, toWhole)                                            \
  CUPORT_INTEGER(int, int, mode, toWhole)                                                          \
  CUPORT_INTEGER(uint, unsigned, mode, toWhole)                                                    \
  CUPORT_INTEGER(ll, long long, mode, toWhole)                                                     \
  CUPORT_INTEGER(ull, unsigned long long, mode, toWhole)
CUPORT_MODE(_rn, rintf)
CUPORT_MODE(_rz, truncf)
CUPORT_MODE(_ru, ceilf)
CUPORT_MODE(_rd, floorf)
#undef CUPORT_INTEGER
#undef CUPORT_MODE

CUPORT_BOTH signed char CUPORT_NAMED(__, 2char_rz)(CUPORT_ONE __a) {
  return cuport::__saturate<signed char>(truncf(float(__a)));
}
CUPORT_BOTH unsigned char CUPORT_NAMED(__, 2uchar_rz)(CUPORT_ONE __a) {
  return cuport::__saturate<unsigned char>(truncf(float(__a)));
}

CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(make_, 2)(CUPORT_ONE x, CUPORT_ONE y) { return {x, y}; }
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__halves2, 2)(CUPORT_ONE x, CUPORT_ONE y) { return {x, y}; }
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__float2, 2_rn)(float x) {
  return {CUPORT_ONE(x), CUPORT_ONE(x)};
}
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__floats2, 2_rn)(float x, float y) {
  return {CUPORT_ONE(x), CUPORT_ONE(y)};
}
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__float22, 2_rn)(float2 __a) {
  return {CUPORT_ONE(__a.x), CUPORT_ONE(__a.y)};
}
CUPORT_BOTH float2 CUPORT_NAMED(__, 22float2)(CUPORT_TWO __a) {
  return {float(__a.x), float(__a.y)};
}
CUPORT_BOTH float __low2float(CUPORT_TWO __a) { return float(__a.x); }
CUPORT_BOTH float __high2float(CUPORT_TWO __a) { return float(__a.y); }
CUPORT_BOTH CUPORT_ONE CUPORT_NAMED(__low2, )(CUPORT_TWO __a) { return __a.x; }
CUPORT_BOTH CUPORT_ONE CUPORT_NAMED(__high2, )(CUPORT_TWO __a) { return __a.y; }
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__low2, 2)(CUPORT_TWO __a) { return {__a.x, __a.x}; }
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__high2, 2)(CUPORT_TWO __a) { return {__a.y, __a.y}; }
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__lows2, 2)(CUPORT_TWO __a, CUPORT_TWO __b) {
  return {__a.x, __b.x};
}
CUPORT_BOTH CUPORT_TWO CUPORT_NAMED(__highs2, 2)(CUPORT_TWO __a, CUPORT_TWO __b) {
  return {__a.y, __b.y};
}
CUPORT_BOTH CUPORT_TWO __lowhigh2highlow(CUPORT_TWO __a) { return {__a.y, __a.x}; }
