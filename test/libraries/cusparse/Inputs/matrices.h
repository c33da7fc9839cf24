// Host matrices of complex doubles, and device arrays of any type, for the tests of cuSPARSE and
// cuSOLVER. These also build with nvcc, so NVIDIA's libraries can confirm them.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <library_types.h>

#include <complex>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

using Number = std::complex<double>;
using Numbers = std::vector<Number>;

inline int failures = 0;
/// Says which case is running.
inline char context[200];

#define EXPECT(holds) expect(holds, #holds, __FILE__, __LINE__)
#define OK(call) expect((call) == 0, #call, __FILE__, __LINE__)

inline bool expect(bool holds, const char *text, const char *file, int line) {
  if (!holds && failures++ < 60)
    std::printf("%s:%d: %s: %.50s\n", file, line, context, text);
  return holds;
}

inline int finish() {
  OK(cudaDeviceSynchronize());
  std::printf("%d failures\n", failures);
  return failures > 0;
}

/// The suite tries two types. With SWEEP set, a test tries all four.
inline bool sweeps() { return std::getenv("SWEEP"); }

inline std::vector<cudaDataType> floatingTypes() {
  if (sweeps())
    return {CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F};
  return {CUDA_R_32F, CUDA_C_64F};
}

inline bool isComplex(cudaDataType type) { return type == CUDA_C_32F || type == CUDA_C_64F; }

inline int below(int limit) {
  static unsigned long long state = 16;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return int((state >> 33) % limit);
}

/// A small whole number that is not 0, so that sums are exact in any order.
inline Number anyNumber(cudaDataType type) {
  double real = (1 + below(3)) * (below(2) ? 1 : -1);
  return {real, isComplex(type) ? below(5) - 2.0 : 0};
}

struct Matrix {
  int rows, columns;
  Numbers values = Numbers(size_t(rows) * columns);

  Number &operator()(int row, int column) { return values[row + size_t(column) * rows]; }
  Number operator()(int row, int column) const { return values[row + size_t(column) * rows]; }

  /// 1 transposes and 2 also conjugates, as both libraries number their operations.
  Matrix applied(int operation) const {
    if (operation == 0)
      return *this;
    Matrix result{columns, rows};
    for (int i = 0; i < rows; i++)
      for (int j = 0; j < columns; j++)
        result(j, i) = operation == 2 ? std::conj((*this)(i, j)) : (*this)(i, j);
    return result;
  }
};

inline Matrix anyMatrix(int rows, int columns, cudaDataType type) {
  Matrix result{rows, columns};
  for (Number &value : result.values)
    value = anyNumber(type);
  return result;
}

inline Matrix operator*(const Matrix &a, const Matrix &b) {
  Matrix c{a.rows, b.columns};
  for (int k = 0; k < a.columns; k++)
    for (int i = 0; i < a.rows; i++)
      if (Number value = a(i, k); value.real() != 0 || value.imag() != 0)
        for (int j = 0; j < b.columns; j++)
          c(i, j) += value * b(k, j);
  return c;
}

inline Matrix combined(Number alpha, Matrix a, Number beta, const Matrix &b) {
  for (size_t i = 0; i < a.values.size(); i++)
    a.values[i] = alpha * a.values[i] + (beta == 0.0 ? 0 : beta * b.values[i]);
  return a;
}

/// Whether the two agree, to the precision of `type` as a share of the largest value.
inline bool agree(const Numbers &got, const Numbers &wanted, cudaDataType type) {
  double tolerance = type == CUDA_R_16F || type == CUDA_R_16BF  ? 1e-2
                     : type == CUDA_R_32F || type == CUDA_C_32F ? 1e-4
                                                                : 1e-11;
  double largest = 1;
  for (Number value : wanted)
    largest = std::max(largest, std::abs(value));
  for (size_t i = 0; i < got.size() && i < wanted.size(); i++)
    if (!(std::abs(got[i] - wanted[i]) <= tolerance * largest))
      return false;
  return got.size() == wanted.size();
}

/// Calls `body` with a value of the type of one real part.
// NOLINTBEGIN(bugprone-branch-clone): the types differ.
template <class Body> void withPart(cudaDataType type, Body body) {
  if (type == CUDA_R_32F || type == CUDA_C_32F)
    body(0.0F);
  else if (type == CUDA_R_64F || type == CUDA_C_64F)
    body(0.0);
  else if (type == CUDA_R_16F)
    body(__half());
  else if (type == CUDA_R_16BF)
    body(__nv_bfloat16());
  else if (type == CUDA_R_8I)
    body(static_cast<signed char>(0));
  else if (type == CUDA_R_32I)
    body(0);
  else
    body(0LL);
}
// NOLINTEND(bugprone-branch-clone)

