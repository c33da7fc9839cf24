// The loads, stores and products of each kind of fragment: one instruction each.

// The registers of a fragment, in the text of an instruction and among its operands. `kind` is
// _WORD or _DOUBLE.
#define CUPORT_REGISTERS_1(FIRST, NEXT, part, kind) FIRST(part, 0, kind)
#define CUPORT_REGISTERS_2(FIRST, NEXT, part, kind) FIRST(part, 0, kind) NEXT(part, 1, kind)
#define CUPORT_REGISTERS_4(FIRST, NEXT, part, kind)                                                \
  CUPORT_REGISTERS_2(FIRST, NEXT, part, kind) NEXT(part, 2, kind) NEXT(part, 3, kind)
#define CUPORT_REGISTERS_8(FIRST, NEXT, part, kind)                                                \
  CUPORT_REGISTERS_4(FIRST, NEXT, part, kind)                                                      \
  NEXT(part, 4, kind) NEXT(part, 5, kind) NEXT(part, 6, kind) NEXT(part, 7, kind)
#define CUPORT_NAME(part, i, kind) "%[" #part #i "]"
#define CUPORT_NEXT_NAME(part, i, kind) ", " CUPORT_NAME(part, i, kind)
#define CUPORT_READ(part, i, kind) [part##i] CUPORT##kind("", const, part, i)
#define CUPORT_NEXT_READ(part, i, kind) , CUPORT_READ(part, i, kind)
#define CUPORT_WRITE(part, i, kind) [part##i] CUPORT##kind("=", , part, i)
#define CUPORT_NEXT_WRITE(part, i, kind) , CUPORT_WRITE(part, i, kind)
#define CUPORT_WORD(use, constness, part, i) use "r"(((constness unsigned *)part.x)[i])
#define CUPORT_DOUBLE(use, constness, part, i) use "d"(part.x[i])
#define CUPORT_NAMES(n, part) "{" CUPORT_REGISTERS_##n(CUPORT_NAME, CUPORT_NEXT_NAME, part, ) "}"
#define CUPORT_READS(n, part, kind) CUPORT_REGISTERS_##n(CUPORT_READ, CUPORT_NEXT_READ, part, kind)
#define CUPORT_WRITES(n, part, kind)                                                               \
  CUPORT_REGISTERS_##n(CUPORT_WRITE, CUPORT_NEXT_WRITE, part, kind)

#define CUPORT_SHAPE(m, n, k) ".m" #m "n" #n "k" #k

#define CUPORT_LOAD(opcode, n, kind)                                                               \
  asm volatile("wmma.load" opcode " " CUPORT_NAMES(n, __part) ", [%[__at]], %[__stride];"          \
               : CUPORT_WRITES(n, __part, kind)                                                    \
               : [__at] "l"(__at), [__stride] "r"(__stride)                                        \
               : "memory")
#define CUPORT_STORE(opcode, n, kind)                                                              \
  asm volatile("wmma.store" opcode " [%[__at]], " CUPORT_NAMES(n, __part) ", %[__stride];"         \
               :                                                                                   \
               : [__at] "l"(__at), CUPORT_READS(n, __part, kind), [__stride] "r"(__stride)         \
               : "memory")
#define CUPORT_MULTIPLY(opcode, inD, inA, inB, inC, kind)                                          \
  asm volatile("wmma.mma" opcode " " CUPORT_NAMES(inD, __d) ", " CUPORT_NAMES(                     \
                   inA, __a) ", " CUPORT_NAMES(inB, __b) ", " CUPORT_NAMES(inC, __c) ";"           \
               : CUPORT_WRITES(inD, __d, kind)                                                     \
               : CUPORT_READS(inA, __a, kind), CUPORT_READS(inB, __b, kind),                       \
                 CUPORT_READS(inC, __c, kind))

