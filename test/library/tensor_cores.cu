// Each form of wmma and of PTX's matrix instructions, on whole numbers whose sums are exact. It
// prints a hash for each; those in Inputs/tensor_cores.expected are from CUDA on an H100.
// With a number as its argument, the program runs only every so many forms.
// RUN: %cuport-nvcc -arch=sm_90 %s -o %t
// RUN: awk 'NR %% 9 == 1' %S/Inputs/tensor_cores.expected > %t.expected
// RUN: %t 9 | diff %t.expected -
// RUN: %if gpu-compilers %{ %on-gfx1100 %t 9 | diff %t.expected - %}
// RUN: %cuport-nvcc -arch=sm_90 -DRESUMABLE %s -o %t && %t 9 | diff %t.expected -
#include <cstdio>
#include <cuda_fp8.h>
#include <mma.h>
using namespace nvcuda::wmma;
namespace narrow = experimental::precision;

constexpr int bytes = 1 << 14;
int every = 1, forms = 0;
unsigned char *memory;

template <class T> void fill(unsigned char *at, unsigned seed) {
  for (T *value = (T *)at; value < (T *)(at + bytes); value++) {
    seed = seed * 1664525 + 1013904223;
    // Integers take all their bits, which gives packed ones theirs too.
    *value =
        std::is_integral<T>::value ? T(int(seed >> 3 ^ seed >> 17) * 9) : T(int(seed >> 29) - 3);
  }
}

/// Two warps run `kernel` on the same factors and sums, and write apart.
template <class A, class B, class C>
void show(const char *form, void (*kernel)(const void *, const void *, const void *, void *)) {
  if (forms++ % every != 0)
    return;
  static unsigned char host[4 * bytes];
  fill<A>(host, 1), fill<B>(host + bytes, 2), fill<C>(host + 2 * bytes, 3);
  memset(host + 3 * bytes, 0, bytes);
  // Some sums of integers are about to overflow.
  for (int i = 0; std::is_same<C, int>::value && i < bytes / 4; i += 3)
    ((int *)(host + 2 * bytes))[i] = i % 2 ? INT_MAX - 9 : INT_MIN + 9;
  cudaMemcpy(memory, host, sizeof host, cudaMemcpyHostToDevice);
  kernel<<<1, 64>>>(memory, memory + bytes, memory + 2 * bytes, memory + 3 * bytes);
  cudaError_t error = cudaMemcpy(host, memory + 3 * bytes, bytes, cudaMemcpyDeviceToHost);
  unsigned hash = error;
  for (int i = 0; i < bytes; i++)
    hash = (hash ^ host[i]) * 16777619;
  printf("%08x %s\n", hash, form);
}

template <class T> __device__ T *ofWarp(void *out) {
  return (T *)((char *)out + threadIdx.x / 32 * bytes / 2);
}

// Warps that meet at different barriers make a kernel resumable.
__device__ void start() {
#ifdef RESUMABLE
  if (threadIdx.x < 32)
    __syncthreads();
  if (threadIdx.x >= 32)
    __syncthreads();
#endif
}

template <int M, int N, int K, class T, class Memory, class LayoutA, class LayoutB, class C,
          class D, int Mode>
__global__ void fragments(const void *a, const void *b, const void *c, void *d) {
  start();
  fragment<matrix_a, M, N, K, T, LayoutA> left;
  fragment<matrix_b, M, N, K, T, LayoutB> right;
  fragment<accumulator, M, N, K, C> before;
  fragment<accumulator, M, N, K, D> after;
  load_matrix_sync(left, (const Memory *)a, K < 32 ? 48 : 256);
  load_matrix_sync(right, (const Memory *)b, K < 32 ? 32 : 128);
  load_matrix_sync(before, (const C *)c, 40, Mode ? mem_col_major : mem_row_major);
  if constexpr (K == 128)
    bmma_sync(after, left, right, before,
              Mode ? experimental::bmmaBitOpAND : experimental::bmmaBitOpXOR);
  else if constexpr (Mode && std::is_integral<D>::value)
    mma_sync(after, left, right, before, true);
  else
    mma_sync(after, left, right, before);
  store_matrix_sync(ofWarp<D>(d), after, 32, M == 32 ? mem_col_major : mem_row_major);
}

