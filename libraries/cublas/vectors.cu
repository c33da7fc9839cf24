// The routines of level 1 that change vectors, element by element.
#include "vectors.h"

namespace cuport::blas {

constexpr int vectorThreads = 256, perThread = 4;

/// A change says which vectors it touches, reads its scalars in `start`, which says whether there
/// is anything to do, and changes one pair of elements in `apply`.
struct Change {
  static constexpr bool readsY = true, writesX = true, writesY = true;
  __device__ bool start(const void *, const void *) { return true; }
};

template <class T> struct Copy : Change {
  static constexpr bool readsY = false, writesX = false;
  __device__ void apply(T &x, T &y) const { y = x; }
};

template <class T> struct Swap : Change {
  __device__ void apply(T &x, T &y) const {
    T old = x;
    x = y;
    y = old;
  }
};

template <class T> struct AddMultiple : Change {
  static constexpr bool writesX = false;
  Factor<Wide<T>> alpha;

  __device__ bool start(const void *alphaAt, const void *) {
    alpha.value = valueOf(alpha, alphaAt);
    return !isZero(alpha.value);
  }
  __device__ void apply(T &x, T &y) const { y = T(multiplyAdd<Wide<T>>(alpha.value, x, y)); }
};

template <class T, class By> struct Scale : Change {
  static constexpr bool readsY = false, writesY = false;
  Factor<By> alpha;

  __device__ bool start(const void *alphaAt, const void *) {
    alpha.value = valueOf(alpha, alphaAt);
    return true;
  }
  __device__ void apply(T &x, T &) const { x = T(alpha.value * Wide<T>(x)); }
};

template <class T> struct Rotate : Change {
  Factor<Real<T>> c;
  Factor<T> s;

  __device__ bool start(const void *cAt, const void *sAt) {
    c.value = valueOf(c, cAt);
    s.value = valueOf(s, sAt);
    return true;
  }
  __device__ void apply(T &x, T &y) const {
    T turned = c.value * x + s.value * y;
    y = c.value * y - conjugate(s.value) * x;
    x = turned;
  }
};

template <class T> struct RotateModified : Change {
  /// A flag that says which entries are implied, and a two by two matrix by columns.
  T h[5];
  bool stored;

  __device__ bool start(const void *at, const void *) {
    for (int i = 0; i < 5 && stored; i++)
      h[i] = static_cast<const T *>(at)[i];
    if (h[0] == 0)
      h[1] = h[4] = 1;
    if (h[0] > 0)
      h[2] = -1, h[3] = 1;
    return h[0] != -2;
  }
  __device__ void apply(T &x, T &y) const {
    T turned = h[1] * x + h[3] * y;
    y = h[2] * x + h[4] * y;
    x = turned;
  }
};

template <class T, class How>
__global__ void changeVectors(Index n, T *x, Index incx, T *y, Index incy, How how,
                              const void *first, const void *second) {
  if (!how.start(first, second))
    return;
  Index start = Index(blockIdx.x) * vectorThreads * perThread + threadIdx.x;
  // The loads come first, so that they wait for memory together.
  T xs[perThread] = {}, ys[perThread] = {};
#pragma unroll
  for (int i = 0; i < perThread; i++) {
    Index at = start + i * vectorThreads;
    if (at < n)
      xs[i] = x[at * incx];
    if (How::readsY && at < n)
      ys[i] = y[at * incy];
  }
#pragma unroll
  for (int i = 0; i < perThread; i++) {
    Index at = start + i * vectorThreads;
    how.apply(xs[i], ys[i]);
    if (How::writesX && at < n)
      x[at * incx] = xs[i];
    if (How::writesY && at < n)
      y[at * incy] = ys[i];
  }
}

template <class T, class How>
static void change(const Call &call, Index n, Vector<T> x, Vector<T> y, How how,
                   const void *first = nullptr, const void *second = nullptr) {
  enqueue(call, changeVectors<T, How>, piecesOf(n, vectorThreads * perThread), vectorThreads, n,
          x.first, x.step, y.first, y.step, how, first, second);
}

template <class T> void copyVector(const Call &call, Index n, Vector<T> from, Vector<T> to) {
  change(call, n, from, to, Copy<T>{});
}

template <class T> void swapVectors(const Call &call, Index n, Vector<T> x, Vector<T> y) {
  change(call, n, x, y, Swap<T>{});
}

template <class T>
void addMultiple(const Call &call, Index n, Scalar<Wide<T>> alpha, Vector<T> x, Vector<T> y) {
  change(call, n, x, y, AddMultiple<T>{{}, alpha.factor}, alpha.at);
}

template <class T, class By> void scale(const Call &call, Index n, Scalar<By> alpha, Vector<T> x) {
  change(call, n, x, x, Scale<T, By>{{}, alpha.factor}, alpha.at);
}

template <class T>
void rotate(const Call &call, Index n, Vector<T> x, Vector<T> y, Scalar<Real<T>> c, Scalar<T> s) {
  change(call, n, x, y, Rotate<T>{{}, c.factor, s.factor}, c.at, s.at);
}

template <class T>
void rotateModified(const Call &call, Index n, Vector<T> x, Vector<T> y, const T *parameters) {
  RotateModified<T> how{{}, {}, call.scalarsOnDevice};
  for (int i = 0; i < 5 && !how.stored; i++)
    how.h[i] = parameters[i];
  change(call, n, x, y, how, how.stored ? parameters : nullptr);
}

#define INSTANTIATE_STORED(T)                                                                      \
  template void addMultiple(const Call &, Index, Scalar<Wide<T>>, Vector<T>, Vector<T>);           \
  template void scale(const Call &, Index, Scalar<Wide<T>>, Vector<T>);
#define INSTANTIATE(T)                                                                             \
  INSTANTIATE_STORED(T)                                                                            \
  template void copyVector(const Call &, Index, Vector<T>, Vector<T>);                             \
  template void swapVectors(const Call &, Index, Vector<T>, Vector<T>);                            \
  template void rotate(const Call &, Index, Vector<T>, Vector<T>, Scalar<Real<T>>, Scalar<T>);
CUPORT_EACH_NUMBER(INSTANTIATE)
INSTANTIATE_STORED(__half)
INSTANTIATE_STORED(__nv_bfloat16)
template void scale(const Call &, Index, Scalar<float>, Vector<float2>);
template void scale(const Call &, Index, Scalar<double>, Vector<double2>);
template void rotateModified(const Call &, Index, Vector<float>, Vector<float>, const float *);
template void rotateModified(const Call &, Index, Vector<double>, Vector<double>, const double *);

} // namespace cuport::blas