inline std::vector<char> encode(const Numbers &numbers, cudaDataType type) {
  std::vector<char> bytes;
  withPart(type, [&](auto part) {
    for (Number number : numbers)
      for (int i = 0; i <= isComplex(type); i++) {
        part = static_cast<decltype(part)>(i ? number.imag() : number.real());
        bytes.resize(bytes.size() + sizeof part);
        std::memcpy(&bytes.back() + 1 - sizeof part, &part, sizeof part);
      }
  });
  return bytes;
}

enum class Memory { Device, Managed, Pinned };
inline Memory memory = Memory::Device;

/// An array inside a larger allocation, whose ends must keep their bytes.
class Array {
public:
  Array(const Numbers &numbers, cudaDataType type) : type(type), size(numbers.size()) {
    std::vector<char> bytes = encode(numbers, type);
    bytes.insert(bytes.begin(), margin, 'm');
    bytes.insert(bytes.end(), margin, 'm');
    room = bytes.size();
    OK(memory == Memory::Device    ? cudaMalloc(&start, room)
       : memory == Memory::Managed ? cudaMallocManaged(&start, room)
                                   : cudaMallocHost(&start, room));
    OK(cudaMemcpy(start, bytes.data(), room, cudaMemcpyDefault));
    OK(cudaStreamSynchronize(nullptr));
  }
  Array(size_t size, cudaDataType type) : Array(Numbers(size, 77), type) {}
  Array(const Array &) = delete;
  ~Array() { isPinned ? cudaFreeHost(start) : cudaFree(start); }

  template <class T> operator T *() const { return reinterpret_cast<T *>(start + margin); }

  Numbers read() const {
    std::vector<char> bytes(room), ends(margin, 'm');
    OK(cudaDeviceSynchronize());
    OK(cudaMemcpy(bytes.data(), start, room, cudaMemcpyDefault));
    EXPECT(!std::memcmp(bytes.data(), ends.data(), margin));
    EXPECT(!std::memcmp(&bytes[room - margin], ends.data(), margin));
    Numbers numbers;
    withPart(type, [&](auto part) {
      auto *parts = reinterpret_cast<decltype(part) *>(&bytes[margin]);
      for (size_t i = 0; i < size; i++)
        numbers.push_back(isComplex(type) ? Number(double(parts[2 * i]), double(parts[2 * i + 1]))
                                          : double(parts[i]));
    });
    return numbers;
  }

  bool holds(const Numbers &wanted) const { return agree(read(), wanted, type); }

  const cudaDataType type;
  const size_t size;

private:
  static constexpr size_t margin = 128;
  char *start = nullptr;
  size_t room = 0;
  bool isPinned = memory == Memory::Pinned;
};

/// A dense matrix on the device, with a gap after each row or column.
struct DeviceMatrix {
  DeviceMatrix(const Matrix &host, cudaDataType type, bool byRows = false)
      : rows(host.rows), columns(host.columns), leading((byRows ? columns : rows) + 3),
        byRows(byRows), array(laidOut(host), type) {}

  size_t place(int row, int column) const {
    return byRows ? size_t(row) * leading + column : row + size_t(column) * leading;
  }

  Numbers laidOut(const Matrix &host) const {
    Numbers numbers(size_t(leading) * (byRows ? rows : columns), 1);
    for (int i = 0; i < rows; i++)
      for (int j = 0; j < columns; j++)
        numbers[place(i, j)] = host(i, j);
    return numbers;
  }

  /// Also checks that the gaps are untouched.
  Matrix read() const {
    Numbers numbers = array.read();
    Matrix host{rows, columns};
    for (int i = 0; i < rows; i++)
      for (int j = 0; j < columns; j++)
        std::swap(host(i, j) = 1, numbers[place(i, j)]);
    EXPECT(numbers == Numbers(numbers.size(), 1));
    return host;
  }

  bool holds(const Matrix &wanted) const { return agree(read().values, wanted.values, array.type); }

  int rows, columns, leading;
  bool byRows;
  Array array;
};

/// Calls the form of a routine whose letter suits `type`. In `arguments`, `Value` is that type.
#define TYPED(type, s, d, c, z, arguments)                                                         \
  ((type) == CUDA_R_32F ? [&] {                                                                    \
    using Value [[maybe_unused]] = float;                                                          \
    return s arguments;                                                                            \
  }()                                                                                              \
   : (type) == CUDA_R_64F ? [&] {                                                                  \
       using Value [[maybe_unused]] = double;                                                      \
       return d arguments;                                                                         \
     }()                                                                                           \
   : (type) == CUDA_C_32F ? [&] {                                                                  \
       using Value [[maybe_unused]] = cuComplex;                                                   \
       return c arguments;                                                                         \
     }()                                                                                           \
                          : [&] {                                                                  \
                              using Value [[maybe_unused]] = cuDoubleComplex;                      \
                              return z arguments;                                                  \
                            }())
