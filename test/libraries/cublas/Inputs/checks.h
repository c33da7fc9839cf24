// Seeded cases for cuBLAS, checked against plain loops over complex doubles. The values are small
// whole numbers, so most results are exact. What a routine must not read is NaN, and all that it
// must not write is compared too. The tests also pass with NVIDIA's library.
#pragma once

#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <string>
#include <tuple>
#include <vector>

using Number = std::complex<double>;
inline constexpr Number poison = {NAN, NAN};

inline cublasHandle_t handle;
inline cudaStream_t stream;
inline unsigned long long state;
inline int failures, round_;
/// With the arguments `all [ROUNDS]`: every type, larger sizes and more rounds.
inline bool thorough;

inline int below(int limit) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return int((state >> 33) % limit);
}
template <class T> T oneOf(std::initializer_list<T> choices) {
  return choices.begin()[below(int(choices.size()))];
}
inline int anySize() {
  return thorough && below(8) == 0 ? oneOf({128, 200, 256, 321})
                                   : oneOf({1, 2, 5, 16, 17, 33, 64, 70});
}
inline int anyStep() { return oneOf({1, 1, 2, -1, -3}); }
inline cublasOperation_t anyOperation() { return cublasOperation_t(below(3)); }

inline void expect(bool holds, const std::string &what) {
  if (!holds && failures++ < 20)
    std::printf("round %d: %s\n", round_, what.c_str());
}
#define OK(call) expect((call) == CUBLAS_STATUS_SUCCESS, #call)

template <class T>
constexpr bool isComplex = std::is_same_v<T, cuComplex> || std::is_same_v<T, cuDoubleComplex>;
template <class T>
using Real = std::conditional_t<std::is_same_v<T, cuComplex>, float,
                                std::conditional_t<isComplex<T>, double, T>>;
template <class T> constexpr double rounding = sizeof(Real<T>) == 8 ? 1e-11 : 2e-4;

template <class T> T narrow(Number x) {
  if constexpr (isComplex<T>)
    return {Real<T>(x.real()), Real<T>(x.imag())};
  else if constexpr (std::is_integral_v<T>)
    return std::isnan(x.real()) ? 99 : T(x.real());
  else
    return T(x.real());
}
template <class T> Number widen(T x) {
  if constexpr (isComplex<T>)
    return {x.x, x.y};
  else if constexpr (std::is_arithmetic_v<T>)
    return double(x);
  else
    return float(x);
}
template <class T> Number anyValue() { return {below(7) - 3.0, isComplex<T> ? below(7) - 3.0 : 0}; }

