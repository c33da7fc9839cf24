// The routines for vectors.
#include "api.h"
#include "vectors.h"

namespace cuport::blas {
namespace {

template <class T>
void axpy(Call &call, Index n, const Wide<T> *alpha, const T *x, Index incx, T *y, Index incy) {
  if (n > 0)
    addMultiple<T>(call, n, {call, alpha}, {x, n, incx}, {y, n, incy});
}

template <class T> void copy(Call &call, Index n, const T *x, Index incx, T *y, Index incy) {
  if (n > 0)
    copyVector<T>(call, n, {x, n, incx}, {y, n, incy});
}

template <class T> void swap(Call &call, Index n, T *x, Index incx, T *y, Index incy) {
  if (n > 0)
    swapVectors<T>(call, n, {x, n, incx}, {y, n, incy});
}

template <class T, class By> void scal(Call &call, Index n, const By *alpha, T *x, Index incx) {
  if (n > 0 && incx > 0)
    scale<T, By>(call, n, {call, alpha}, {x, n, incx});
}

template <class T, class Sine>
void rot(Call &call, Index n, T *x, Index incx, T *y, Index incy, const Real<T> *c, const Sine *s) {
  if (n > 0)
    rotate<T>(call, n, {x, n, incx}, {y, n, incy}, {call, c}, {call, s});
}

template <class T>
void rotm(Call &call, Index n, T *x, Index incx, T *y, Index incy, const T *parameters) {
  if (n <= 0)
    return;
  require(parameters);
  rotateModified<T>(call, n, {x, n, incx}, {y, n, incy}, parameters);
}

template <class T>
void dot(Call &call, Index n, const T *x, Index incx, const T *y, Index incy, T *result,
         bool conjugating = false) {
  dotProduct<T>(call, most(n, 0), {x, n, incx}, {y, n, incy}, conjugating, result);
}

template <class T>
void dotc(Call &call, Index n, const T *x, Index incx, const T *y, Index incy, T *result) {
  dot(call, n, x, incx, y, incy, result, true);
}

/// The routines that reduce one vector take it for empty unless its increment is positive.
Index lengthOf(Index n, Index incx) { return incx > 0 ? most(n, 0) : 0; }

template <class T> void asum(Call &call, Index n, const T *x, Index incx, Real<T> *result) {
  sumOfMagnitudes<T>(call, lengthOf(n, incx), {x, 0, incx}, result);
}

template <class T> void nrm2(Call &call, Index n, const T *x, Index incx, Real<T> *result) {
  euclideanNorm<T>(call, lengthOf(n, incx), {x, 0, incx}, result);
}

template <class T, class I> void amax(Call &call, Index n, const T *x, Index incx, I *result) {
  findExtreme<T>(call, lengthOf(n, incx), {x, 0, incx}, true, result, sizeof(I));
}

template <class T, class I> void amin(Call &call, Index n, const T *x, Index incx, I *result) {
  findExtreme<T>(call, lengthOf(n, incx), {x, 0, incx}, false, result, sizeof(I));
}

/// Calls `body` with a null pointer to the type that `stored` names.
template <class Body> void withStoredType(cudaDataType stored, Body body) {
  auto tryType = [&](auto *pointer) {
    bool matches = stored == typeOf<std::remove_pointer_t<decltype(pointer)>>();
    if (matches)
      body(pointer);
    return matches;
  };
  requireSupport(tryType((float *)nullptr) || tryType((double *)nullptr) ||
                 tryType((float2 *)nullptr) || tryType((double2 *)nullptr) ||
                 tryType((__half *)nullptr) || tryType((__nv_bfloat16 *)nullptr));
}

void axpyEx(Call &call, Index n, const void *alpha, cudaDataType alphaType, const void *x,
            cudaDataType xType, Index incx, void *y, cudaDataType yType, Index incy,
            cudaDataType sumType) {
  withStoredType(xType, [&](auto *typed) {
    using T = std::remove_pointer_t<decltype(typed)>;
    requireSupport(yType == xType && sumType == typeOf<Wide<T>>() && alphaType == sumType);
    axpy(call, n, static_cast<const Wide<T> *>(alpha), static_cast<const T *>(x), incx,
         static_cast<T *>(y), incy);
  });
}

void scalEx(Call &call, Index n, const void *alpha, cudaDataType alphaType, void *x,
            cudaDataType xType, Index incx, cudaDataType sumType) {
  withStoredType(xType, [&](auto *typed) {
    using T = std::remove_pointer_t<decltype(typed)>;
    requireSupport(sumType == typeOf<Wide<T>>());
    if (alphaType == sumType)
      return scal(call, n, static_cast<const Wide<T> *>(alpha), static_cast<T *>(x), incx);
    requireSupport(alphaType == typeOf<Real<Wide<T>>>());
    scal(call, n, static_cast<const Real<Wide<T>> *>(alpha), static_cast<T *>(x), incx);
  });
}

template <bool Conjugating>
void dotEx(Call &call, Index n, const void *x, cudaDataType xType, Index incx, const void *y,
           cudaDataType yType, Index incy, void *result, cudaDataType resultType,
           cudaDataType sumType) {
  withStoredType(xType, [&](auto *typed) {
    using T = std::remove_pointer_t<decltype(typed)>;
    requireSupport(yType == xType && resultType == xType && sumType == typeOf<Wide<T>>());
    dot(call, n, static_cast<const T *>(x), incx, static_cast<const T *>(y), incy,
        static_cast<T *>(result), Conjugating);
  });
}

void nrm2Ex(Call &call, Index n, const void *x, cudaDataType xType, Index incx, void *result,
            cudaDataType resultType, cudaDataType sumType) {
  withStoredType(xType, [&](auto *typed) {
    using T = std::remove_pointer_t<decltype(typed)>;
    requireSupport(resultType == typeOf<Real<T>>() &&
                   (sumType == typeOf<Wide<T>>() || sumType == typeOf<Real<Wide<T>>>()));
    nrm2(call, n, static_cast<const T *>(x), incx, static_cast<Real<T> *>(result));
  });
}

} // namespace
} // namespace cuport::blas

CUPORT_DEFINE_CLASSICS(CUPORT_BLAS_LEVEL1)
CUPORT_DEFINE_EXTRAS(CUPORT_BLAS_LEVEL1_EXTRAS)
