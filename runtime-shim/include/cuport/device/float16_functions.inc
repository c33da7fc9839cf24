// The arithmetic, comparisons and maths of the 16-bit format that float16_types.inc has defined.
// Operators are macro arguments here, and a negated comparison must keep its meaning for NaN.
// NOLINTBEGIN(bugprone-macro-parentheses, readability-simplify-boolean-expr)

#define CUPORT_EACH1(name, each)                                                                   \
  CUPORT_BOTH CUPORT_TWO name(CUPORT_TWO __a) { return {each(__a.x), each(__a.y)}; }
#define CUPORT_EACH2(name, each)                                                                   \
  CUPORT_BOTH CUPORT_TWO name(CUPORT_TWO __a, CUPORT_TWO __b) {                                    \
    return {each(__a.x, __b.x), each(__a.y, __b.y)};                                               \
  }

namespace cuport {
namespace CUPORT_NAMED(__, _bits) {
CUPORT_BOTH CUPORT_ONE __toUnit(CUPORT_ONE __a) {
  return CUPORT_ONE(float(__a) > 0 ? fminf(float(__a), 1) : 0.0f);
}
CUPORT_BOTH CUPORT_ONE __relu(CUPORT_ONE __a) {
  return CUPORT_ONE(float(__a) <= 0 ? 0.0f : float(__a));
}
CUPORT_BOTH CUPORT_ONE __truth(bool __holds) { return CUPORT_ONE(float(__holds)); }
CUPORT_EACH1(__toUnit, __toUnit)
CUPORT_EACH1(__relu, __relu)
} // namespace CUPORT_NAMED(__,_bits)
} // namespace cuport

#define CUPORT_ARITHMETIC(name, ofBits, suffix)                                                    \
  CUPORT_BOTH CUPORT_ONE name##suffix(CUPORT_ONE __a, CUPORT_ONE __b) {                            \
    return CUPORT_RAW{CUPORT_BITS::ofBits##suffix(__a.__x, __b.__x)};                              \
  }                                                                                                \
  CUPORT_BOTH CUPORT_TWO name##2##suffix(CUPORT_TWO __a, CUPORT_TWO __b) {                         \
    using namespace CUPORT_BITS;                                                                   \
    return __unpack(ofBits##suffix##2(__pack(__a), __pack(__b)));                                  \
  }
