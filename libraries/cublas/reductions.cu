// The routines of level 1 that reduce vectors to a number. They use no atomics, so a result is the
// same in every run on one device.
#include "vectors.h"

namespace cuport::blas {

constexpr int reductionThreads = 256, loadsAtOnce = 8;

// A reduction has a `State` whose zero changes nothing, can `add` later elements to one, can `join`
// two, and can `write` the last.

template <class T, class Out> struct Summing {
  using State = Wide<Out>;
  static constexpr bool readsY = false;
  static __device__ State join(State a, State b) { return a + b; }
  __device__ void write(State sum, void *result) const { *static_cast<Out *>(result) = Out(sum); }
};

template <class T> struct Dot : Summing<T, T> {
  static constexpr bool readsY = true;
  bool conjugating;
  __device__ void add(Wide<T> &sum, Wide<T> x, Wide<T> y, Index) const {
    sum = multiplyAdd(conjugate(x, conjugating), y, sum);
  }
};

template <class T> struct Magnitudes : Summing<T, Real<T>> {
  __device__ void add(Real<T> &sum, T x, T, Index) const { sum += magnitude(x); }
};

/// Blue's method: squares that could overflow or underflow are scaled, and summed apart.
template <class T> struct Norm {
  using R = Real<Wide<T>>;
  struct State {
    R small, middle, large;
  };
  static constexpr bool readsY = false, isSingle = sizeof(R) == 4;
  static constexpr R low = isSingle ? 0x1p-63 : 0x1p-511, high = isSingle ? 0x1p44 : 0x1p486;
  static constexpr R up = isSingle ? 0x1p75 : 0x1p537, down = isSingle ? 0x1p-84 : 0x1p-538;

  __device__ void add(State &sums, Wide<T> x, Wide<T>, Index) const {
    R size = magnitude(x), by = size > high ? down : size < low ? up : R(1);
    Wide<T> scaled = by * x;
    R square = realPart(conjugate(scaled) * scaled);
    sums = join(sums, {by == up ? square : 0, by == 1 ? square : 0, by == down ? square : 0});
  }
  static __device__ State join(State a, State b) {
    return {a.small + b.small, a.middle + b.middle, a.large + b.large};
  }
  __device__ void write(State sums, void *result) const {
    R norm = sums.large != 0   ? root(sums.large + sums.middle * down * down) / down
             : sums.small != 0 ? length(root(sums.middle), root(sums.small) / up)
                               : root(sums.middle);
    *static_cast<Real<T> *>(result) = Real<T>(norm);
  }
};

template <class T> struct Extreme {
  struct State {
    Real<T> key;
    /// From 1, or 0 for none.
    Index place;
  };
  static constexpr bool readsY = false;
  bool largest;
  int resultSize;

  /// As in a scan that keeps the best so far, a NaN wins only if it comes first.
  __device__ void add(State &best, T x, T, Index index) const {
    Real<T> key = largest ? magnitude(x) : -magnitude(x), infinity = INFINITY;
    if (best.place == 0)
      best = {key == key ? key : index == 0 ? infinity : -infinity, index + 1};
    else if (key > best.key)
      best = {key, index + 1};
  }
  static __device__ State join(State a, State b) {
    bool first =
        b.place == 0 || (a.place != 0 && (a.key > b.key || (a.key == b.key && a.place < b.place)));
    return {first ? a.key : b.key, first ? a.place : b.place};
  }
  __device__ void write(State best, void *result) const {
    if (resultSize == 4)
      *static_cast<int *>(result) = best.place;
    else
      *static_cast<Index *>(result) = best.place;
  }
};

/// Reduces the vectors, or else `stateCount` states. One block writes the result; several write a
/// state each.
template <class T, class How>
__global__ void reduceVectors(Index n, const T *x, Index incx, const T *y, Index incy, How how,
                              typename How::State *states, int stateCount, void *result) {
  using State = typename How::State;
  __shared__ State shares[reductionThreads];
  State mine{};
  for (int i = threadIdx.x; i < stateCount; i += reductionThreads)
    mine = How::join(mine, states[i]);

  constexpr int perBlock = reductionThreads * loadsAtOnce;
  Index at = Index(blockIdx.x) * perBlock + threadIdx.x;
  for (; at + perBlock - reductionThreads < n; at += Index(gridDim.x) * perBlock) {
    const T *fromX = x + at * incx, *fromY = y + at * incy;
    T xs[loadsAtOnce], ys[loadsAtOnce];
#pragma unroll
    for (int i = 0; i < loadsAtOnce;
         i++, fromX += reductionThreads * incx, fromY += reductionThreads * incy) {
      xs[i] = *fromX;
      ys[i] = How::readsY ? *fromY : xs[i];
    }
#pragma unroll
    for (int i = 0; i < loadsAtOnce; i++)
      how.add(mine, xs[i], ys[i], at + i * reductionThreads);
  }
  for (; at < n; at += reductionThreads)
    how.add(mine, x[at * incx], y[at * incy], at);

  constexpr int side = 16;
  static_assert(side * side == reductionThreads);
  shares[threadIdx.x] = mine;
  __syncthreads();
  if (threadIdx.x < side) {
    for (int i = 1; i < side; i++)
      mine = How::join(mine, shares[threadIdx.x + i * side]);
    shares[threadIdx.x] = mine;
  }
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int i = 1; i < side; i++)
      mine = How::join(mine, shares[i]);
    if (gridDim.x == 1)
      how.write(mine, result);
    else
      states[blockIdx.x] = mine;
  }
}

