// cuSPARSE on matrices of different shapes: SpMV above all, and one case of each other routine.
// flags: -lcusparse
#include "bench.h"

#include <cusparse.h>

#include <functional>
#include <string>

using Columns = std::vector<int>;

constexpr auto plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
constexpr auto narrow = CUSPARSE_INDEX_32I;
constexpr auto base = CUSPARSE_INDEX_BASE_ZERO;
template <class T> constexpr cudaDataType typeOf = sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F;

cusparseHandle_t handle;

void check(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS) {
    std::fprintf(stderr, "%s\n", cusparseGetErrorString(status));
    std::exit(1);
  }
}

/// A square pattern, whose rows `addRow` appends in turn.
struct Pattern {
  Pattern(std::string name, int size, const std::function<void(int, Columns &)> &addRow)
      : name(name), size(size) {
    Columns hostOffsets{0}, hostColumns;
    for (int row = 0; row < size; row++) {
      addRow(row, hostColumns);
      hostOffsets.push_back(hostColumns.size());
    }
    entries = hostColumns.size();
    offsets = bench::array<int>(size + 1, [&](int i) { return hostOffsets[i]; });
    columns = bench::array<int>(entries, [&](int i) { return hostColumns[i]; });
  }

  template <class T> cusparseSpMatDescr_t matrix(bool asCoo = false) const {
    cusparseSpMatDescr_t made;
    T *values = bench::array<T>(entries, [](int i) { return 1 + bench::uniform(i) / 8; });
    int *rows = bench::zeros<int>(asCoo ? entries : 1);
    if (asCoo)
      check(cusparseXcsr2coo(handle, offsets, entries, size, rows, base));
    check(asCoo ? cusparseCreateCoo(&made, size, size, entries, rows, columns, values, narrow, base,
                                    typeOf<T>)
                : cusparseCreateCsr(&made, size, size, entries, offsets, columns, values, narrow,
                                    narrow, base, typeOf<T>));
    return made;
  }

  std::string name;
  int size, entries, *offsets, *columns;
};

/// Each point of a grid and its neighbours along the axes.
Pattern stencil(std::string name, int side, int dimensions) {
  int size = dimensions == 2 ? side * side : side * side * side;
  return Pattern(name, size, [=](int row, Columns &columns) {
    for (int step = size / side; step >= 1; step /= side)
      if (row / step % side > 0)
        columns.push_back(row - step);
    columns.push_back(row);
    for (int step = 1; step < size; step *= side)
      if (row / step % side < side - 1)
        columns.push_back(row + step);
  });
}

/// Rows of `lengthOf(row)` entries, scattered over `span` columns near the diagonal.
Pattern scattered(std::string name, int size, int span, int (*lengthOf)(int)) {
  return Pattern(name, size, [=](int row, Columns &columns) {
    int length = std::min(lengthOf(row), span), first = std::clamp(row - span / 2, 0, size - span);
    for (int i = 0; i < length; i++)
      columns.push_back(first + i * (span / length) +
                        bench::noise(columns.size()) % (span / length));
  });
}

template <class T> struct Vector {
  explicit Vector(int size) : values(bench::array<T>(size, bench::uniform)) {
    check(cusparseCreateDnVec(&descriptor, size, values, typeOf<T>));
  }
  operator cusparseDnVecDescr_t() const { return descriptor; }

  T *values;
  cusparseDnVecDescr_t descriptor;
};

enum Form { Plain, Prepared, Transposed, Coo };

template <class T> void timeSpmv(const Pattern &pattern, Form form = Plain) {
  auto a = pattern.matrix<T>(form == Coo);
  auto op = form == Transposed ? CUSPARSE_OPERATION_TRANSPOSE : plain;
  Vector<T> x(pattern.size), y(pattern.size);
  const T one = 1, zero = 0;
  auto call = [&](auto routine, auto last) {
    check(routine(handle, op, &one, a, x, &zero, y, typeOf<T>, CUSPARSE_SPMV_ALG_DEFAULT, last));
  };
  size_t bytes = 0;
  call(cusparseSpMV_bufferSize, &bytes);
  char *buffer = bench::zeros<char>(bytes + 1);
  if (form == Prepared)
    call(cusparseSpMV_preprocess, buffer);
  const char *forms[] = {"", " prepared", " transposed", " COO"};
  std::string name = (sizeof(T) == 4 ? "SpMV S " : "SpMV D ") + pattern.name + forms[form];
  bench::deviceTime(name.c_str(), 20, [&] { call(cusparseSpMV, buffer); });
  bench::result(y.values, pattern.size, 1e-4);
}

void timeDenseProducts(const Pattern &pattern, cusparseOrder_t order) {
  const int width = 32, size = pattern.size, leading = order == CUSPARSE_ORDER_ROW ? width : size;
  const float one = 1, zero = 0;
  auto a = pattern.matrix<float>();
  Vector<float> in(size * width), out(size * width);
  cusparseDnMatDescr_t b, c;
  check(cusparseCreateDnMat(&b, size, width, leading, in.values, CUDA_R_32F, order));
  check(cusparseCreateDnMat(&c, size, width, leading, out.values, CUDA_R_32F, order));
  auto multiply = [&](auto routine, auto last) {
    check(routine(handle, plain, plain, &one, a, b, &zero, c, CUDA_R_32F, CUSPARSE_SPMM_ALG_DEFAULT,
                  last));
  };
  auto sample = [&](auto routine, auto last) {
    check(routine(handle, plain, CUSPARSE_OPERATION_TRANSPOSE, &one, b, c, &zero, a, CUDA_R_32F,
                  CUSPARSE_SDDMM_ALG_DEFAULT, last));
  };
  size_t bytes = 0, more = 0;
  multiply(cusparseSpMM_bufferSize, &bytes);
  sample(cusparseSDDMM_bufferSize, &more);
  char *buffer = bench::zeros<char>(bytes + more + 1);
  std::string name =
      " by 32, " + pattern.name + (order == CUSPARSE_ORDER_ROW ? ", rows" : ", columns");
  bench::deviceTime(("SpMM" + name).c_str(), 3, [&] { multiply(cusparseSpMM, buffer); });
  bench::result(out.values, size * width, 1e-4);
  bench::deviceTime(("SDDMM" + name).c_str(), 3, [&] { sample(cusparseSDDMM, buffer); });
  void *sampled;
  check(cusparseSpMatGetValues(a, &sampled));
  bench::result(static_cast<float *>(sampled), pattern.entries, 1e-4);
}

