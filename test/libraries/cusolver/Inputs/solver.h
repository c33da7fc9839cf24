// What the tests of cuSOLVER share.
#pragma once

#include "../../cusparse/Inputs/matrices.h"

#include <cusolverDn.h>

#define DENSE(type, name, arguments)                                                               \
  TYPED(type, cusolverDnS##name, cusolverDnD##name, cusolverDnC##name, cusolverDnZ##name, arguments)
/// For a routine whose name begins otherwise for complex types.
#define DENSE_AS(type, real, complex, name, arguments)                                             \
  TYPED(type, cusolverDnS##real##name, cusolverDnD##real##name, cusolverDnC##complex##name,        \
        cusolverDnZ##complex##name, arguments)

inline const cudaDataType allTypes[] = {CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F};

inline cusolverDnHandle_t handle;
inline cusolverDnParams_t options;
inline cudaStream_t stream;

inline void startSolver() {
  OK(cusolverDnCreate(&handle));
  OK(cusolverDnCreateParams(&options));
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  OK(cusolverDnSetStream(handle, stream));
}

inline cudaDataType realType(cudaDataType type) {
  return type == CUDA_R_32F || type == CUDA_C_32F ? CUDA_R_32F : CUDA_R_64F;
}

/// Workspaces of the sizes that a routine asked for. It frees them once the routine is done.
struct Work {
  ~Work() {
    OK(cudaDeviceSynchronize());
    OK(cudaFree(memory));
  }

  template <class T> operator T *() {
    if (!memory)
      OK(cudaMalloc(&memory, count * sizeof(Number) + deviceBytes));
    return static_cast<T *>(memory);
  }

  void *host() {
    onHost.resize(hostBytes);
    return onHost.data();
  }

  int count = 0;
  size_t deviceBytes = 0, hostBytes = 0;
  void *memory = nullptr;
  std::vector<char> onHost;
};

#define SIZES(work) &(work).deviceBytes, &(work).hostBytes
#define SPACES(work) work, (work).deviceBytes, (work).host(), (work).hostBytes

struct Info : Array {
  explicit Info(int count = 1) : Array(count, CUDA_R_32I) {}
  bool is(int value) const { return read() == Numbers(size, value); }
};

inline Matrix diagonal(const Numbers &values) {
  Matrix result{int(values.size()), int(values.size())};
  for (int i = 0; i < result.rows; i++)
    result(i, i) = values[i];
  return result;
}

inline Matrix identity(int size) { return diagonal(Numbers(size, 1)); }

inline Matrix block(const Matrix &a, int rows, int columns, int firstColumn = 0) {
  Matrix result{rows, columns};
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      result(i, j) = a(i, firstColumn + j);
  return result;
}

/// `a` with `other` in place of all that lies outside one triangle.
inline Matrix triangle(Matrix a, cublasFillMode_t fill, Number other = 0) {
  for (int i = 0; i < a.rows; i++)
    for (int j = 0; j < a.columns; j++)
      if (fill == CUBLAS_FILL_MODE_LOWER ? i < j : i > j)
        a(i, j) = other;
  return a;
}

inline Matrix anyHermitian(int size, cudaDataType type) {
  Matrix a = anyMatrix(size, size, type);
  return combined(1, a, 1, a.applied(2));
}

inline Matrix anyPositive(int size, cudaDataType type) {
  return combined(1, anyHermitian(size, type), 8 + 4 * size, identity(size));
}

inline bool agree(const Matrix &got, const Matrix &wanted, cudaDataType type) {
  return agree(got.values, wanted.values, type);
}

inline bool isOrthonormal(const Matrix &q, cudaDataType type) {
  return agree(q.applied(2) * q, identity(q.columns), type);
}