// In these, `in...` is a number of registers, and `Memory` the type that a matrix has in memory.
#define CUPORT_ACCUMULATOR(m, n, k, T, type, inC, kind)                                            \
  inline __device__ void load_matrix_sync(fragment<accumulator, m, n, k, T> &__part,               \
                                          const T *__at, unsigned __stride, layout_t __layout) {   \
    if (__layout == mem_row_major)                                                                 \
      CUPORT_LOAD(".c.sync.aligned.row" CUPORT_SHAPE(m, n, k) type, inC, kind);                    \
    else                                                                                           \
      CUPORT_LOAD(".c.sync.aligned.col" CUPORT_SHAPE(m, n, k) type, inC, kind);                    \
  }                                                                                                \
  inline __device__ void store_matrix_sync(T *__at,                                                \
                                           const fragment<accumulator, m, n, k, T> &__part,        \
                                           unsigned __stride, layout_t __layout) {                 \
    if (__layout == mem_row_major)                                                                 \
      CUPORT_STORE(".d.sync.aligned.row" CUPORT_SHAPE(m, n, k) type, inC, kind);                   \
    else                                                                                           \
      CUPORT_STORE(".d.sync.aligned.col" CUPORT_SHAPE(m, n, k) type, inC, kind);                   \
  }

#define CUPORT_FACTOR(Use, Layout, opcode, m, n, k, T, Memory, type, inIt, kind)                   \
  inline __device__ void load_matrix_sync(fragment<Use, m, n, k, T, Layout> &__part,               \
                                          const Memory *__at, unsigned __stride) {                 \
    CUPORT_LOAD(opcode CUPORT_SHAPE(m, n, k) type, inIt, kind);                                    \
  }
#define CUPORT_PLAIN_FACTORS(m, n, k, T, Memory, type, inA, inB, kind)                             \
  CUPORT_FACTOR(matrix_a, row_major, ".a.sync.aligned.row", m, n, k, T, Memory, type, inA, kind)   \
  CUPORT_FACTOR(matrix_b, col_major, ".b.sync.aligned.col", m, n, k, T, Memory, type, inB, kind)
#define CUPORT_FACTORS(m, n, k, T, Memory, type, inA, inB, kind)                                   \
  CUPORT_PLAIN_FACTORS(m, n, k, T, Memory, type, inA, inB, kind)                                   \
  CUPORT_FACTOR(matrix_a, col_major, ".a.sync.aligned.col", m, n, k, T, Memory, type, inA, kind)   \
  CUPORT_FACTOR(matrix_b, row_major, ".b.sync.aligned.row", m, n, k, T, Memory, type, inB, kind)

#define CUPORT_PARAMETERS_OF(LayoutA, LayoutB, m, n, k, D, T, C)                                   \
  fragment<accumulator, m, n, k, D> &__d, const fragment<matrix_a, m, n, k, T, LayoutA> &__a,      \
      const fragment<matrix_b, m, n, k, T, LayoutB> &__b,                                          \
      const fragment<accumulator, m, n, k, C> &__c

namespace details {
/// What `satf` makes of a sum: the largest number of an infinity, and zero of a NaN.
inline __device__ float __finite(float x) {
  return x != x ? 0 : fminf(fmaxf(x, -__FLT_MAX__), __FLT_MAX__);
}
inline __device__ double __finite(double x) {
  return x != x ? 0 : fmin(fmax(x, -__DBL_MAX__), __DBL_MAX__);
}
inline __device__ __half __finite(__half x) {
  return __float2half(fminf(fmaxf(__finite(__half2float(x)), -65504), 65504));
}
} // namespace details

// Two overloads, so that a port holds the code for `satf` only if the program passes it.
#define CUPORT_REAL_PRODUCT(LayoutA, LayoutB, layouts, m, n, k, D, T, C, types, ...)               \
  inline __device__ void mma_sync(CUPORT_PARAMETERS_OF(LayoutA, LayoutB, m, n, k, D, T, C)) {      \
    CUPORT_MULTIPLY(".sync.aligned" layouts CUPORT_SHAPE(m, n, k) types, __VA_ARGS__);             \
  }                                                                                                \
  inline __device__ void mma_sync(CUPORT_PARAMETERS_OF(LayoutA, LayoutB, m, n, k, D, T, C),        \
                                  bool __saturates) {                                              \
    mma_sync(__d, __a, __b, __c);                                                                  \
    for (int __i = 0; __saturates && __i < __d.num_elements; __i++)                                \
      __d.x[__i] = details::__finite(__d.x[__i]);                                                  \
  }