#define WMMA(m, n, k, T, Memory, a, b, C, D, mode)                                                 \
  show<Memory, Memory, C>("wmma " #m "x" #n "x" #k " " #T " " #a " " #b " " #C " " #D " " #mode,   \
                          fragments<m, n, k, T, Memory, a##_major, b##_major, C, D, mode>)
#define WMMA_LAYOUTS(m, n, k, T, Memory, C)                                                        \
  WMMA(m, n, k, T, Memory, row, col, C, C, 0), WMMA(m, n, k, T, Memory, col, row, C, C, 1)
#define WMMA_TYPES(m, n)                                                                           \
  WMMA_LAYOUTS(m, n, 16, half, half, float), WMMA(m, n, 16, half, half, row, row, half, half, 0),  \
      WMMA(m, n, 16, half, half, col, col, half, float, 1),                                        \
      WMMA(m, n, 16, half, half, row, col, float, half, 0),                                        \
      WMMA_LAYOUTS(m, n, 16, nv_bfloat16, nv_bfloat16, float),                                     \
      WMMA_LAYOUTS(m, n, 16, signed char, signed char, int),                                       \
      WMMA_LAYOUTS(m, n, 16, unsigned char, unsigned char, int)

// Programs count on where the elements of the commonest shape are, though CUDA does not promise it.
__global__ void elements(const void *a, const void *b, const void *c, void *d) {
  start();
  __shared__ __align__(32) float tiles[2][256];
  fragment<matrix_a, 16, 16, 16, half, row_major> left;
  fragment<matrix_b, 16, 16, 16, half, row_major> right;
  fragment<accumulator, 16, 16, 16, float> sum;
  // Only one of the warps does this.
  if (threadIdx.x < 32)
    return;
#pragma unroll
  for (int round = 0; round < 2; round++)
    load_matrix_sync(left, (const half *)a + 16 - 16 * round, 16);
  load_matrix_sync(right, (const half *)b, 16);
  fill_fragment(sum, 2);
  for (int i = 0; i < sum.num_elements; i++)
    sum.x[i] +=
        float(left.x[i + i % 2 * 8]) * 8 + float(right.x[i]) * i + __float_to_tf32(2049 + i);
  store_matrix_sync(tiles[1], sum, 16, mem_row_major);
  __syncwarp();
  for (int i = threadIdx.x - 32; i < 256; i += 32)
    ((float *)d)[i] = tiles[1][i];
}

// The registers for d, a, b and c start at 0, 8, 16 and 20.
#define D2 "{%0, %1}"
#define D4 "{%0, %1, %2, %3}"
#define D8 "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define A1 "{%8}"
#define A2 "{%8, %9}"
#define A4 "{%8, %9, %10, %11}"
#define A8 "{%8, %9, %10, %11, %12, %13, %14, %15}"
#define B1 "{%16}"
#define B2 "{%16, %17}"
#define B4 "{%16, %17, %18, %19}"
#define FOUR(kind, x, i) kind(x[i]), kind(x[i + 1]), kind(x[i + 2]), kind(x[i + 3])
#define MMA_IN(Word, kind, name, opcode, inD, inA, inB)                                            \
  __global__ void name(const void *a, const void *b, const void *c, void *d) {                     \
    start();                                                                                       \
    int first = threadIdx.x * 8;                                                                   \
    const Word *left = (const Word *)a + first, *right = (const Word *)b + first;                  \
    Word sum[8];                                                                                   \
    memcpy(sum, (const Word *)c + first, sizeof sum);                                              \
    asm("mma.sync.aligned." opcode " " D##inD ", " A##inA ", " B##inB ", " D##inD ";"              \
        : FOUR("+" kind, sum, 0), FOUR("+" kind, sum, 4)                                           \
        : FOUR(kind, left, 0), FOUR(kind, left, 4), FOUR(kind, right, 0));                         \
    memcpy((Word *)d + first, sum, sizeof sum);                                                    \
  }
#define MMA(...) MMA_IN(unsigned, "r", __VA_ARGS__)
#define MMA_DOUBLE(...) MMA_IN(double, "d", __VA_ARGS__)

// clang-format off
#define PRODUCTS(EACH) \
  EACH(MMA, half, half, float, half8, "m16n8k8.row.col.f32.f16.f16.f32", 4, 2, 1) \
  EACH(MMA, half, half, float, half16, "m16n8k16.row.col.f32.f16.f16.f32", 4, 4, 2) \
  EACH(MMA, half, half, half, allHalf, "m16n8k16.row.col.f16.f16.f16.f16", 2, 4, 2) \
  EACH(MMA, half, half, float, quads, "m8n8k4.row.col.f32.f16.f16.f32", 8, 2, 2) \
  EACH(MMA, half, half, half, crossQuads, "m8n8k4.col.row.f16.f16.f16.f16", 4, 2, 2) \
  EACH(MMA, nv_bfloat16, nv_bfloat16, float, brain, "m16n8k16.row.col.f32.bf16.bf16.f32", 4, 4, 2) \
  EACH(MMA, float, float, float, tensor4, "m16n8k4.row.col.f32.tf32.tf32.f32", 4, 2, 1) \
  EACH(MMA, float, float, float, tensor8, "m16n8k8.row.col.f32.tf32.tf32.f32", 4, 4, 2) \
  EACH(MMA, __nv_fp8_e4m3, __nv_fp8_e5m2, float, eight, "m16n8k32.row.col.f32.e4m3.e5m2.f32", 4, 4, 2) \
  EACH(MMA, int, int, int, bytes8, "m8n8k16.row.col.s32.s8.s8.s32", 2, 1, 1) \
  EACH(MMA, int, int, int, bytes16, "m16n8k16.row.col.s32.u8.s8.s32", 4, 2, 1) \
  EACH(MMA, int, int, int, bytes32, "m16n8k32.row.col.satfinite.s32.s8.u8.s32", 4, 4, 2) \
  EACH(MMA, int, int, int, nibbles, "m16n8k64.row.col.s32.s4.u4.s32", 4, 4, 2) \
  EACH(MMA, int, int, int, both, "m16n8k256.row.col.s32.b1.b1.s32.and.popc", 4, 4, 2) \
  EACH(MMA, int, int, int, either, "m8n8k128.row.col.s32.b1.b1.s32.xor.popc", 2, 1, 1) \
  EACH(MMA_DOUBLE, double, double, double, double4s, "m8n8k4.row.col.f64.f64.f64.f64", 2, 1, 1) \
  EACH(MMA_DOUBLE, double, double, double, double16s, "m16n8k16.row.col.f64.f64.f64.f64", 4, 8, 4)
// clang-format on
#define DEFINE(KIND, A, B, C, ...) KIND(__VA_ARGS__)
#define SHOW(KIND, A, B, C, name, opcode, ...) show<A, B, C>("mma " opcode, name);
PRODUCTS(DEFINE)

__global__ void moves(const void *a, const void *, const void *, void *d) {
  start();
  __shared__ uint4 rows[64];
  unsigned row, other = __cvta_generic_to_shared(rows + (threadIdx.x ^ 5)), x[8], word;
  asm("{ .reg .u64 t; cvta.to.shared.u64 t, %1; cvt.u32.u64 %0, t; }"
      : "=r"(row)
      : "l"(rows + threadIdx.x));
  asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(row),
               "l"((const uint4 *)a + threadIdx.x), "r"(threadIdx.x % 5 ? 16 : 6));
  asm volatile("cp.async.commit_group; cp.async.wait_group %0;" ::"n"(0) : "memory");
  __syncwarp();
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : FOUR("=r", x, 0)
               : "r"(other));
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.b16 {%0, %1}, [%2];"
               : "=r"(x[4]), "=r"(x[5])
               : "l"(rows + threadIdx.x));
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(x[6]) : "r"(x[4]));
  __syncwarp();
  asm volatile("stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%0], {%1, %2};" ::"r"(row),
               "r"(x[0]), "r"(x[5])
               : "memory");
  __syncwarp();
  asm volatile("st.shared.u32 [%0+12], %1;" ::"r"(row), "r"(x[1]) : "memory");
  asm volatile("ld.shared.v2.u32 {%0, %1}, [%2+8];" : "=r"(x[7]), "=r"(word) : "r"(row) : "memory");
  x[7] += 3 * word;
  memcpy((unsigned *)d + threadIdx.x * 8, x, sizeof x);
}

int main(int argc, char **argv) {
  every = argc > 1 ? atoi(argv[1]) : 1;
  cudaMalloc(&memory, 4 * bytes);
  show<int, int, int>("moves", moves);
  WMMA_TYPES(16, 16), WMMA_TYPES(32, 8), WMMA_TYPES(8, 32);
  WMMA_LAYOUTS(16, 16, 8, precision::tf32, float, float);
  show<half, half, float>("elements", elements);
  WMMA_LAYOUTS(8, 8, 4, double, double, double);
  WMMA(8, 8, 32, narrow::s4, int, row, col, int, int, 0);
  WMMA(8, 8, 32, narrow::u4, int, row, col, int, int, 1);
  WMMA(8, 8, 128, narrow::b1, int, row, col, int, int, 0);
  WMMA(8, 8, 128, narrow::b1, int, row, col, int, int, 1);
  PRODUCTS(SHOW)
}