void timeSolve(const Pattern &pattern) {
  auto a = pattern.matrix<double>();
  Vector<double> x(pattern.size), y(pattern.size);
  const double one = 1;
  cusparseSpSVDescr_t plan;
  check(cusparseSpSV_createDescr(&plan));
  auto call = [&](auto routine, auto... last) {
    check(routine(handle, plain, &one, a, x, y, CUDA_R_64F, CUSPARSE_SPSV_ALG_DEFAULT, plan,
                  last...));
  };
  size_t bytes = 0;
  call(cusparseSpSV_bufferSize, &bytes);
  char *buffer = bench::zeros<char>(bytes);
  bench::hostTime(("SpSV analysis, " + pattern.name).c_str(), 1,
                  [&] { call(cusparseSpSV_analysis, buffer); });
  bench::deviceTime(("SpSV, " + pattern.name).c_str(), 3, [&] { call(cusparseSpSV_solve); });
  bench::result(y.values, pattern.size, 1e-9);
}

void timeTranspose(const Pattern &a) {
  float *values = bench::array<float>(a.entries, bench::uniform),
        *moved = bench::zeros<float>(a.entries);
  int *offsets = bench::zeros<int>(a.size + 1), *rows = bench::zeros<int>(a.entries);
  auto call = [&](auto routine, auto last) {
    check(routine(handle, a.size, a.size, a.entries, values, a.offsets, a.columns, moved, offsets,
                  rows, CUDA_R_32F, CUSPARSE_ACTION_NUMERIC, base, CUSPARSE_CSR2CSC_ALG1, last));
  };
  size_t bytes = 0;
  call(cusparseCsr2cscEx2_bufferSize, &bytes);
  char *buffer = bench::zeros<char>(bytes);
  bench::hostTime(("CSR to CSC, " + a.name).c_str(), 1, [&] { call(cusparseCsr2cscEx2, buffer); });
  bench::result(moved, a.entries);
}

void timeSquare(const Pattern &pattern) {
  auto a = pattern.matrix<float>();
  const float one = 1, zero = 0;
  const int size = pattern.size, room = 4 * pattern.entries;
  int *offsets = bench::zeros<int>(size + 1), *columns = bench::zeros<int>(room);
  float *values = bench::zeros<float>(room);
  char *buffers[2] = {};
  bench::hostTime(("SpGEMM, " + pattern.name).c_str(), 1, [&] {
    cusparseSpMatDescr_t c;
    cusparseSpGEMMDescr_t plan;
    check(cusparseCreateCsr(&c, size, size, 0, offsets, nullptr, nullptr, narrow, narrow, base,
                            CUDA_R_32F));
    check(cusparseSpGEMM_createDescr(&plan));
    auto call = [&](auto routine, auto... last) {
      check(routine(handle, plain, plain, &one, a, a, &zero, c, CUDA_R_32F, CUSPARSE_SPGEMM_DEFAULT,
                    plan, last...));
    };
    for (char *&buffer : buffers) {
      auto step = &buffer == buffers ? cusparseSpGEMM_workEstimation : cusparseSpGEMM_compute;
      size_t bytes = 0;
      call(step, &bytes, nullptr);
      buffer = buffer ? buffer : bench::zeros<char>(bytes);
      call(step, &bytes, buffer);
    }
    check(cusparseCsrSetPointers(c, offsets, columns, values));
    call(cusparseSpGEMM_copy);
    check(cusparseSpGEMM_destroyDescr(plan));
    check(cusparseDestroySpMat(c));
  });
  bench::result(values, room, 1e-4);
}

int main() {
  check(cusparseCreate(&handle));
  const int large = bench::size(1 << 20, 1 << 10);
  Pattern grid = stencil("7-point", bench::size(160, 8), 3);
  Pattern band = scattered("band 64", large / 2, large / 256, [](int) { return 64; });
  Pattern random =
      scattered("random 16", large, large, [](int row) { return int(bench::noise(row) % 33); });
  Pattern skewed = scattered("power law", large, large,
                             [](int row) { return int(1.5f / (bench::uniform(row) + 1e-5f)); });
  Pattern full = scattered("rows of 2000", large / 128, large / 128, [](int) { return 2000; });
  Pattern medium = stencil("5-point 250k", bench::size(500, 16), 2),
          small = stencil("5-point 10k", bench::size(100, 8), 2);
  for (const Pattern &pattern : {grid, band, random, skewed, full, medium, small}) {
    timeSpmv<float>(pattern);
    timeSpmv<double>(pattern);
  }
  for (const Pattern &pattern : {grid, random})
    for (Form form : {Prepared, Transposed, Coo})
      timeSpmv<float>(pattern, form);
  for (cusparseOrder_t order : {CUSPARSE_ORDER_ROW, CUSPARSE_ORDER_COL})
    timeDenseProducts(random, order);
  timeSolve(small);
  timeSolve(stencil("7-point 260k", bench::size(64, 8), 3));
  timeTranspose(random);
  timeSquare(medium);
}