#define CUPORT_WHOLE_PRODUCT(LayoutA, LayoutB, layouts, m, n, k, T, types, inD, inA, inB)          \
  inline __device__ void mma_sync(CUPORT_PARAMETERS_OF(LayoutA, LayoutB, m, n, k, int, T, int)) {  \
    CUPORT_MULTIPLY(".sync.aligned" layouts CUPORT_SHAPE(m, n, k) types, inD, inA, inB, inD,       \
                    _WORD);                                                                        \
  }                                                                                                \
  inline __device__ void mma_sync(CUPORT_PARAMETERS_OF(LayoutA, LayoutB, m, n, k, int, T, int),    \
                                  bool __saturates) {                                              \
    if (!__saturates)                                                                              \
      return mma_sync(__d, __a, __b, __c);                                                         \
    CUPORT_MULTIPLY(".sync.aligned" layouts CUPORT_SHAPE(m, n, k) types ".satfinite", inD, inA,    \
                    inB, inD, _WORD);                                                              \
  }
#define CUPORT_EACH_LAYOUT(PRODUCT, ...)                                                           \
  PRODUCT(row_major, row_major, ".row.row", __VA_ARGS__)                                           \
  PRODUCT(row_major, col_major, ".row.col", __VA_ARGS__)                                           \
  PRODUCT(col_major, row_major, ".col.row", __VA_ARGS__)                                           \
  PRODUCT(col_major, col_major, ".col.col", __VA_ARGS__)
#define CUPORT_REAL(...) CUPORT_EACH_LAYOUT(CUPORT_REAL_PRODUCT, __VA_ARGS__)

// `bytesA` and `bytesB` are the registers for 8-bit factors, and `inA` and `inB` for bfloat16.
#define CUPORT_DEPTH_16(m, n, inA, inB, bytesA, bytesB)                                            \
  CUPORT_ACCUMULATOR(m, n, 16, __half, ".f16", 4, _WORD)                                           \
  CUPORT_ACCUMULATOR(m, n, 16, float, ".f32", 8, _WORD)                                            \
  CUPORT_ACCUMULATOR(m, n, 16, int, ".s32", 8, _WORD)                                              \
  CUPORT_FACTORS(m, n, 16, __half, __half, ".f16", 8, 8, _WORD)                                    \
  CUPORT_FACTORS(m, n, 16, __nv_bfloat16, __nv_bfloat16, ".bf16", inA, inB, _WORD)                 \
  CUPORT_FACTORS(m, n, 16, signed char, signed char, ".s8", bytesA, bytesB, _WORD)                 \
  CUPORT_FACTORS(m, n, 16, unsigned char, unsigned char, ".u8", bytesA, bytesB, _WORD)             \
  CUPORT_REAL(m, n, 16, __half, __half, __half, ".f16.f16", 4, 8, 8, 4, _WORD)                     \
  CUPORT_REAL(m, n, 16, __half, __half, float, ".f16.f32", 4, 8, 8, 8, _WORD)                      \
  CUPORT_REAL(m, n, 16, float, __half, __half, ".f32.f16", 8, 8, 8, 4, _WORD)                      \
  CUPORT_REAL(m, n, 16, float, __half, float, ".f32.f32", 8, 8, 8, 8, _WORD)                       \
  CUPORT_REAL(m, n, 16, float, __nv_bfloat16, float, ".f32.bf16.bf16.f32", 8, inA, inB, 8, _WORD)  \
  CUPORT_EACH_LAYOUT(CUPORT_WHOLE_PRODUCT, m, n, 16, signed char, ".s32.s8.s8.s32", 8, bytesA,     \
                     bytesB)                                                                       \
  CUPORT_EACH_LAYOUT(CUPORT_WHOLE_PRODUCT, m, n, 16, unsigned char, ".s32.u8.u8.s32", 8, bytesA,   \
                     bytesB)

