// What the kernels share: arithmetic, access to values of any type, searches, and launching.
#pragma once

#include "operands.h"
#include "status.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <type_traits>

namespace cuport::sparse {

template <class Real> struct alignas(2 * sizeof(Real)) Complex {
  Real x, y;

  __device__ Complex operator+(Complex b) const { return {x + b.x, y + b.y}; }
  __device__ Complex operator-(Complex b) const { return {x - b.x, y - b.y}; }
  __device__ Complex operator*(Complex b) const { return {x * b.x - y * b.y, x * b.y + y * b.x}; }
  /// Scaling the divisor first keeps its square in range.
  __device__ Complex operator/(Complex b) const {
    Real size = fabs(b.x) + fabs(b.y), u = b.x / size, v = b.y / size, divisor = u * b.x + v * b.y;
    return {(x * u + y * v) / divisor, (y * u - x * v) / divisor};
  }
};

template <class T> constexpr bool isComplex = !std::is_arithmetic_v<T>;

template <class T> __device__ T conjugate(T value) {
  if constexpr (isComplex<T>)
    value.y = -value.y;
  return value;
}

template <class T> __device__ bool isZero(T value) {
  if constexpr (isComplex<T>)
    return value.x == 0 && value.y == 0;
  else
    return value == 0;
}

template <class T> __device__ void addAtomically(T *to, T value) {
  if constexpr (isComplex<T>) {
    atomicAdd(&to->x, value.x);
    atomicAdd(&to->y, value.y);
  } else {
    atomicAdd(to, value);
  }
}

template <class T> __device__ T &element(Values values, Index i) {
  return static_cast<T *>(values.at)[i];
}

/// Element `i`, of a type that widens to T.
template <class T> __device__ T load(Values values, Index i) {
  cudaDataType type = values.type;
  if constexpr (isComplex<T>) {
    using Real = decltype(T::x);
    if (type == CUDA_R_32F || type == CUDA_R_64F)
      return {element<Real>(values, i), 0};
    T value = element<T>(values, i);
    return values.isConjugated ? conjugate(value) : value;
  } else if constexpr (std::is_same_v<T, double>) {
    return type == CUDA_R_64F ? element<double>(values, i) : element<float>(values, i);
  } else if constexpr (std::is_same_v<T, int>) {
    return type == CUDA_R_32I ? element<int>(values, i) : element<signed char>(values, i);
  } else {
    if (type == CUDA_R_32F)
      return element<float>(values, i);
    if (type == CUDA_R_16F)
      return __half2float(element<__half>(values, i));
    if (type == CUDA_R_16BF)
      return __bfloat162float(element<__nv_bfloat16>(values, i));
    return element<signed char>(values, i);
  }
}

template <class T> __device__ void store(Values values, Index i, T value) {
  if constexpr (!std::is_same_v<T, float>)
    element<T>(values, i) = value;
  else if (values.type == CUDA_R_32F)
    element<float>(values, i) = value;
  else if (values.type == CUDA_R_16F)
    element<__half>(values, i) = __float2half(value);
  else
    element<__nv_bfloat16>(values, i) = __float2bfloat16(value);
}

/// A `Factor` in the type of the arithmetic.
template <class T> struct Scalar {
  T value;
  const T *onDevice;

  __device__ Scalar(T value, const T *onDevice) : value(value), onDevice(onDevice) {}
  explicit Scalar(const Factor &factor) : onDevice(static_cast<const T *>(factor.onDevice)) {
    if constexpr (isComplex<T>)
      value.x = factor.real, value.y = factor.imaginary;
    else
      value = factor.real;
  }

  __device__ T get() const { return onDevice ? *onDevice : value; }
};

template <class T> struct Update {
  Scalar<T> alpha, beta;

  __device__ Update(Scalar<T> alpha, Scalar<T> beta) : alpha(alpha), beta(beta) {}
  explicit Update(const Scaling &scaling) : alpha(scaling.alpha), beta(scaling.beta) {}

  /// The old value is not read if beta is 0, so it may be a NaN.
  __device__ void apply(Values to, Index i, T product) const {
    T result = alpha.get() * product, kept = beta.get();
    store(to, i, isZero(kept) ? result : result + kept * load<T>(to, i));
  }
};

/// The first index from `low` below `high` at which `holds` is true, as it is at all later ones.
template <class Integer = Index, class Test>
__device__ Integer firstWhere(std::common_type_t<Integer> low, std::common_type_t<Integer> high,
                              Test holds) {
  while (low < high) {
    Integer middle = low + (high - low) / 2;
    if (holds(middle))
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

__device__ inline Index rowOf(const Sparse &a, Index entry, Index batch = 0) {
  Index skipped = batch * a.rowDataStride;
  if (!a.isCompressed)
    return a.rowData[skipped + entry];
  return firstWhere(0, a.rows - 1, [&](Index row) { return a.rowData[skipped + row + 1] > entry; });
}

constexpr int blockSize = 256;

__device__ inline Index threadIndex() { return Index(blockIdx.x) * blockSize + threadIdx.x; }

__host__ __device__ inline Index divideUp(Index count, Index size) {
  return (count + size - 1) / size;
}

/// Unlike chevrons, this tells of its own failure without taking the program's last error.
template <class... Parameters, class... Arguments>
void launchBlocks(void (*kernel)(Parameters...), cudaStream_t stream, Index blocks, int threads,
                  const Arguments &...arguments) {
  requireSupport(blocks <= INT32_MAX);
  cudaLaunchConfig_t configuration = {};
  configuration.gridDim = dim3(blocks);
  configuration.blockDim = dim3(threads);
  configuration.stream = stream;
  if (blocks > 0)
    check(cudaLaunchKernelEx(&configuration, kernel, Parameters(arguments)...));
}

/// Launches at least `threads` threads. The kernel's first parameter is that count.
template <class Kernel, class... Arguments>
void launch(Kernel kernel, cudaStream_t stream, Index threads, const Arguments &...arguments) {
  launchBlocks(kernel, stream, divideUp(threads, blockSize), blockSize, threads, arguments...);
}

/// Calls `body` with a value of the floating-point type that `type` names.
template <class Body> void withFloatingType(cudaDataType type, Body body) {
  if (type == CUDA_R_32F)
    body(float());
  else if (type == CUDA_R_64F)
    body(double());
  else if (type == CUDA_C_32F)
    body(Complex<float>());
  else
    body(Complex<double>());
}

template <class Body> void withType(cudaDataType type, Body body) {
  if (type == CUDA_R_32I)
    body(int());
  else
    withFloatingType(type, body);
}

} // namespace cuport::sparse
