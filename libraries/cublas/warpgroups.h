// A product on the tensor cores of compute capability 9.0, which read both operands straight from
// shared memory. Each of a block's two groups of four warps computes 64 rows, while slices two
// steps ahead come into a ring of four stages.
#pragma once

#include "tile.h"
#include "warpgroup_instructions.h"

namespace cuport::blas {

constexpr int threads = 256, stages = 4;
/// A slice is made of lines of 128 bytes. The cores expect a line's chunks to be swapped by its
/// number among eight, which spreads them over the banks.
constexpr unsigned lineBytes = 128, eightLines = 8 * lineBytes;

__device__ __forceinline__ unsigned offsetOf(unsigned line, unsigned chunk) {
  return line * lineBytes + (chunk ^ line % 8) * 16;
}

/// `apart` is the distance between runs of 64 rows, if lines run along the rows.
__device__ __forceinline__ unsigned long long describeSlice(unsigned address, unsigned apart) {
  constexpr unsigned long long swapsIn128Bytes = 1ull << 62;
  return swapsIn128Bytes | (unsigned long long)(eightLines / 16) << 32 |
         (apart / 16 << 16 | address / 16);
}

/// An operand of 8 or 16 bits, which is copied as it lies. Either way, 64 rows take 64 lines.
template <class In, int Rows, bool AlongDepth> struct CopiedOperand {
  static constexpr int chunk = 16 / sizeof(In), depth = 8 * chunk;
  static constexpr int perLine = (AlongDepth ? depth : Rows) / chunk, lineGap = threads / perLine;
  static constexpr unsigned partBytes = AlongDepth ? 32 : 16 * lineBytes;

  const In *next;
  Index jump, advance;
  int rowsLeft, depthLeft;
  unsigned offset;

  __device__ __forceinline__ CopiedOperand(const In *matrix, const Layout &layout, Index first,
                                           Index rows, int wholeDepth) {
    int line = threadIdx.x / perLine, piece = threadIdx.x % perLine;
    int row = AlongDepth ? line : piece * chunk, step = AlongDepth ? piece * chunk : line;
    rowsLeft = least<Index>(rows - first, Rows) - row;
    depthLeft = wholeDepth - step;
    next = matrix + layout.at(first + row, step);
    jump = lineGap * (AlongDepth ? layout.rowStep : layout.columnStep);
    advance = AlongDepth ? depth : depth * layout.columnStep;
    offset = offsetOf(piece / 8 * 64 + line, piece % 8);
  }

  __device__ __forceinline__ void fill(unsigned slice) {
#pragma unroll
    for (int i = 0; i < Rows * 8 / threads; i++) {
      int down = AlongDepth ? i * lineGap : 0, deeper = AlongDepth ? 0 : i * lineGap;
      startCopy(slice + offset + i * lineGap * lineBytes, next + i * jump,
                down < rowsLeft && deeper < depthLeft ? 16 : 0);
    }
    next += advance;
    depthLeft -= depth;
  }
};

/// An operand of floats. It passes through registers, since the cores neither round nor turn them.
template <int Rows, bool AlongDepth> struct RoundedOperand {
  static constexpr int depth = 32, count = Rows * 8 / threads;
  static constexpr unsigned partBytes = 32;

  const float *next;
  Index leading;
  int rowsLeft, depthLeft;
  unsigned row, piece;
  uint4 held[count];

  __device__ __forceinline__ RoundedOperand(const float *matrix, const Layout &layout, Index first,
                                            Index rows, int wholeDepth) {
    // A thread turns squares of four. Eight neighbours read whole sectors, and write all banks.
    row = AlongDepth ? threadIdx.x / 8 : threadIdx.x % 2 * 4 + threadIdx.x / 8 % 16 * 8;
    piece = AlongDepth ? threadIdx.x % 8 : threadIdx.x / 2 % 4 + threadIdx.x / 128 * 4;
    rowsLeft = least<Index>(rows - first, Rows) - row;
    depthLeft = wholeDepth - 4 * piece;
    next = matrix + layout.at(first + row, 4 * piece);
    leading = AlongDepth ? layout.rowStep : layout.columnStep;
    fetch();
  }

  __device__ __forceinline__ void fetch() {
#pragma unroll
    for (int i = 0; i < count; i++) {
      int down = AlongDepth ? i * 32 : i / 4 * 128, deeper = AlongDepth ? 0 : i % 4;
      held[i] = {};
      if (down < rowsLeft && deeper < depthLeft)
        held[i] = *reinterpret_cast<const uint4 *>(
            next + (AlongDepth ? down * leading : down + deeper * leading));
    }
    next += AlongDepth ? depth : depth * leading;
    depthLeft -= depth;
  }

  __device__ __forceinline__ void fill(unsigned slice) const {
    auto word = [&](int chunk, int index) {
      uint4 four = held[AlongDepth ? chunk : chunk / 4 * 4 + index];
      int lane = AlongDepth ? index : chunk % 4;
      return roundToTf32(lane == 0 ? four.x : lane == 1 ? four.y : lane == 2 ? four.z : four.w);
    };
#pragma unroll
    for (int i = 0; i < count; i++)
      storeShared(slice + (AlongDepth ? i * 32 : i / 4 * 128) * lineBytes +
                      offsetOf(row + (AlongDepth ? 0 : i % 4), piece),
                  word(i, 0), word(i, 1), word(i, 2), word(i, 3));
  }
};

template <class In, int Rows, bool AlongDepth>
using Operand = std::conditional_t<std::is_same_v<In, float>, RoundedOperand<Rows, AlongDepth>,
                                   CopiedOperand<In, Rows, AlongDepth>>;

constexpr unsigned stageBytes = (warpgroupTile.rows + warpgroupTile.columns) * lineBytes;
/// The shared memory of a block, which it may use for other things afterwards.
constexpr unsigned ringRoom = stages * stageBytes + eightLines;

/// Adds this thread's share of the product to `sums`, in the order of the instruction.
template <class InA, class InB, bool AlongA, bool AlongB, class T>
__device__ __forceinline__ void sumInWarpgroups(T (&sums)[sumsPerThread], Tile<T> tile,
                                                const Plan<T> &plan, const void *a, const void *b,
                                                char *room) {
  constexpr int rows = warpgroupTile.rows, columns = warpgroupTile.columns;
  using A = Operand<InA, rows, AlongA>;
  using B = Operand<InB, columns, AlongB>;
  constexpr bool isCopied = !std::is_same_v<InA, float>;
  constexpr unsigned runBytes = 64 * lineBytes;
  const unsigned ring = piecesOf(unsigned(__cvta_generic_to_shared(room)), eightLines) * eightLines;

  requireSm90a();
  A left(plan.a.template matrix<InA, false>(a, tile.batch), plan.a, tile.row, plan.rows,
         tile.depth);
  B right(plan.b.template matrix<InB, false>(b, tile.batch), plan.b, tile.column, plan.columns,
          tile.depth);
  auto fill = [&](unsigned step) {
    left.fill(ring + step % stages * stageBytes);
    right.fill(ring + step % stages * stageBytes + rows * lineBytes);
    if constexpr (isCopied) {
      closeCopyGroup();
    } else {
      publishShared();
      left.fetch();
      right.fetch();
    }
  };
  fill(0);
  fill(1);

  for (int step = 0; step * A::depth < tile.depth; step++) {
    if constexpr (isCopied) {
      awaitCopyGroups(1);
      publishShared();
    }
    // From here, this step's stage is full, and all are done with the one of two steps ago.
    __syncthreads();
    const unsigned stage = ring + unsigned(step) % stages * stageBytes;
    const unsigned long long first = describeSlice(stage + threadIdx.x / 128 * runBytes, runBytes);
    const unsigned long long second = describeSlice(stage + rows * lineBytes, runBytes);
    openProducts();
#pragma unroll
    for (int part = 0; part < 4; part++)
      startProduct<InA, InB, AlongA, AlongB>(sums, first + part * A::partBytes / 16,
                                             second + part * B::partBytes / 16);
    closeProducts();
    fill(step + 2);
    awaitProducts(1);
  }
  awaitProducts(0);
  awaitCopyGroups(0);
  __syncthreads();
}

} // namespace cuport::blas