CUPORT_DEPTH_16(16, 16, 4, 4, 2, 2)
CUPORT_DEPTH_16(32, 8, 8, 2, 4, 1)
CUPORT_DEPTH_16(8, 32, 2, 8, 1, 4)

CUPORT_ACCUMULATOR(16, 16, 8, float, ".f32", 8, _WORD)
CUPORT_FACTORS(16, 16, 8, precision::tf32, float, ".tf32", 4, 4, _WORD)
CUPORT_REAL(16, 16, 8, float, precision::tf32, float, ".f32.tf32.tf32.f32", 8, 4, 4, 8, _WORD)

CUPORT_ACCUMULATOR(8, 8, 4, double, ".f64", 2, _DOUBLE)
CUPORT_FACTORS(8, 8, 4, double, double, ".f64", 1, 1, _DOUBLE)
CUPORT_REAL(8, 8, 4, double, double, double, ".f64.f64.f64.f64", 2, 1, 1, 2, _DOUBLE)

CUPORT_ACCUMULATOR(8, 8, 32, int, ".s32", 2, _WORD)
CUPORT_PLAIN_FACTORS(8, 8, 32, experimental::precision::s4, void, ".s4", 1, 1, _WORD)
CUPORT_PLAIN_FACTORS(8, 8, 32, experimental::precision::u4, void, ".u4", 1, 1, _WORD)
CUPORT_WHOLE_PRODUCT(row_major, col_major, ".row.col", 8, 8, 32, experimental::precision::s4,
                     ".s32.s4.s4.s32", 2, 1, 1)
CUPORT_WHOLE_PRODUCT(row_major, col_major, ".row.col", 8, 8, 32, experimental::precision::u4,
                     ".s32.u4.u4.s32", 2, 1, 1)

CUPORT_ACCUMULATOR(8, 8, 128, int, ".s32", 2, _WORD)
CUPORT_PLAIN_FACTORS(8, 8, 128, experimental::precision::b1, void, ".b1", 1, 1, _WORD)

inline __device__ void bmma_sync(
    CUPORT_PARAMETERS_OF(row_major, col_major, 8, 8, 128, int, experimental::precision::b1, int),
    experimental::bmmaBitOp __operation = experimental::bmmaBitOpXOR,
    experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
#define CUPORT_BITWISE(operation)                                                                  \
  CUPORT_MULTIPLY(operation ".popc.sync.aligned.row.col.m8n8k128.s32.b1.b1.s32", 2, 1, 1, 2, _WORD)
  if (__operation == experimental::bmmaBitOpAND)
    CUPORT_BITWISE(".and");
  else
    CUPORT_BITWISE(".xor");
}

#undef CUPORT_ACCUMULATOR
#undef CUPORT_BITWISE
#undef CUPORT_DEPTH_16
#undef CUPORT_DOUBLE
#undef CUPORT_EACH_LAYOUT
#undef CUPORT_FACTOR
#undef CUPORT_FACTORS
#undef CUPORT_LOAD
#undef CUPORT_MULTIPLY
#undef CUPORT_NAME
#undef CUPORT_NAMES
#undef CUPORT_NEXT_NAME
#undef CUPORT_NEXT_READ
#undef CUPORT_NEXT_WRITE
#undef CUPORT_PARAMETERS_OF
#undef CUPORT_PLAIN_FACTORS
#undef CUPORT_READ
#undef CUPORT_READS
#undef CUPORT_REAL
#undef CUPORT_REAL_PRODUCT
#undef CUPORT_REGISTERS_1
#undef CUPORT_REGISTERS_2
#undef CUPORT_REGISTERS_4
#undef CUPORT_REGISTERS_8
#undef CUPORT_SHAPE
#undef CUPORT_STORE
#undef CUPORT_WHOLE_PRODUCT
#undef CUPORT_WORD
#undef CUPORT_WRITE
#undef CUPORT_WRITES
