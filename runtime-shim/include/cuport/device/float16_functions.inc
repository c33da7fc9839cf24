// The arithmetic, comparisons and maths of the 16-bit format that float16_types.inc has defined.

#define CUPORT_EACH1(name, each)                                                                   \
  CUPORT_BOTH CUPORT_TWO name(CUPORT_TWO a) { return {each(a.x), each(a.y)}; }
#define CUPORT_EACH2(name, each)                                                                   \
  CUPORT_BOTH CUPORT_TWO name(CUPORT_TWO a, CUPORT_TWO b) {                                        \
    return {each(a.x, b.x), each(a.y, b.y)};                                                       \
  }

namespace cuport {
namespace CUPORT_NAMED(, _bits) {
CUPORT_BOTH CUPORT_ONE toUnit(CUPORT_ONE a) { return float(a) > 0 ? fminf(a, 1) : 0.0f; }
CUPORT_BOTH CUPORT_ONE relu(CUPORT_ONE a) { return float(a) <= 0 ? 0.0f : float(a); }
CUPORT_EACH1(toUnit, toUnit)
CUPORT_EACH1(relu, relu)
} // namespace CUPORT_NAMED(,_bits)
} // namespace cuport

#define CUPORT_ARITHMETIC(name, suffix)                                                            \
  CUPORT_BOTH CUPORT_ONE __h##name##suffix(CUPORT_ONE a, CUPORT_ONE b) {                           \
    return CUPORT_RAW{CUPORT_BITS::name##suffix(a.bits, b.bits)};                                  \
  }                                                                                                \
  CUPORT_BOTH CUPORT_TWO __h##name##2##suffix(CUPORT_TWO a, CUPORT_TWO b) {                        \
    using namespace CUPORT_BITS;                                                                   \
    return unpack(name##suffix##2(pack(a), pack(b)));                                              \
  }
#define CUPORT_OPERATION(name)                                                                     \
  CUPORT_ARITHMETIC(name, )                                                                        \
  CUPORT_ARITHMETIC(name, _rn)                                                                     \
  CUPORT_BOTH CUPORT_ONE __h##name##_sat(CUPORT_ONE a, CUPORT_ONE b) {                             \
    return CUPORT_BITS::toUnit(__h##name(a, b));                                                   \
  }                                                                                                \
  CUPORT_EACH2(__h##name##2_sat, __h##name##_sat)
CUPORT_OPERATION(add)
CUPORT_OPERATION(sub)
CUPORT_OPERATION(mul)

CUPORT_BOTH CUPORT_ONE __hdiv(CUPORT_ONE a, CUPORT_ONE b) { return float(a) / float(b); }
CUPORT_BOTH CUPORT_ONE __hneg(CUPORT_ONE a) { return CUPORT_FROM_BITS(a.bits ^ 0x8000); }
CUPORT_BOTH CUPORT_ONE __habs(CUPORT_ONE a) { return CUPORT_FROM_BITS(a.bits & 0x7fff); }
CUPORT_BOTH bool __hisnan(CUPORT_ONE a) { return (a.bits & 0x7fff) > CUPORT_BITS::Format::infinity; }
CUPORT_BOTH int __hisinf(CUPORT_ONE a) {
  return (a.bits & 0x7fff) != CUPORT_BITS::Format::infinity ? 0 : a.bits >> 15 ? -1 : 1;
}
CUPORT_EACH2(__h2div, __hdiv)
CUPORT_EACH1(__hneg2, __hneg)
CUPORT_EACH1(__habs2, __habs)
CUPORT_BOTH CUPORT_TWO __hisnan2(CUPORT_TWO a) {
  return {float(__hisnan(a.x)), float(__hisnan(a.y))};
}

// Equal values differ at most in the sign of zero, and -0 counts as the lesser.
#define CUPORT_EXTREME(name, ofZeros)                                                              \
  CUPORT_BOTH CUPORT_ONE __h##name(CUPORT_ONE a, CUPORT_ONE b) {                                   \
    if (float(a) == float(b))                                                                      \
      return CUPORT_FROM_BITS(a.bits ofZeros b.bits);                                              \
    return f##name##f(a, b);                                                                       \
  }                                                                                                \
  CUPORT_BOTH CUPORT_ONE __h##name##_nan(CUPORT_ONE a, CUPORT_ONE b) {                             \
    return __hisnan(a) || __hisnan(b) ? CUPORT_FROM_BITS(0x7fff) : __h##name(a, b);                \
  }                                                                                                \
  CUPORT_EACH2(__h##name##2, __h##name)                                                            \
  CUPORT_EACH2(__h##name##2_nan, __h##name##_nan)
CUPORT_EXTREME(min, |)
CUPORT_EXTREME(max, &)

#define CUPORT_COMPARISON(name, test)                                                              \
  CUPORT_BOTH bool __h##name(CUPORT_ONE left, CUPORT_ONE right) {                                  \
    float a = left, b = right;                                                                     \
    return test;                                                                                   \
  }                                                                                                \
  CUPORT_BOTH bool __hb##name##2(CUPORT_TWO a, CUPORT_TWO b) {                                     \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                             \
  }                                                                                                \
  CUPORT_BOTH CUPORT_TWO __h##name##2(CUPORT_TWO a, CUPORT_TWO b) {                                \
    return {float(__h##name(a.x, b.x)), float(__h##name(a.y, b.y))};                               \
  }                                                                                                \
  CUPORT_BOTH unsigned __h##name##2_mask(CUPORT_TWO a, CUPORT_TWO b) {                             \
    return __h##name(a.x, b.x) * 0xffffu | __h##name(a.y, b.y) * 0xffff0000u;                      \
  }
