// The last step of a product on tensor cores. A lane's sums lie eight rows apart, so the warp turns
// them in shared memory, and each lane then writes 16 bytes of a column at once.
#pragma once

#include "chunks.h"
#include "tensor_instructions.h"
#include "tile.h"

namespace cuport::blas {

/// The floats from one column to the next, which spreads a warp's stores over the banks.
template <int Rows> constexpr int turningPitch = Rows + 4;
constexpr int turnedColumns = 16;

template <class Out> __device__ __forceinline__ unsigned wordOf(const float *values) {
  if constexpr (std::is_same_v<Out, __half>)
    return __half_as_ushort(Out(values[0])) | unsigned(__half_as_ushort(Out(values[1]))) << 16;
  else if constexpr (std::is_same_v<Out, __nv_bfloat16>)
    return __bfloat16_as_ushort(Out(values[0])) | unsigned(__bfloat16_as_ushort(Out(values[1])))
                                                      << 16;
  else
    return __float_as_uint(values[0]);
}

template <class Out> __device__ __forceinline__ float elementOf(uint4 chunk, int index) {
  const unsigned words[] = {chunk.x, chunk.y, chunk.z, chunk.w};
  const unsigned bits = words[index * sizeof(Out) / 4] >> index * sizeof(Out) % 4 * 8;
  if constexpr (std::is_same_v<Out, __half>)
    return __half2float(__ushort_as_half(bits));
  else
    return __uint_as_float(sizeof(Out) == 2 ? bits << 16 : bits);
}

/// `c` and `bias` are at the warp's corner.
template <class Out, int Down, int Across>
__device__ __forceinline__ void storeInChunks(const float (&sums)[Down][Across], float alpha,
                                              float beta, Out *c, Index columnStep, bool isBiased,
                                              const Out *bias, float *room) {
  constexpr int pitch = turningPitch<8 * Down>, run = 16 / sizeof(Out), perWord = run / 4;
  constexpr int perColumn = 8 * Down / run, gap = 32 / perColumn, turns = turnedColumns / gap;
  const int lane = threadIdx.x % 32, row = lane % perColumn * run, column = lane / perColumn;
  float added[run];
#pragma unroll
  for (int i = 0; i < run; i++)
    added[i] = isBiased ? float(bias[row + i]) : 0;
  c += row + column * columnStep;

#pragma unroll
  for (int j = 0; j < Across; j += 4, c += turnedColumns * columnStep) {
    uint4 old[turns] = {};
#pragma unroll
    for (int turn = 0; turn < turns; turn++)
      if (!isZero(beta))
        old[turn] = *reinterpret_cast<const uint4 *>(c + turn * gap * columnStep);
    awaitWarp();
#pragma unroll
    for (int i = 0; i < 4 * Down; i++)
      room[(i % 4 / 2 * 8 + i % 2 + lane % 4 * 2) * pitch + i / 4 * 8 + lane / 4] =
          sums[i / 4][j + i % 4];
    awaitWarp();
#pragma unroll
    for (int turn = 0; turn < turns; turn++) {
      float values[run];
#pragma unroll
      for (int i = 0; i < run; i += 4)
        copyRun<4>(values + i, room + (column + turn * gap) * pitch + row + i);
#pragma unroll
      for (int i = 0; i < run; i++) {
        values[i] = multiplyAdd(alpha, values[i], added[i]);
        if (!isZero(beta))
          values[i] = multiplyAdd(beta, elementOf<Out>(old[turn], i), values[i]);
      }
      *reinterpret_cast<uint4 *>(c + turn * gap * columnStep) =
          make_uint4(wordOf<Out>(values), wordOf<Out>(values + perWord),
                     wordOf<Out>(values + 2 * perWord), wordOf<Out>(values + 3 * perWord));
    }
  }
}

/// Stores a warp's sums, whose corner is at `row` and `column`. It may use all of `shared`.
template <class Out, class T, int Down, int Across>
__device__ __forceinline__ void storeFragments(T (&sums)[Down][Across], const Plan<T> &plan,
                                               T alpha, T beta, Index row, Index column, Out *c,
                                               const void *bias, char *shared) {
  if constexpr (std::is_same_v<T, float>) {
    const Index bottom = row + 8 * Down - 1, right = column + 4 * Across - 1;
    const Index step = plan.c.columnStep;
    if (bottom < plan.rows && right < plan.columns && bottom - column <= plan.band.below &&
        right - row <= plan.band.above &&
        (reinterpret_cast<uintptr_t>(c) | step * sizeof(Out)) % 16 == 0)
      return storeInChunks(sums, alpha, beta, c + row + column * step, step, plan.biased,
                           static_cast<const Out *>(bias) + row,
                           reinterpret_cast<float *>(shared) +
                               threadIdx.x / 32 * turnedColumns * turningPitch<8 * Down>);
  }
  storeSums<Spread<1, 8>, Spread<2, 8>>(sums, plan, alpha, beta, row + threadIdx.x % 32 / 4,
                                        column + threadIdx.x % 4 * 2, c, 1, bias);
}

} // namespace cuport::blas
