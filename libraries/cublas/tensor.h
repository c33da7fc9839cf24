// The kernel of a product on NVIDIA's tensor cores. Slices of the operands are copied to a ring of
// stages in shared memory while the warps work, and each warp reads its fragments a step ahead.
#pragma once

#include "tensor_store.h"

namespace cuport::blas {

/// A block computes `Rows` by `Columns`, and each warp `Down` by `Across` of them. A stage is
/// `Bytes` deep, which is 64 or 128.
template <class Input, int Rows, int Columns, int Down, int Across, int Bytes, int Stages>
struct TensorShape {
  using In = Input;
  static constexpr int rows = Rows, columns = Columns, down = Down, across = Across;
  static constexpr int bytes = Bytes, stages = Stages,
                       threads = Rows / Down * Columns / Across * 32;
};

/// One operand's slice in a stage. It lies as in global memory, but for a swap of chunks within
/// each 128 bytes that spreads a fragment over the banks.
template <class Shape, int Rows, bool AlongDepth> struct TensorSlice {
  using In = typename Shape::In;
  static constexpr int size = Rows * Shape::bytes, depth = Shape::bytes / sizeof(In);
  static constexpr int chunk = 16 / sizeof(In), perLine = (AlongDepth ? depth : Rows) / chunk;
  static constexpr int count = size / 16 / Shape::threads, lineGap = Shape::threads / perLine;
  static_assert(count * Shape::threads * 16 == size && lineGap * perLine == Shape::threads);

  static __device__ __forceinline__ unsigned offsetOf(unsigned row, unsigned step) {
    unsigned line = AlongDepth ? row : step, byte = (AlongDepth ? step : row) * sizeof(In);
    unsigned swap = (perLine == 4 ? line & 2 : line % 4 * 2) + line / 4 % 2;
    return line * perLine * 16 + (byte ^ swap * 16);
  }

  const In *next;
  Index jump, advance;
  int row, step, rowsLeft;

  __device__ __forceinline__ TensorSlice(const In *matrix, const Layout &layout, Index first,
                                         Index rows) {
    int line = threadIdx.x / perLine, inLine = threadIdx.x % perLine * chunk;
    row = AlongDepth ? line : inLine;
    step = AlongDepth ? inLine : line;
    rowsLeft = least<Index>(rows - first, Rows) - row;
    next = matrix + layout.at(first + row, step);
    jump = lineGap * (AlongDepth ? layout.rowStep : layout.columnStep);
    advance = AlongDepth ? depth : depth * layout.columnStep;
  }

  __device__ __forceinline__ void startCopies(const char *slice, int depthLeft) {
#pragma unroll
    for (int i = 0; i < count; i++) {
      int down = AlongDepth ? i * lineGap : 0, deeper = AlongDepth ? 0 : i * lineGap;
      startCopy(unsigned(__cvta_generic_to_shared(slice)) + offsetOf(row + down, step + deeper),
                next + i * jump, down < rowsLeft && step + deeper < depthLeft ? 16 : 0);
    }
    next += advance;
  }

  /// The 16 rows from `first`, and the `part`th 32 bytes of them. A fragment has four quarters,
  /// which the left operand orders by rows first, and the right one by depth.
  template <bool Left>
  static __device__ __forceinline__ Fragment<In> fragment(const char *slice, int first, int part) {
    Fragment<In> result;
    unsigned lane = threadIdx.x % 32, start = part * 2 * chunk;
    if constexpr (sizeof(In) == 8) {
#pragma unroll
      for (int i = 0; i < 2; i++)
        result.words[i] = *reinterpret_cast<const double *>(
            slice + offsetOf(first + i * 8 + lane / 4, start + lane % 4));
    } else if constexpr (sizeof(In) == 4 && !AlongDepth) {
#pragma unroll
      for (int i = 0; i < 4; i++)
        result.words[i] = *reinterpret_cast<const unsigned *>(
            slice + offsetOf(first + (Left ? i % 2 : i / 2) * 8 + lane / 4,
                             start + (Left ? i / 2 : i % 2) * chunk + lane % 4));
    } else {
      unsigned row = (Left ? lane / 8 % 2 : lane / 16) * 8 + (AlongDepth ? lane % 8 : 0);
      unsigned step = (Left ? lane / 16 : lane / 8 % 2) * chunk + (AlongDepth ? 0 : lane % 8);
      unsigned address =
          unsigned(__cvta_generic_to_shared(slice)) + offsetOf(first + row, start + step);
      unsigned *words = result.words;
      if constexpr (AlongDepth)
        loadMatrices(words[0], words[1], words[2], words[3], address);
      else
        loadTransposedMatrices(words[0], words[1], words[2], words[3], address);
    }
    return result;
  }
};

/// A warp's fragments for one step.
template <class Shape, class SliceA, class SliceB> struct WarpFragments {
  using In = typename Shape::In;
  static constexpr int down = Shape::down / 16, across = Shape::across / 16;
  Fragment<In> left[down], right[across];

  __device__ __forceinline__ void read(const char *stage, int row, int column, int part) {
#pragma unroll
    for (int j = 0; j < across; j++)
      right[j] = SliceB::template fragment<false>(stage + SliceA::size, column + 16 * j, part);
#pragma unroll
    for (int i = 0; i < down; i++)
      left[i] = SliceA::template fragment<true>(stage, row + 16 * i, part);
  }

  __device__ __forceinline__ void addTo(Wide<In> (&sums)[2 * down][4 * across]) {
    if constexpr (std::is_same_v<In, float>) {
#pragma unroll
      for (int i = 0; i < 4 * (down + across); i++) {
        unsigned &word = (i / 4 < down ? left[i / 4] : right[i / 4 - down]).words[i % 4];
        word = roundToTf32(word);
      }
    }
#pragma unroll
    for (int j = 0; j < 2 * across; j++)
#pragma unroll
      for (int turn = 0; turn < down; turn++) {
        int i = j % 2 ? down - 1 - turn : turn;
        multiplyFragments(sums[2 * i][2 * j], sums[2 * i][2 * j + 1], sums[2 * i + 1][2 * j],
                          sums[2 * i + 1][2 * j + 1], left[i], right[j / 2], j % 2);
      }
  }
};

template <class Shape, bool AlongA, bool AlongB, bool Lists>
__global__ void multiplyInFragments(Tiling<Wide<typename Shape::In>> tiling,
                                    Plan<Wide<typename Shape::In>> plan, const void *alphaAt,
                                    const void *a, const void *b, const void *betaAt, void *c,
                                    const void *bias) {
  using In = typename Shape::In;
  using T = Wide<In>;
  using SliceA = TensorSlice<Shape, Shape::rows, AlongA>;
  using SliceB = TensorSlice<Shape, Shape::columns, AlongB>;
  constexpr int stageSize = SliceA::size + SliceB::size, parts = Shape::bytes / 32;
  __shared__ __align__(128) char ring[Shape::stages * stageSize];

  Tile<T> tile = tileOf(tiling, alphaAt, Shape::rows, Shape::columns);
  SliceA sliceA(plan.a.template matrix<In, Lists>(a, tile.batch), plan.a, tile.row, plan.rows);
  SliceB sliceB(plan.b.template matrix<In, Lists>(b, tile.batch), plan.b, tile.column,
                plan.columns);
  constexpr int warpsDown = Shape::rows / Shape::down;
  int row = threadIdx.x / 32 % warpsDown * Shape::down;
  int column = threadIdx.x / 32 / warpsDown * Shape::across;

  int uncopied = tile.depth, filling = 0, stage = 0;
  auto after = [](int at) { return at == (Shape::stages - 1) * stageSize ? 0 : at + stageSize; };
  auto fill = [&] {
    sliceA.startCopies(ring + filling, uncopied);
    sliceB.startCopies(ring + filling + SliceA::size, uncopied);
    closeCopyGroup();
    uncopied -= SliceA::depth;
    filling = after(filling);
  };
#pragma unroll
  for (int i = 0; i < Shape::stages; i++)
    fill();
  awaitCopyGroups(Shape::stages - 1);
  __syncthreads();

  T sums[Shape::down / 8][Shape::across / 4] = {};
  WarpFragments<Shape, SliceA, SliceB> fragments[2];
  fragments[0].read(ring, row, column, 0);
  for (int left = tile.depth; left > 0; left -= SliceA::depth) {
#pragma unroll
    for (int part = 1; part < parts; part++) {
      fragments[part % 2].read(ring + stage, row, column, part);
      fragments[1 - part % 2].addTo(sums);
    }
    // The rest of this stage is in registers, so it can be filled again.
    awaitCopyGroups(Shape::stages - 2);
    __syncthreads();
    stage = after(stage);
    fragments[0].read(ring + stage, row, column, 0);
    fill();
    fragments[1].addTo(sums);
  }
  awaitCopyGroups(0);
  __syncthreads();

  T beta = valueOf(plan.beta, betaAt);
  Index top = tile.row + row, first = tile.column + column;
  if constexpr (sizeof(In) == 2)
    if (plan.c.type != CUDA_R_32F)
      return storeFragments(sums, plan, tile.alpha, beta, top, first,
                            plan.c.template matrix<In, Lists>(c, tile.batch), bias, ring);
  storeFragments(sums, plan, tile.alpha, beta, top, first,
                 plan.c.template matrix<T, Lists>(c, tile.batch), bias, ring);
}

template <class Shape, bool Lists, class T>
void enqueueFragments(const Call &call, const Product<T> &product) {
  ProductKernel<T> kernel = multiplyInFragments<Shape, true, true, Lists>;
  if constexpr (sizeof(typename Shape::In) > 1) {
    ProductKernel<T> kernels[2][2] = {{multiplyInFragments<Shape, false, false, Lists>,
                                       multiplyInFragments<Shape, false, true, Lists>},
                                      {multiplyInFragments<Shape, true, false, Lists>, kernel}};
    kernel = kernels[product.a.columnStep == 1][product.b.rowStep == 1];
  }
  enqueueProduct(call, kernel, {Shape::rows, Shape::columns}, Shape::threads, product);
}

} // namespace cuport::blas
