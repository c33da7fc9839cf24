// The kernel of a product on a GPU without tensor cores. Slices of the operands pass through two
// buffers in shared memory, and each thread reads its share of the next while it works on this one.
#pragma once

#include "chunks.h"
#include "tile.h"

namespace cuport::blas {

/// Which way an operand is contiguous. Only aligned operands say so at compile time.
enum class Grain { Down, AlongDepth, Unknown };

/// A thread's share in copying the slices of one operand, each `Rows` by `Depth`.
template <class T, int Rows, int Depth, int Threads, Grain Way> struct SliceCopier {
  static constexpr int chunk = Way == Grain::Unknown ? 1 : 16 / sizeof(T);
  static constexpr int count = Rows * Depth / chunk / Threads;
  /// The padding spreads a row over the banks.
  static constexpr int pitch = Rows + 16 / sizeof(T);
  static_assert(count * chunk * Threads == Rows * Depth);

  const T *next;
  Index jump, advance;
  int row, step, rowGap, stepGap, rowsLeft;
  bool conjugated;
  T held[count][chunk];

  __device__ __forceinline__ SliceCopier(const T *matrix, const Layout &layout, Index first,
                                         Index rows) {
    bool down = Way == Grain::Unknown ? layout.rowStep == 1 : Way == Grain::Down;
    constexpr int perStep = Rows / chunk, perRow = Depth / chunk;
    int thread = threadIdx.x;
    row = down ? thread % perStep * chunk : thread / perRow;
    step = down ? thread / perStep : thread % perRow * chunk;
    rowGap = down ? 0 : Threads / perRow;
    stepGap = down ? Threads / perStep : 0;
    rowsLeft = least<Index>(rows - first, Rows) - row;
    next = matrix + layout.at(first + row, step);
    jump = layout.at(rowGap, stepGap);
    advance = Way == Grain::AlongDepth ? Depth : layout.at(0, Depth);
    conjugated = layout.conjugated;
  }

  __device__ __forceinline__ void read(int depthLeft) {
#pragma unroll
    for (int i = 0; i < count; i++) {
#pragma unroll
      for (int j = 0; j < chunk; j++)
        held[i][j] = T{};
      if (i * rowGap < rowsLeft && step + i * stepGap < depthLeft)
        copyRun<chunk>(held[i], next + i * jump);
    }
    next += advance;
  }

  __device__ __forceinline__ void write(T *slice) const {
#pragma unroll
    for (int i = 0; i < count; i++)
#pragma unroll
      for (int j = 0; j < chunk; j++)
        slice[(step + i * stepGap) * pitch + row + i * rowGap +
              (Way == Grain::Down ? j : j * pitch)] = conjugate(held[i][j], conjugated);
  }
};

/// A block computes `Rows` by `Columns`, and each thread `Down` by `Across` of them.
template <class Number, int Rows, int Columns, int Depth, int Down, int Across> struct TileShape {
  using T = Number;
  static constexpr int rows = Rows, columns = Columns, depth = Depth, down = Down, across = Across;
  static constexpr int threadsDown = Rows / Down, threadsAcross = Columns / Across;
  static constexpr int threads = threadsDown * threadsAcross;
  static constexpr int runDown = least<int>(Down, 16 / sizeof(T));
  static constexpr int runAcross = least<int>(Across, 16 / sizeof(T));
  using SpreadDown = Spread<runDown, runDown * threadsDown>;
  using SpreadAcross = Spread<runAcross, runAcross * threadsAcross>;
};

/// A thread's factors for one step of the depth.
template <class Shape> struct StepFactors {
  using T = typename Shape::T;
  T left[Shape::down], right[Shape::across];

  __device__ __forceinline__ void read(const T *a, const T *b) {
#pragma unroll
    for (int i = 0; i < Shape::down; i += Shape::runDown)
      copyRun<Shape::runDown>(left + i, a + Shape::SpreadDown::at(i));
#pragma unroll
    for (int j = 0; j < Shape::across; j += Shape::runAcross)
      copyRun<Shape::runAcross>(right + j, b + Shape::SpreadAcross::at(j));
  }

  __device__ __forceinline__ void addTo(T (&sums)[Shape::down][Shape::across]) const {
#pragma unroll
    for (int j = 0; j < Shape::across; j++)
#pragma unroll
      for (int turn = 0; turn < Shape::down; turn++) {
        // To and fro, so that each product shares a register with the one before.
        int i = j % 2 ? Shape::down - 1 - turn : turn;
        sums[i][j] = multiplyAdd(left[i], right[j], sums[i][j]);
      }
  }
};

template <class Shape, Grain GrainA, Grain GrainB, class T>
__device__ __forceinline__ void multiplyTile(const Plan<T> &plan, Tile<T> tile, const T *a,
                                             const T *b, T beta, T *c, const void *bias) {
  using CopierA = SliceCopier<T, Shape::rows, Shape::depth, Shape::threads, GrainA>;
  using CopierB = SliceCopier<T, Shape::columns, Shape::depth, Shape::threads, GrainB>;
  constexpr int depth = Shape::depth, sizeA = depth * CopierA::pitch,
                sizeB = depth * CopierB::pitch;
  __shared__ __align__(16) T slicesA[2 * sizeA];
  __shared__ __align__(16) T slicesB[2 * sizeB];

  // A warp is 8 threads down and 4 across, which reads the fewest distinct words.
  int row = (threadIdx.x % 8 + threadIdx.x / (8 * Shape::threadsAcross) * 8) * Shape::runDown;
  int column = threadIdx.x / 8 % Shape::threadsAcross * Shape::runAcross;
  CopierA copierA(a, plan.a, tile.row, plan.rows);
  CopierB copierB(b, plan.b, tile.column, plan.columns);
  T sums[Shape::down][Shape::across] = {};
  StepFactors<Shape> factors[2];

  int left = tile.depth, buffer = 0;
  copierA.read(left);
  copierB.read(left);
  copierA.write(slicesA);
  copierB.write(slicesB);
  __syncthreads();
  factors[0].read(slicesA + row, slicesB + column);

  for (; left > 0; left -= depth) {
    copierA.read(left - depth);
    copierB.read(left - depth);
#pragma unroll
    for (int step = 1; step < depth; step++) {
      factors[step % 2].read(slicesA + buffer * sizeA + step * CopierA::pitch + row,
                             slicesB + buffer * sizeB + step * CopierB::pitch + column);
      factors[1 - step % 2].addTo(sums);
    }
    buffer ^= 1;
    copierA.write(slicesA + buffer * sizeA);
    copierB.write(slicesB + buffer * sizeB);
    __syncthreads();
    factors[0].read(slicesA + buffer * sizeA + row, slicesB + buffer * sizeB + column);
    factors[1].addTo(sums);
  }
  storeSums<typename Shape::SpreadDown, typename Shape::SpreadAcross>(
      sums, plan, tile.alpha, beta, tile.row + row, tile.column + column, c,
      GrainA == Grain::Unknown ? plan.c.rowStep : 1, bias);
}

template <class Shape, Grain GrainA, Grain GrainB, bool Lists>
__global__ void multiplyInTiles(Tiling<typename Shape::T> tiling, Plan<typename Shape::T> plan,
                                const void *alphaAt, const void *a, const void *b,
                                const void *betaAt, void *c, const void *bias) {
  using T = typename Shape::T;
  Tile<T> tile = tileOf(tiling, alphaAt, Shape::rows, Shape::columns);
  multiplyTile<Shape, GrainA, GrainB>(
      plan, tile, plan.a.template matrix<const T, Lists>(a, tile.batch),
      plan.b.template matrix<const T, Lists>(b, tile.batch), valueOf(plan.beta, betaAt),
      plan.c.template matrix<T, Lists>(c, tile.batch), bias);
}

template <class Shape, class T>
void enqueueAlignedTiles(const Call &call, const Product<T> &product) {
  constexpr Grain down = Grain::Down, along = Grain::AlongDepth;
  ProductKernel<T> kernels[2][2] = {
      {multiplyInTiles<Shape, down, down, false>, multiplyInTiles<Shape, down, along, false>},
      {multiplyInTiles<Shape, along, down, false>, multiplyInTiles<Shape, along, along, false>}};
  enqueueProduct(call, kernels[product.a.columnStep == 1][product.b.rowStep == 1],
                 {Shape::rows, Shape::columns}, Shape::threads, product);
}

} // namespace cuport::blas