template <class T, class How>
static void reduce(Call &call, Index n, Vector<T> x, Vector<T> y, How how, void *result, int size) {
  require(result);
  // On a CPU a block's threads run in turn, so its share must stay in the cache.
  Index limit = call.device.kind == Device::Cpu ? 1 << 16 : 16 * call.device.multiprocessors;
  Index blocks = least(piecesOf(n, 2 * reductionThreads * loadsAtOnce), limit);

  using State = typename How::State;
  Scratch scratch(call);
  State *states = blocks > 1 || !call.scalarsOnDevice ? scratch.array<State>(blocks + 2) : nullptr;
  void *target = call.scalarsOnDevice ? result : states + blocks;
  auto kernel = reduceVectors<T, How>;
  enqueue(call, kernel, most(blocks, 1), reductionThreads, n, x.first, x.step, y.first, y.step, how,
          states, 0, target);
  if (blocks > 1)
    enqueue(call, kernel, 1, reductionThreads, 0, nullptr, 0, nullptr, 0, how, states, blocks,
            target);
  if (!call.scalarsOnDevice) {
    check(cudaMemcpyAsync(result, target, size, cudaMemcpyDefault, call.stream));
    check(cudaStreamSynchronize(call.stream));
  }
}

template <class T>
void dotProduct(Call &call, Index n, Vector<T> x, Vector<T> y, bool conjugating, T *result) {
  reduce(call, n, x, y, Dot<T>{{}, conjugating}, result, sizeof *result);
}

template <class T> void sumOfMagnitudes(Call &call, Index n, Vector<T> x, Real<T> *result) {
  reduce(call, n, x, x, Magnitudes<T>{}, result, sizeof *result);
}

template <class T> void euclideanNorm(Call &call, Index n, Vector<T> x, Real<T> *result) {
  reduce(call, n, x, x, Norm<T>{}, result, sizeof *result);
}

template <class T>
void findExtreme(Call &call, Index n, Vector<T> x, bool largest, void *result, int resultSize) {
  reduce(call, n, x, x, Extreme<T>{largest, resultSize}, result, resultSize);
}

#define INSTANTIATE_STORED(T)                                                                      \
  template void dotProduct(Call &, Index, Vector<T>, Vector<T>, bool, T *);                        \
  template void euclideanNorm(Call &, Index, Vector<T>, Real<T> *);
#define INSTANTIATE(T)                                                                             \
  INSTANTIATE_STORED(T)                                                                            \
  template void sumOfMagnitudes(Call &, Index, Vector<T>, Real<T> *);                              \
  template void findExtreme(Call &, Index, Vector<T>, bool, void *, int);
CUPORT_EACH_NUMBER(INSTANTIATE)
INSTANTIATE_STORED(__half)
INSTANTIATE_STORED(__nv_bfloat16)

} // namespace cuport::blas
