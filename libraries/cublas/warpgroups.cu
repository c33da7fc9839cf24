// A product on the tensor cores of compute capability 9.0, which read both operands straight from
// shared memory. Each of a block's two groups of four warps computes 64 rows, while slices two
// steps ahead come into a ring of four stages.
#include "tensor_store.h"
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

template <class In, bool AlongA, bool AlongB>
__global__ void multiplyInWarpgroups(Tiling<Wide<In>> tiling, Plan<Wide<In>> plan,
                                     const void *alphaAt, const void *a, const void *b,
                                     const void *betaAt, void *c, const void *bias) {
  using T = Wide<In>;
  constexpr int rows = warpgroupTile.rows, columns = warpgroupTile.columns;
  using A = Operand<In, rows, AlongA>;
  using B = Operand<In, columns, AlongB>;
  constexpr bool isCopied = !std::is_same_v<In, float>;
  constexpr unsigned runBytes = 64 * lineBytes, stageBytes = (rows + columns) * lineBytes;
  __shared__ __align__(128) char room[stages * stageBytes + eightLines];
  const unsigned ring =
      piecesOf(unsigned(__cvta_generic_to_shared(room)), eightLines) * eightLines;

  requireSm90a();
  Tile<T> tile = tileOf(tiling, alphaAt, rows, columns);
  A left(plan.a.template matrix<In, false>(a, tile.batch), plan.a, tile.row, plan.rows, tile.depth);
  B right(plan.b.template matrix<In, false>(b, tile.batch), plan.b, tile.column, plan.columns,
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

  T inOrder[sumsPerThread] = {};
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
      startProduct<In, AlongA, AlongB>(inOrder, first + part * A::partBytes / 16,
                                       second + part * B::partBytes / 16);
    closeProducts();
    fill(step + 2);
    awaitProducts(1);
  }
  awaitProducts(0);
  awaitCopyGroups(0);
  __syncthreads();

  T sums[2][sumsPerThread / 2];
#pragma unroll
  for (int i = 0; i < sumsPerThread; i++)
    sums[i / 2 % 2][i / 4 * 2 + i % 2] = inOrder[i];
  T beta = valueOf(plan.beta, betaAt);
  Index top = tile.row + threadIdx.x / 32 * 16;
  if constexpr (sizeof(In) == 2)
    if (plan.c.type != CUDA_R_32F)
      return storeFragments(sums, plan, tile.alpha, beta, top, tile.column,
                            plan.c.template matrix<In, false>(c, tile.batch), bias, room);
  storeFragments(sums, plan, tile.alpha, beta, top, tile.column,
                 plan.c.template matrix<T, false>(c, tile.batch), bias, room);
}

template <class In, class T> static void enqueueFor(const Call &call, const Product<T> &product) {
  ProductKernel<T> kernel = multiplyInWarpgroups<In, true, true>;
  if constexpr (sizeof(In) > 1) {
    ProductKernel<T> kernels[2][2] = {
        {multiplyInWarpgroups<In, false, false>, multiplyInWarpgroups<In, false, true>},
        {multiplyInWarpgroups<In, true, false>, kernel}};
    kernel = kernels[product.a.columnStep == 1][product.b.rowStep == 1];
  }
  enqueueProduct(call, kernel, warpgroupTile, threads, product);
}

void multiplyByWarpgroups(const Call &call, const Product<float> &product) {
  if (product.a.type == CUDA_R_16F)
    enqueueFor<__half>(call, product);
  else if (product.a.type == CUDA_R_16BF)
    enqueueFor<__nv_bfloat16>(call, product);
  else
    enqueueFor<float>(call, product);
}

void multiplyByWarpgroups(const Call &call, const Product<int> &product) {
  enqueueFor<signed char>(call, product);
}

} // namespace cuport::blas