CUPORT_COMPARISON(eq, a == b)
CUPORT_COMPARISON(ne, a < b || a > b)
CUPORT_COMPARISON(lt, a < b)
CUPORT_COMPARISON(le, a <= b)
CUPORT_COMPARISON(gt, a > b)
CUPORT_COMPARISON(ge, a >= b)
// These hold for NaN too.
CUPORT_COMPARISON(equ, !(a < b || a > b))
CUPORT_COMPARISON(neu, a != b)
CUPORT_COMPARISON(ltu, !(a >= b))
CUPORT_COMPARISON(leu, !(a > b))
CUPORT_COMPARISON(gtu, !(a <= b))
CUPORT_COMPARISON(geu, !(a < b))

#define CUPORT_MATHS(name, ofFloat)                                                                \
  CUPORT_BOTH CUPORT_ONE h##name(CUPORT_ONE a) { return ofFloat(float(a)); }                       \
  CUPORT_EACH1(h2##name, h##name)
CUPORT_MATHS(ceil, ceilf)
CUPORT_MATHS(cos, cosf)
CUPORT_MATHS(exp, expf)
CUPORT_MATHS(exp10, exp10f)
CUPORT_MATHS(exp2, exp2f)
CUPORT_MATHS(floor, floorf)
CUPORT_MATHS(log, logf)
CUPORT_MATHS(log10, log10f)
CUPORT_MATHS(log2, log2f)
CUPORT_MATHS(rcp, 1 /)
CUPORT_MATHS(rint, rintf)
CUPORT_MATHS(rsqrt, 1 / sqrtf)
CUPORT_MATHS(sin, sinf)
CUPORT_MATHS(sqrt, sqrtf)
CUPORT_MATHS(tanh, tanhf)
CUPORT_MATHS(tanh_approx, tanhf)
CUPORT_MATHS(trunc, truncf)

#define CUPORT_OPERATOR(T, op, function)                                                           \
  CUPORT_BOTH T operator op(T a, T b) { return function(a, b); }                                   \
  CUPORT_BOTH T &operator op##=(T & a, T b) { return a = function(a, b); }
#define CUPORT_STEP(T, op, function, one)                                                          \
  CUPORT_BOTH T &operator op(T & a) { return a = function(a, one); }                               \
  CUPORT_BOTH T operator op(T &a, int) {                                                           \
    T old = a;                                                                                     \
    op a;                                                                                          \
    return old;                                                                                    \
  }
#define CUPORT_OPERATORS(T, n, divide, test, one)                                                  \
  CUPORT_OPERATOR(T, +, __hadd##n)                                                                 \
  CUPORT_OPERATOR(T, -, __hsub##n)                                                                 \
  CUPORT_OPERATOR(T, *, __hmul##n)                                                                 \
  CUPORT_OPERATOR(T, /, divide)                                                                    \
  CUPORT_STEP(T, ++, __hadd##n, one)                                                               \
  CUPORT_STEP(T, --, __hsub##n, one)                                                               \
  CUPORT_BOTH T operator+(T a) { return a; }                                                       \
  CUPORT_BOTH T operator-(T a) { return __hneg##n(a); }                                            \
  CUPORT_BOTH bool operator==(T a, T b) { return test##eq##n(a, b); }                              \
  CUPORT_BOTH bool operator!=(T a, T b) { return test##neu##n(a, b); }                             \
  CUPORT_BOTH bool operator<(T a, T b) { return test##lt##n(a, b); }                               \
  CUPORT_BOTH bool operator<=(T a, T b) { return test##le##n(a, b); }                              \
  CUPORT_BOTH bool operator>(T a, T b) { return test##gt##n(a, b); }                               \
  CUPORT_BOTH bool operator>=(T a, T b) { return test##ge##n(a, b); }
#ifndef CUPORT_NO_OPERATORS
CUPORT_OPERATORS(CUPORT_ONE, , __hdiv, __h, CUPORT_ONE(1.0f))
#endif
#ifndef CUPORT_NO_PAIR_OPERATORS
CUPORT_OPERATORS(CUPORT_TWO, 2, __h2div, __hb, CUPORT_TWO(1.0f, 1.0f))
#endif

// What only the device has.
#ifdef __CUDA__
#define CUPORT_DEVICE_ONLY(declaration, ...)                                                       \
  inline __device__ declaration { __VA_ARGS__; }
#else
#define CUPORT_DEVICE_ONLY(declaration, ...) __attribute__((weak)) declaration;
#endif

CUPORT_DEVICE_ONLY(CUPORT_ONE __hfma(CUPORT_ONE a, CUPORT_ONE b, CUPORT_ONE c),
                   return CUPORT_RAW{CUPORT_BITS::fused(a.bits, b.bits, c.bits)})
CUPORT_DEVICE_ONLY(CUPORT_TWO __hfma2(CUPORT_TWO a, CUPORT_TWO b, CUPORT_TWO c),
                   using namespace CUPORT_BITS;
                   return unpack(fused2(pack(a), pack(b), pack(c))))
CUPORT_DEVICE_ONLY(CUPORT_TWO __hcmadd(CUPORT_TWO a, CUPORT_TWO b, CUPORT_TWO c),
                   return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),
                           __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))})
CUPORT_DEVICE_ONLY(CUPORT_ONE atomicAdd(CUPORT_ONE *at, CUPORT_ONE value),
                   return CUPORT_RAW{CUPORT_BITS::addAtomically(&at->bits, value.bits)})
CUPORT_DEVICE_ONLY(CUPORT_TWO atomicAdd(CUPORT_TWO *at, CUPORT_TWO value),
                   using namespace CUPORT_BITS;
                   return unpack(addAtomically((unsigned *)at, pack(value))))

// These go through the value's bits: `wrap` makes a T of them, and `unwrap` takes them out.
#define CUPORT_SHUFFLE(name, Lane, T, wrap, unwrap)                                                \
  CUPORT_DEVICE_ONLY(T name##_sync(unsigned mask, T a, Lane lane, int width = 32),                 \
                     return wrap(name##_sync(mask, unwrap(a), lane, width)))                       \
  CUPORT_DEVICE_ONLY(T name(T a, Lane lane, int width = 32),                                       \
                     return wrap(name(unwrap(a), lane, width)))
#define CUPORT_LOAD(name, T, Word, wrap)                                                           \
  CUPORT_DEVICE_ONLY(T name(const T *at), return wrap(name((const Word *)at)))
#define CUPORT_STORE(name, T, Word, unwrap)                                                        \
  CUPORT_DEVICE_ONLY(void name(T *at, T a), name((Word *)at, unwrap(a)))
#define CUPORT_BY_BITS(T, n, Word, wrap, unwrap)                                                   \
  CUPORT_DEVICE_ONLY(T __hfma##n##_sat(T a, T b, T c),                                             \
                     return CUPORT_BITS::toUnit(__hfma##n(a, b, c)))                               \
  CUPORT_DEVICE_ONLY(T __hfma##n##_relu(T a, T b, T c),                                            \
                     return CUPORT_BITS::relu(__hfma##n(a, b, c)))                                 \
  CUPORT_SHUFFLE(__shfl, int, T, wrap, unwrap)                                                     \
  CUPORT_SHUFFLE(__shfl_up, unsigned, T, wrap, unwrap)                                             \
  CUPORT_SHUFFLE(__shfl_down, unsigned, T, wrap, unwrap)                                           \
  CUPORT_SHUFFLE(__shfl_xor, int, T, wrap, unwrap)                                                 \
  CUPORT_LOAD(__ldg, T, Word, wrap)                                                                \
  CUPORT_LOAD(__ldca, T, Word, wrap)                                                               \
  CUPORT_LOAD(__ldcg, T, Word, wrap)                                                               \
  CUPORT_LOAD(__ldcs, T, Word, wrap)                                                               \
  CUPORT_LOAD(__ldcv, T, Word, wrap)                                                               \
  CUPORT_LOAD(__ldlu, T, Word, wrap)                                                               \
  CUPORT_STORE(__stcg, T, Word, unwrap)                                                            \
  CUPORT_STORE(__stcs, T, Word, unwrap)                                                            \
  CUPORT_STORE(__stwb, T, Word, unwrap)                                                            \
  CUPORT_STORE(__stwt, T, Word, unwrap)
CUPORT_BY_BITS(CUPORT_ONE, , unsigned short, CUPORT_FROM_BITS, CUPORT_NAMED(__, _as_ushort))
CUPORT_BY_BITS(CUPORT_TWO, 2, unsigned, CUPORT_BITS::unpack, CUPORT_BITS::pack)

#undef CUPORT_ARITHMETIC
#undef CUPORT_BITS
#undef CUPORT_BOTH
#undef CUPORT_BY_BITS
#undef CUPORT_COMPARISON
#undef CUPORT_DEVICE_ONLY
#undef CUPORT_EACH1
#undef CUPORT_EACH2
#undef CUPORT_EXTREME
#undef CUPORT_FORMAT
#undef CUPORT_FRACTION
#undef CUPORT_FROM_BITS
#undef CUPORT_LOAD
#undef CUPORT_MATHS
#undef CUPORT_NAMED
#undef CUPORT_NO_OPERATORS
#undef CUPORT_NO_PAIR_OPERATORS
#undef CUPORT_ONE
#undef CUPORT_OPERATION
#undef CUPORT_OPERATOR
#undef CUPORT_OPERATORS
#undef CUPORT_RAW
#undef CUPORT_RAW_TWO
#undef CUPORT_SHUFFLE
#undef CUPORT_STEP
#undef CUPORT_STORE
#undef CUPORT_TWO