/// The routine for `T`, of four or of two.
template <class T, class... Routines> auto pick(Routines... routines) {
  constexpr int index = (sizeof(Real<T>) == 8) + 2 * isComplex<T>;
  return std::get<index % sizeof...(Routines)>(std::tuple(routines...));
}
#define BLAS(name) pick<T>(cublasS##name, cublasD##name, cublasC##name, cublasZ##name)
#define EITHER(real, complex)                                                                      \
  pick<T>(cublasS##real, cublasD##real, cublasC##complex, cublasZ##complex)

/// Device memory, and the values that it should hold.
template <class T> class Array {
public:
  std::vector<Number> values;

  explicit Array(size_t size, bool poisoned = false)
      : values(size, poison), skipped(below(2) * 16) {
    for (Number &value : values)
      value = poisoned ? poison : anyValue<T>();
    cudaMalloc(&memory, (size + skipped + 1) * sizeof(T));
  }
  Array(const Array &) = delete;
  ~Array() { cudaFree(memory); }

  Number &operator[](size_t index) { return values[index]; }
  T *pointer() const { return memory + skipped; }

  T *send() {
    std::vector<T> host(values.size());
    std::transform(values.begin(), values.end(), host.begin(), narrow<T>);
    cudaMemcpy(pointer(), host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
    return pointer();
  }

  std::vector<Number> fetch() const {
    std::vector<T> host(values.size());
    cudaMemcpy(host.data(), pointer(), host.size() * sizeof(T), cudaMemcpyDeviceToHost);
    std::vector<Number> found(host.size());
    std::transform(host.begin(), host.end(), found.begin(), widen<T>);
    return found;
  }

  void check(const std::string &name, double tolerance = 0) const {
    std::vector<Number> found = fetch();
    for (size_t i = 0; i < found.size(); i++) {
      Number wanted = widen(narrow<T>(values[i]));
      if (std::isnan(wanted.real())
              ? !std::isnan(found[i].real())
              : !(std::abs(found[i] - wanted) <= tolerance * (1 + std::abs(wanted))))
        return expect(false, name + " of " + std::to_string(sizeof(T)) + " bytes: element " +
                                 std::to_string(i) + " is " + std::to_string(found[i].real()) +
                                 ", not " + std::to_string(wanted.real()));
    }
  }

private:
  T *memory = nullptr;
  int skipped;
};

inline bool onDevice() { return round_ % 2; }

/// A scalar, where this round's pointer mode wants it.
template <class T> struct Scalar {
  Array<T> device{1};
  T host;
  Number value;

  Scalar() : Scalar(below(4) ? anyValue<T>() : Number(below(2))) {}
  explicit Scalar(Number value) : host(narrow<T>(value)), value(value) { device[0] = value; }
  T *at() { return onDevice() ? device.send() : &host; }
  Number result() const { return onDevice() ? device.fetch()[0] : widen(host); }
};

struct Dense {
  int rows, columns;
  std::vector<Number> values;

  Dense(int rows, int columns) : rows(rows), columns(columns), values(size_t(rows) * columns) {}
  Number &operator()(int i, int j) { return values[i + size_t(j) * rows]; }
  Number operator()(int i, int j) const { return values[i + size_t(j) * rows]; }

  template <class Make> static Dense of(int rows, int columns, Make make) {
    Dense result(rows, columns);
    for (int j = 0; j < columns; j++)
      for (int i = 0; i < rows; i++)
        result(i, j) = make(i, j);
    return result;
  }
  template <class T> static Dense any(int rows, int columns) {
    return of(rows, columns, [](int, int) { return anyValue<T>(); });
  }

  Dense under(cublasOperation_t operation) const {
    if (operation == CUBLAS_OP_N)
      return *this;
    return of(columns, rows, [&](int i, int j) {
      return operation == CUBLAS_OP_C ? std::conj((*this)(j, i)) : (*this)(j, i);
    });
  }
  Dense operator+(const Dense &other) const {
    return of(rows, columns, [&](int i, int j) { return (*this)(i, j) + other(i, j); });
  }
  Dense operator*(Number factor) const {
    return of(rows, columns, [&](int i, int j) { return factor * (*this)(i, j); });
  }
  Dense operator*(const Dense &other) const {
    Dense result(rows, other.columns);
#pragma omp parallel for if (other.columns > 500)
    for (int j = 0; j < other.columns; j++)
      for (int l = 0; l < columns; l++) {
        auto *sum = reinterpret_cast<double *>(result.values.data() + size_t(j) * rows);
        const auto *x = reinterpret_cast<const double *>(values.data() + size_t(l) * rows);
        double real = other(l, j).real(), imaginary = other(l, j).imag();
        for (int i = 0; i < 2 * rows; i += 2) {
          sum[i] += x[i] * real - x[i + 1] * imaginary;
          sum[i + 1] += x[i] * imaginary + x[i + 1] * real;
        }
      }
    return result;
  }
};

/// A matrix on the device. `place` gives each element's index, or -1 if it is not stored.
template <class T> struct Stored : Array<T> {
  using Place = std::function<int(int, int)>;
  Dense dense;
  int leading;
  Place place;

  Stored(const Dense &matrix, int leading, size_t size, Place where)
      : Array<T>(size, true), dense(matrix), leading(leading), place(std::move(where)) {
    set(matrix);
  }
  /// By columns, with some padding.
  explicit Stored(const Dense &matrix)
      : Stored(matrix, std::max(matrix.rows, 1) + oneOf({0, 0, 3, 8})) {}
  Stored(const Dense &matrix, int leading)
      : Stored(matrix, leading, size_t(leading) * matrix.columns,
               [leading](int i, int j) { return i + j * leading; }) {}

  static Stored vector(const Dense &column, int step) {
    int start = step < 0 ? (1 - column.rows) * step : 0;
    return {column, step, size_t(column.rows) * std::abs(step),
            [=](int i, int) { return start + i * step; }};
  }
  static Stored anyVector(int n, int step = anyStep()) { return vector(Dense::any<T>(n, 1), step); }

  void set(const Dense &matrix) {
    for (int j = 0; j < matrix.columns; j++)
      for (int i = 0; i < matrix.rows; i++)
        if (place(i, j) >= 0)
          this->values[place(i, j)] = matrix(i, j);
  }
  /// As a result that a beta of 0 must not read.
  T *sendFor(Number beta) {
    if (beta == 0.0)
      set(dense * poison);
    return this->send();
  }
  void shouldBe(const Dense &matrix, const std::string &name, double tolerance = 0) {
    set(matrix);
    this->check(name, tolerance);
  }
};

/// One triangle of a matrix, and the whole matrices that it can stand for.
struct Triangle {
  int n, width;
  bool upper = below(2), unit = false;

  cublasFillMode_t uplo() const { return cublasFillMode_t(upper); }
  cublasDiagType_t diag() const { return cublasDiagType_t(unit); }
  bool has(int i, int j) const {
    return (upper ? i <= j : i >= j) && std::abs(i - j) <= width && (!unit || i != j);
  }

  template <class T> Dense mirrored(cublasOperation_t mirror) const {
    Dense half = Dense::of(n, n, [&](int i, int j) { return has(i, j) ? anyValue<T>() : 0; });
    return half + half.under(mirror);
  }
  /// Its diagonal dominates, so that solving with it is stable.
  template <class T> Dense triangular() const {
    return Dense::of(n, n, [&](int i, int j) {
      if (i == j)
        return unit ? Number(1) : Number(oneOf({2, -4}), isComplex<T> ? 1 : 0);
      return has(i, j) ? anyValue<T>() / 256.0 : 0;
    });
  }

  enum Form { Full, Banded, Packed };
  template <class T> Stored<T> store(const Dense &matrix, int form = Full) const {
    int leading = (form == Banded ? width + 1 : n) + (form == Packed ? 0 : oneOf({0, 1, 4}));
    return {matrix, leading, size_t(leading) * n, [*this, form, leading](int i, int j) {
              if (!has(i, j))
                return -1;
              if (form == Packed)
                return upper ? i + j * (j + 1) / 2 : i + (2 * n - j - 1) * j / 2;
              return j * leading + (form == Full ? i : i - j + (upper ? width : 0));
            }};
  }
};

/// A list of pointers on the device.
template <class T> struct List {
  T **pointers = nullptr;

  explicit List(const std::vector<T *> &host) {
    cudaMalloc(&pointers, host.size() * sizeof(T *));
    cudaMemcpy((void *)pointers, (const void *)host.data(), host.size() * sizeof(T *),
               cudaMemcpyHostToDevice);
  }
  /// Of the `count` equal parts of an array, which it sends.
  List(Array<T> &array, int count)
      : List(partsOf(array.send(), array.values.size() / count, count)) {}
  List(const List &) = delete;
  ~List() { cudaFree((void *)pointers); }

  static std::vector<T *> partsOf(T *first, size_t step, int count) {
    std::vector<T *> parts(count);
    for (int i = 0; i < count; i++)
      parts[i] = first + i * step;
    return parts;
  }
};

/// A batch is kept as one matrix, with its members side by side.
inline Dense member(const Dense &batch, int index, int count) {
  int columns = batch.columns / count;
  return Dense::of(batch.rows, columns,
                   [&](int i, int j) { return batch(i, index * columns + j); });
}
template <class Make> Dense batchOf(int count, Make make) {
  Dense batch = make(0);
  for (int index = 1; index < count; index++) {
    Dense next = make(index);
    batch.columns += next.columns;
    batch.values.insert(batch.values.end(), next.values.begin(), next.values.end());
  }
  return batch;
}

/// Runs `test` so many times, in both pointer modes by turns, and gives the exit status.
inline int runRounds(int argc, char **argv, int rounds, void (*test)()) {
  thorough = argc > 1 && !std::strcmp(argv[1], "all");
  rounds = argc > 2 ? int(std::strtol(argv[2], nullptr, 10)) : thorough ? 4 * rounds : rounds;
  OK(cublasCreate(&handle));
  cudaStreamCreate(&stream);
  OK(cublasSetStream(handle, stream));
  for (round_ = 0; round_ < rounds && failures < 20; round_++) {
    state = round_;
    OK(cublasSetPointerMode(handle, cublasPointerMode_t(onDevice())));
    test();
  }
  expect(cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess,
         "an error is left");
  OK(cublasDestroy(handle));
  std::printf("%d rounds, %d failures\n", round_, failures);
  return failures != 0;
}

/// Each type costs the driver a build of its kernels, so a short run takes only two.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a template.
#define EACH_TYPE(test)                                                                            \
  do {                                                                                             \
    test<float>();                                                                                 \
    test<cuDoubleComplex>();                                                                       \
    if (thorough) {                                                                                \
      test<double>();                                                                              \
      test<cuComplex>();                                                                           \
    }                                                                                              \
  } while (false)
// NOLINTEND(bugprone-macro-parentheses)
