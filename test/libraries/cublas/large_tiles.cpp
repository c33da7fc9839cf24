// Batches that fill a GPU with the largest tiles or with single columns, in each layout and with
// ragged edges. The elements are -1, 0 and 1, so the results are exact, and each is checked through
// a product with a vector.
// RUN: %cuport-nvcc -O1 %s -lcublas -o %t && %t && env CUPORT_BLAS=gpu %t
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <vector>

static cublasHandle_t handle;
static int batches, failures;

static unsigned engine() {
  static unsigned state = 1;
  state = state * 1664525 + 1013904223;
  return state >> 8;
}

template <class T> struct Batch {
  int rows, columns;
  bool isTurned;
  std::vector<T> values;
  T *onDevice = nullptr;

  Batch(int rows, int columns, bool isTurned)
      : rows(rows), columns(columns), isTurned(isTurned), values(size_t(step()) * batches) {
    const T choices[] = {T(-1.0f), T(0.0f), T(1.0f)};
    for (T &value : values)
      value = choices[engine() % 3];
    cudaMalloc((void **)&onDevice, bytes());
    cudaMemcpy(onDevice, values.data(), bytes(), cudaMemcpyHostToDevice);
  }
  Batch(const Batch &) = delete;
  ~Batch() { cudaFree(onDevice); }

  int step() const { return rows * columns; }
  int leading() const { return isTurned ? columns : rows; }
  size_t bytes() const { return values.size() * sizeof(T); }
  cublasOperation_t operation() const { return isTurned ? CUBLAS_OP_T : CUBLAS_OP_N; }

  std::vector<double> times(int batch, const std::vector<double> &x) const {
    std::vector<double> y(rows);
    for (int j = 0; j < columns; j++)
      for (int i = 0; i < rows; i++)
        y[i] += x[j] * float(values[batch * step() + (isTurned ? i * columns + j : j * rows + i)]);
    return y;
  }
};

template <class In, class Out, class Scale>
void check(cudaDataType in, cudaDataType out, cublasComputeType_t compute, int turns, int k,
           int n = 496) {
  constexpr int m = 368;
  Batch<In> a(m, k, turns & 1), b(k, n, turns & 2);
  Batch<Out> c(m, n, false);
  std::vector<double> x(n);
  for (double &each : x)
    each = double(1 + engine() % 1000);
  const std::vector<double> old = c.times(batches - 1, x);
  const Scale one = 1, beta = turns % 3 ? 1 : 0;
  bool holds = cublasGemmStridedBatchedEx(
                   handle, a.operation(), b.operation(), m, n, k, &one, a.onDevice, in, a.leading(),
                   a.step(), b.onDevice, in, b.leading(), b.step(), &beta, c.onDevice, out, m,
                   c.step(), batches, compute, CUBLAS_GEMM_DEFAULT) == CUBLAS_STATUS_SUCCESS;
  holds &=
      cudaMemcpy(c.values.data(), c.onDevice, c.bytes(), cudaMemcpyDeviceToHost) == cudaSuccess;
  const std::vector<double> got = c.times(batches - 1, x);
  const std::vector<double> product = a.times(batches - 1, b.times(batches - 1, x));
  for (int i = 0; i < m; i++)
    holds &= got[i] == product[i] + beta * old[i];
  if (!holds)
    std::printf("wrong from type %d to %d, turns %d, depth %d\n", in, out, turns, k);
  failures += !holds;
}

int main() {
  int multiprocessors = 0;
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
  batches = 1 + multiprocessors / 7;
  cublasCreate(&handle);
  for (int k : {80, 464}) {
    for (int turns = 0; turns < 4; turns++) {
      check<__half, float, float>(CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F, turns, k);
      check<__nv_bfloat16, __nv_bfloat16, float>(CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F,
                                                 turns, k);
      check<float, float, float>(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32, turns, k);
    }
    check<signed char, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, 1, k);
  }
  // These need no tiles.
  batches = multiprocessors;
  for (int turns = 0; turns < 4; turns++) {
    check<__half, __half, float>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F, turns, 13, 1);
    check<__nv_bfloat16, float, float>(CUDA_R_16BF, CUDA_R_32F, CUBLAS_COMPUTE_32F, turns, 29, 1);
    check<float, float, float>(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F, turns, 16, 1);
    check<double, double, double>(CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F, turns, 100, 1);
  }
  cublasDestroy(handle);
  return failures != 0;
}