#define CUPORT_OPERATION(name)                                                                     \
  CUPORT_ARITHMETIC(__h##name, __##name, )                                                         \
  CUPORT_ARITHMETIC(__h##name, __##name, _rn)                                                      \
  CUPORT_BOTH CUPORT_ONE __h##name##_sat(CUPORT_ONE __a, CUPORT_ONE __b) {                         \
    return CUPORT_BITS::__toUnit(__h##name(__a, __b));                                             \
  }                                                                                                \
  CUPORT_EACH2(__h##name##2_sat, __h##name##_sat)
CUPORT_OPERATION(add)
CUPORT_OPERATION(sub)
CUPORT_OPERATION(mul)

CUPORT_BOTH CUPORT_ONE __hdiv(CUPORT_ONE __a, CUPORT_ONE __b) {
  return CUPORT_RAW{CUPORT_BITS::__quotient(__a.__x, __b.__x)};
}
CUPORT_BOTH CUPORT_ONE __hneg(CUPORT_ONE __a) { return CUPORT_FROM_BITS(__a.__x ^ 0x8000); }
CUPORT_BOTH CUPORT_ONE __habs(CUPORT_ONE __a) { return CUPORT_FROM_BITS(__a.__x & 0x7fff); }
CUPORT_BOTH bool __hisnan(CUPORT_ONE __a) {
  return (__a.__x & 0x7fff) > CUPORT_BITS::_Format::__infinity;
}
CUPORT_BOTH int __hisinf(CUPORT_ONE __a) {
  return (__a.__x & 0x7fff) != CUPORT_BITS::_Format::__infinity ? 0 : __a.__x >> 15 ? -1 : 1;
}
CUPORT_EACH2(__h2div, __hdiv)
CUPORT_BOTH CUPORT_TWO __hneg2(CUPORT_TWO __a) {
  return CUPORT_BITS::__unpack(CUPORT_BITS::__pack(__a) ^ 0x80008000);
}
CUPORT_BOTH CUPORT_TWO __habs2(CUPORT_TWO __a) {
  return CUPORT_BITS::__unpack(CUPORT_BITS::__pack(__a) & 0x7fff7fff);
}
CUPORT_BOTH CUPORT_TWO __hisnan2(CUPORT_TWO __a) {
  return {CUPORT_BITS::__truth(__hisnan(__a.x)), CUPORT_BITS::__truth(__hisnan(__a.y))};
}

#define CUPORT_EXTREME(name)                                                                       \
  CUPORT_ARITHMETIC(__h##name, __f##name, )                                                        \
  CUPORT_BOTH CUPORT_ONE __h##name##_nan(CUPORT_ONE __a, CUPORT_ONE __b) {                         \
    return __hisnan(__a) || __hisnan(__b) ? CUPORT_FROM_BITS(0x7fff) : __h##name(__a, __b);        \
  }                                                                                                \
  CUPORT_EACH2(__h##name##2_nan, __h##name##_nan)
CUPORT_EXTREME(min)
CUPORT_EXTREME(max)

#define CUPORT_COMPARISON(name, test)                                                              \
  CUPORT_BOTH bool __h##name(CUPORT_ONE __left, CUPORT_ONE __right) {                              \
    float __a = float(__left), __b = float(__right);                                               \
    return test;                                                                                   \
  }                                                                                                \
  CUPORT_BOTH bool __hb##name##2(CUPORT_TWO __a, CUPORT_TWO __b) {                                 \
    return __h##name(__a.x, __b.x) && __h##name(__a.y, __b.y);                                     \
  }                                                                                                \
  CUPORT_BOTH CUPORT_TWO __h##name##2(CUPORT_TWO __a, CUPORT_TWO __b) {                            \
    return {CUPORT_BITS::__truth(__h##name(__a.x, __b.x)),                                         \
            CUPORT_BITS::__truth(__h##name(__a.y, __b.y))};                                        \
  }                                                                                                \
  CUPORT_BOTH unsigned __h##name##2_mask(CUPORT_TWO __a, CUPORT_TWO __b) {                         \
    return __h##name(__a.x, __b.x) * 0xffffu | __h##name(__a.y, __b.y) * 0xffff0000u;              \
  }
CUPORT_COMPARISON(eq, __a == __b)
CUPORT_COMPARISON(ne, __a<__b || __a> __b)
CUPORT_COMPARISON(lt, __a < __b)
CUPORT_COMPARISON(le, __a <= __b)
CUPORT_COMPARISON(gt, __a > __b)
CUPORT_COMPARISON(ge, __a >= __b)
// These hold for NaN too.
CUPORT_COMPARISON(equ, !(__a < __b || __a > __b))
CUPORT_COMPARISON(neu, __a != __b)
CUPORT_COMPARISON(ltu, !(__a >= __b))
CUPORT_COMPARISON(leu, !(__a > __b))
CUPORT_COMPARISON(gtu, !(__a <= __b))
CUPORT_COMPARISON(geu, !(__a < __b))

#define CUPORT_MATHS(name, ofFloat)                                                                \
  CUPORT_BOTH CUPORT_ONE h##name(CUPORT_ONE __a) { return CUPORT_ONE(ofFloat(float(__a))); }       \
  CUPORT_EACH1(h2##name, h##name)
CUPORT_MATHS(ceil, ceilf)
CUPORT_MATHS(cos, cosf)
CUPORT_MATHS(floor, floorf)
CUPORT_MATHS(rint, rintf)
CUPORT_MATHS(sin, sinf)
CUPORT_MATHS(tanh, tanhf)
CUPORT_MATHS(trunc, truncf)

#define CUPORT_INSTRUCTION(name)                                                                   \
  CUPORT_BOTH CUPORT_ONE h##name(CUPORT_ONE __a) {                                                 \
    return CUPORT_RAW{CUPORT_BITS::__of_##name(__a.__x)};                                          \
  }                                                                                                \
  CUPORT_EACH1(h2##name, h##name)
CUPORT_INSTRUCTION(exp)
CUPORT_INSTRUCTION(exp10)
CUPORT_INSTRUCTION(exp2)
CUPORT_INSTRUCTION(log)
CUPORT_INSTRUCTION(log10)
CUPORT_INSTRUCTION(log2)
CUPORT_INSTRUCTION(rcp)
CUPORT_INSTRUCTION(rsqrt)
CUPORT_INSTRUCTION(sqrt)
CUPORT_INSTRUCTION(tanh_approx)

#define CUPORT_OPERATOR(T, op, function)                                                           \
  CUPORT_BOTH T operator op(T __a, T __b) { return function(__a, __b); }                           \
  CUPORT_BOTH T &operator op## = (T & __a, T __b) { return __a = function(__a, __b); }
#define CUPORT_STEP(T, op, function, one)                                                          \
  CUPORT_BOTH T &operator op(T &__a) { return __a = function(__a, one); }                          \
  CUPORT_BOTH T operator op(T &__a, int) {                                                         \
    T __old = __a;                                                                                 \
    op __a;                                                                                        \
    return __old;                                                                                  \
  }
#define CUPORT_OPERATORS(T, n, divide, test, one)                                                  \
  CUPORT_OPERATOR(T, +, __hadd##n)                                                                 \
  CUPORT_OPERATOR(T, -, __hsub##n)                                                                 \
  CUPORT_OPERATOR(T, *, __hmul##n)                                                                 \
  CUPORT_OPERATOR(T, /, divide)                                                                    \
  CUPORT_STEP(T, ++, __hadd##n, one)                                                               \
  CUPORT_STEP(T, --, __hsub##n, one)                                                               \
  CUPORT_BOTH T operator+(T __a) { return __a; }                                                   \
  CUPORT_BOTH T operator-(T __a) { return __hneg##n(__a); }                                        \
  CUPORT_BOTH bool operator==(T __a, T __b) { return test##eq##n(__a, __b); }                      \
  CUPORT_BOTH bool operator!=(T __a, T __b) { return test##neu##n(__a, __b); }                     \
  CUPORT_BOTH bool operator<(T __a, T __b) { return test##lt##n(__a, __b); }                       \
  CUPORT_BOTH bool operator<=(T __a, T __b) { return test##le##n(__a, __b); }                      \
  CUPORT_BOTH bool operator>(T __a, T __b) { return test##gt##n(__a, __b); }                       \
  CUPORT_BOTH bool operator>=(T __a, T __b) { return test##ge##n(__a, __b); }
#ifndef CUPORT_NO_OPERATORS
CUPORT_OPERATORS(CUPORT_ONE, , __hdiv, __h, CUPORT_ONE(1.0f))
#endif
#ifndef CUPORT_NO_PAIR_OPERATORS
CUPORT_OPERATORS(CUPORT_TWO, 2, __h2div, __hb, CUPORT_TWO(CUPORT_ONE(1.0f), CUPORT_ONE(1.0f)))
#endif

// What only the device has.
#ifdef __CUDA__
#define CUPORT_DEVICE_ONLY(declaration, ...)                                                       \
  inline __device__ declaration { __VA_ARGS__; }
#else
#define CUPORT_DEVICE_ONLY(declaration, ...) __attribute__((__weak__)) declaration;
#endif

CUPORT_DEVICE_ONLY(CUPORT_ONE __hfma(CUPORT_ONE __a, CUPORT_ONE __b, CUPORT_ONE __c),
                   return CUPORT_RAW{CUPORT_BITS::__fused(__a.__x, __b.__x, __c.__x)})
CUPORT_DEVICE_ONLY(CUPORT_TWO __hfma2(CUPORT_TWO __a, CUPORT_TWO __b, CUPORT_TWO __c),
                   using namespace CUPORT_BITS;
                   return __unpack(__fused2(__pack(__a), __pack(__b), __pack(__c))))
CUPORT_DEVICE_ONLY(CUPORT_TWO __hcmadd(CUPORT_TWO __a, CUPORT_TWO __b, CUPORT_TWO __c),
                   return {__hfma(__hneg(__a.y), __b.y, __hfma(__a.x, __b.x, __c.x)),
                           __hfma(__a.y, __b.x, __hfma(__a.x, __b.y, __c.y))})
CUPORT_DEVICE_ONLY(CUPORT_ONE atomicAdd(CUPORT_ONE *__at, CUPORT_ONE __value),
                   return CUPORT_RAW{CUPORT_BITS::__addAtomically(&__at->__x, __value.__x)})
CUPORT_DEVICE_ONLY(CUPORT_TWO atomicAdd(CUPORT_TWO *__at, CUPORT_TWO __value),
                   using namespace CUPORT_BITS;
                   return __unpack(__addAtomically((unsigned *)__at, __pack(__value))))

// These go through the value's bits: `wrap` makes a T of them, and `unwrap` takes them out.
#define CUPORT_SHUFFLE(name, Lane, T, wrap, unwrap)                                                \
  CUPORT_DEVICE_ONLY(T name##_sync(unsigned __mask, T __a, Lane __lane, int __width = 32),         \
                     return wrap(name##_sync(__mask, unwrap(__a), __lane, __width)))               \
  CUPORT_DEVICE_ONLY(T name(T __a, Lane __lane, int __width = 32),                                 \
                     return wrap(name(unwrap(__a), __lane, __width)))
#define CUPORT_LOAD(name, T, Word, wrap)                                                           \
  CUPORT_DEVICE_ONLY(T name(const T *__at), return wrap(name((const Word *)__at)))
#define CUPORT_STORE(name, T, Word, unwrap)                                                        \
  CUPORT_DEVICE_ONLY(void name(T *__at, T __a), name((Word *)__at, unwrap(__a)))
#define CUPORT_BY_BITS(T, n, Word, wrap, unwrap)                                                   \
  CUPORT_DEVICE_ONLY(T __hfma##n##_sat(T __a, T __b, T __c),                                       \
                     return CUPORT_BITS::__toUnit(__hfma##n(__a, __b, __c)))                       \
  CUPORT_DEVICE_ONLY(T __hfma##n##_relu(T __a, T __b, T __c),                                      \
                     return CUPORT_BITS::__relu(__hfma##n(__a, __b, __c)))                         \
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
CUPORT_BY_BITS(CUPORT_TWO, 2, unsigned, CUPORT_BITS::__unpack, CUPORT_BITS::__pack)

#undef CUPORT_ARITHMETIC
#undef CUPORT_BITS
#undef CUPORT_BOTH
#undef CUPORT_BY_BITS
#undef CUPORT_COMPARISON
#undef CUPORT_CONVERSION
#undef CUPORT_DEVICE_ONLY
#undef CUPORT_EACH1
#undef CUPORT_EACH2
#undef CUPORT_EXTREME
#undef CUPORT_FORMAT
#undef CUPORT_FRACTION
#undef CUPORT_FROM_BITS
#undef CUPORT_INSTRUCTION
#undef CUPORT_LOAD
#undef CUPORT_MATHS
#undef CUPORT_NAMED
#undef CUPORT_NO_OPERATORS
#undef CUPORT_NO_PAIR_OPERATORS
#undef CUPORT_ONE
#undef CUPORT_OPERATION
#undef CUPORT_OPERATOR
#undef CUPORT_OPERATORS
#undef CUPORT_OTHER
#undef CUPORT_RAW
#undef CUPORT_RAW_TWO
#undef CUPORT_SHUFFLE
#undef CUPORT_STEP
#undef CUPORT_STORE
#undef CUPORT_TWO
// NOLINTEND(bugprone-macro-parentheses, readability-simplify-boolean-expr)
