// rotg and rotmg, which run on the host or in one thread, as the pointer mode says.
#include "api.h"

namespace cuport::blas {

template <class T> CUPORT_BOTH void findRotation(T *a, T *b, Real<T> *c, T *s) {
  using R = Real<T>;
  R sizeA = modulus(*a), sizeB = modulus(*b), size = length(sizeA, sizeB);
  if constexpr (isComplex<T>) {
    if (sizeA == 0) {
      *c = 0;
      *s = fromReal<T>(1);
      *a = *b;
      return;
    }
    T direction = {a->x / sizeA, a->y / sizeA};
    *c = sizeA / size;
    *s = direction * T{b->x / size, -b->y / size};
    *a = size * direction;
  } else {
    R r = (sizeA > sizeB ? *a : *b) < 0 ? -size : size;
    *c = size == 0 ? 1 : *a / r;
    *s = size == 0 ? 0 : *b / r;
    *a = r;
    // One number from which both can be found again.
    *b = size == 0 || sizeA > sizeB ? *s : *c != 0 ? 1 / *c : 1;
  }
}

template <class T> CUPORT_BOTH void findModifiedRotation(T *d1, T *d2, T *x1, const T *y1, T *out) {
  T p1 = *d1 * *x1, p2 = *d2 * *y1, q1 = p1 * *x1, q2 = p2 * *y1;
  if (*d1 >= 0 && p2 == 0) {
    out[0] = -2;
    return;
  }
  // The matrix, by columns. With a flag of 0 its diagonal is implied, and with 1 the rest.
  bool keepsOrder = absolute(q1) > absolute(q2);
  T flag = keepsOrder ? 0 : 1, h[4] = {1, -1, 1, 1};
  if (keepsOrder)
    h[1] = -*y1 / *x1, h[2] = p2 / p1;
  else
    h[0] = p1 / p2, h[3] = *x1 / *y1;
  T u = h[0] * h[3] - h[1] * h[2];
  T weights[2] = {(keepsOrder ? *d1 : *d2) / u, (keepsOrder ? *d2 : *d1) / u};
  T x = (keepsOrder ? *x1 : *y1) * u;
  if (*d1 < 0 || (keepsOrder ? u <= 0 : q2 < 0)) {
    flag = -1;
    h[0] = h[1] = h[2] = h[3] = weights[0] = weights[1] = x = 0;
  }

  // Keep the weights in range by scaling the rows.
  constexpr T step = 4096, range = step * step;
  for (int row = 0; row < 2; row++)
    for (T size = absolute(weights[row]);
         size != 0 && size < T(INFINITY) && (size <= 1 / range || size >= range);
         size = absolute(weights[row])) {
      T by = size >= range ? step : 1 / step;
      flag = -1;
      weights[row] /= by * by;
      h[row] *= by;
      h[row + 2] *= by;
      x *= row == 0 ? by : 1;
    }

  *d1 = weights[0];
  *d2 = weights[1];
  *x1 = x;
  out[0] = flag;
  for (int i = 0; i < 4; i++)
    if (flag < 0 || (flag > 0) == (i % 3 == 0))
      out[i + 1] = h[i];
}

template <class T> __global__ void rotationKernel(T *a, T *b, Real<T> *c, T *s) {
  findRotation(a, b, c, s);
}

template <class T>
__global__ void modifiedRotationKernel(T *d1, T *d2, T *x1, const T *y1, T *out) {
  findModifiedRotation(d1, d2, x1, y1, out);
}

template <class T> static void rotg(Call &call, T *a, T *b, Real<T> *c, T *s) {
  require(a && b && c && s);
  if (call.scalarsOnDevice)
    enqueue(call, rotationKernel<T>, 1, 1, a, b, c, s);
  else
    findRotation(a, b, c, s);
}

template <class T> static void rotmg(Call &call, T *d1, T *d2, T *x1, const T *y1, T *out) {
  require(d1 && d2 && x1 && y1 && out);
  if (call.scalarsOnDevice)
    enqueue(call, modifiedRotationKernel<T>, 1, 1, d1, d2, x1, y1, out);
  else
    findModifiedRotation(d1, d2, x1, y1, out);
}

} // namespace cuport::blas

CUPORT_BLAS_ROTATIONS(CUPORT_DEFINE_V2, int)
