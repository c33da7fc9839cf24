// Conversions, sorts, SpGEMM and csrgeam2, against the arrays that the host makes.
// RUN: %cuport-nvcc %s -lcusparse -o %t && %t
#include "Inputs/sparse.h"

#include <algorithm>

namespace {

/// Arrays for a routine to fill with `wanted`.
struct Result {
  Result(const Arrays &wanted, cudaDataType type, cudaDataType indexType = CUDA_R_32I)
      : wanted(wanted), lines(wanted.lines.size(), indexType),
        indices(wanted.indices.size(), indexType), values(wanted.values.size(), type) {}

  bool isRight() const {
    return lines.read() == wanted.lines && indices.read() == wanted.indices &&
           values.holds(wanted.values);
  }

  Arrays wanted;
  Array lines, indices, values;
};

int64_t entriesOf(cusparseSpMatDescr_t matrix) {
  int64_t rows = 0, columns = 0, entries = 0;
  OK(cusparseSpMatGetSize(matrix, &rows, &columns, &entries));
  return entries;
}

void toAndFromDense(const Matrix &host, cudaDataType type, cusparseFormat_t format) {
  std::snprintf(context, sizeof context, "dense %dx%d, type %d, format %d", host.rows, host.columns,
                type, format);
  SparseMatrix a(host, type, format);
  DenseMatrix dense(anyMatrix(host.rows, host.columns, type), type);
  size_t bytes = 0;
  OK(cusparseSparseToDense_bufferSize(handle, a, dense, CUSPARSE_SPARSETODENSE_ALG_DEFAULT,
                                      &bytes));
  OK(cusparseSparseToDense(handle, a, dense, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, Buffer(bytes)));
  EXPECT(dense.holds(host));

  Result result(a.host, type, a.lines.type);
  cusparseSpMatDescr_t back = nullptr;
  if (format == coo)
    OK(cusparseCreateCoo(&back, host.rows, host.columns, 0, nullptr, nullptr, nullptr, a.indexType,
                         a.base, type));
  else
    OK((format == csr ? cusparseCreateCsr
                      : cusparseCreateCsc)(&back, host.rows, host.columns, 0, result.lines, nullptr,
                                           nullptr, a.indexType, a.indexType, a.base, type));
  auto algorithm = CUSPARSE_DENSETOSPARSE_ALG_DEFAULT;
  OK(cusparseDenseToSparse_bufferSize(handle, dense, back, algorithm, &bytes));
  Buffer buffer(bytes);
  OK(cusparseDenseToSparse_analysis(handle, dense, back, algorithm, buffer));
  if (!EXPECT(entriesOf(back) == a.entries))
    return;
  OK((format == coo   ? cusparseCooSetPointers
      : format == csr ? cusparseCsrSetPointers
                      : cusparseCscSetPointers)(back, result.lines, result.indices, result.values));
  OK(cusparseDenseToSparse_convert(handle, dense, back, algorithm, buffer));
  EXPECT(result.isRight());
  OK(cusparseDestroySpMat(back));
}

void betweenFormats(const Matrix &host, cudaDataType type) {
  std::snprintf(context, sizeof context, "formats %dx%d, type %d", host.rows, host.columns, type);
  SparseMatrix a(host, type, csr, false);
  Result byColumns(Arrays(host, csc, a.base), type);
  size_t bytes = 0;
  auto transpose = [&](auto routine, auto last) {
    OK(routine(handle, host.rows, host.columns, a.entries, a.values, a.lines, a.indices,
               byColumns.values, byColumns.lines, byColumns.indices, type, CUSPARSE_ACTION_NUMERIC,
               a.base, CUSPARSE_CSR2CSC_ALG1, last));
  };
  transpose(cusparseCsr2cscEx2_bufferSize, &bytes);
  Buffer buffer(bytes);
  transpose(cusparseCsr2cscEx2, static_cast<void *>(buffer));
  EXPECT(byColumns.isRight());

  Array rows(a.entries, CUDA_R_32I), offsets(host.rows + 1, CUDA_R_32I),
      counts(host.rows, CUDA_R_32I);
  OK(cusparseXcsr2coo(handle, a.lines, a.entries, host.rows, rows, a.base));
  OK(cusparseXcoo2csr(handle, rows, a.entries, host.rows, offsets, a.base));
  EXPECT(rows.read() == Arrays(host, coo, a.base).lines && offsets.read() == a.host.lines);

  DeviceMatrix dense(host, type);
  int total = 0;
  OK(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_HOST));
  OK(SPARSE(type, nnz,
            (handle, CUSPARSE_DIRECTION_ROW, host.rows, host.columns, a.general, dense.array,
             dense.leading, counts, &total)));
  Numbers wanted;
  for (int row = 0; row < host.rows; row++)
    wanted.push_back(a.host.lines[row + 1] - a.host.lines[row]);
  EXPECT(total == a.entries && counts.read() == wanted);
}

Numbers permuted(const Numbers &numbers, const Numbers &order) {
  Numbers result;
  for (Number place : order)
    result.push_back(numbers.at(size_t(place.real())));
  return result;
}

void sorts(const Matrix &host) {
  std::snprintf(context, sizeof context, "sorts %dx%d", host.rows, host.columns);
  SparseMatrix a(host, CUDA_R_32F, csr, false);
  Arrays sorted(host, coo, 0), byColumns(host.applied(1), coo, 0);
  Numbers anywhere, withinRows;
  for (int i = 0; i < a.entries; i++) {
    int start = int(a.host.lines[size_t(sorted.lines[i].real())].real()) - a.base;
    anywhere.insert(anywhere.begin() + below(i + 1), i);
    withinRows.insert(withinRows.begin() + start + below(i - start + 1), i);
  }
  Array order(a.entries, CUDA_R_32I), rows(permuted(sorted.lines, anywhere), CUDA_R_32I),
      columns(permuted(sorted.indices, anywhere), CUDA_R_32I);
  Numbers values = permuted(sorted.values, anywhere);
  size_t bytes = 0;
  OK(cusparseXcoosort_bufferSizeExt(handle, host.rows, host.columns, a.entries, rows, columns,
                                    &bytes));
  OK(cusparseCreateIdentityPermutation(handle, a.entries, order));
  OK(cusparseXcoosortByRow(handle, host.rows, host.columns, a.entries, rows, columns, order,
                           Buffer(bytes)));
  EXPECT(rows.read() == sorted.lines);
  EXPECT(columns.read() == sorted.indices && permuted(values, order.read()) == sorted.values);
  OK(cusparseXcoosortByColumn(handle, host.rows, host.columns, a.entries, rows, columns, order,
                              Buffer(bytes)));
  EXPECT(columns.read() == byColumns.lines);
  EXPECT(rows.read() == byColumns.indices && permuted(values, order.read()) == byColumns.values);

  Array indices(permuted(a.host.indices, withinRows), CUDA_R_32I);
  OK(cusparseXcsrsort_bufferSizeExt(handle, host.rows, host.columns, a.entries, a.lines, indices,
                                    &bytes));
  OK(cusparseCreateIdentityPermutation(handle, a.entries, order));
  OK(cusparseXcsrsort(handle, host.rows, host.columns, a.entries, a.general, a.lines, indices,
                      order, Buffer(bytes)));
  EXPECT(indices.read() == a.host.indices && a.lines.read() == a.host.lines);
  EXPECT(permuted(permuted(a.host.values, withinRows), order.read()) == a.host.values);
}

Matrix magnitudes(Matrix matrix) {
  for (Number &value : matrix.values)
    value = std::abs(value);
  return matrix;
}

/// An entry stays in the pattern even where its terms cancel.
Arrays withPattern(const Matrix &pattern, const Matrix &values, int base) {
  Arrays arrays(pattern, csr, base), places(pattern, coo, 0);
  for (size_t i = 0; i < arrays.values.size(); i++)
    arrays.values[i] = values(int(places.lines[i].real()), int(places.indices[i].real()));
  return arrays;
}

void product(const Matrix &left, const Matrix &right, cudaDataType type, bool reuses) {
  std::snprintf(context, sizeof context, "SpGEMM of %d rows, type %d, reuse %d", left.rows, type,
                reuses);
  SparseMatrix a(left, type, csr, false), b(right, type, csr, false, a.base);
  Factors f(type, false);
  Result result(withPattern(magnitudes(left) * magnitudes(right),
                            combined(f.alphaValue, left * right, 0, left), a.base),
                type);
  cusparseSpMatDescr_t c = nullptr;
  cusparseSpGEMMDescr_t plan = nullptr;
  OK(cusparseCreateCsr(&c, left.rows, right.columns, 0, result.lines, nullptr, nullptr, a.indexType,
                       a.indexType, a.base, type));
  OK(cusparseSpGEMM_createDescr(&plan));
  auto step = [&](auto routine, auto... rest) {
    OK(routine(handle, plain, plain, f.alpha, a, b, f.beta, c, type, CUSPARSE_SPGEMM_DEFAULT, plan,
               rest...));
  };
  auto reuseStep = [&](auto routine, auto... rest) {
    OK(routine(handle, plain, plain, a, b, c, CUSPARSE_SPGEMM_DEFAULT, plan, rest...));
  };
  size_t bytes[5] = {};
  std::vector<void *> buffers;
  auto buffer = [&](int i) {
    OK(cudaMalloc(&buffers.emplace_back(), bytes[i]));
    return buffers.back();
  };
  if (reuses) {
    reuseStep(cusparseSpGEMMreuse_workEstimation, bytes, nullptr);
    reuseStep(cusparseSpGEMMreuse_workEstimation, bytes, buffer(0));
    reuseStep(cusparseSpGEMMreuse_nnz, bytes + 1, nullptr, bytes + 2, nullptr, bytes + 3, nullptr);
    reuseStep(cusparseSpGEMMreuse_nnz, bytes + 1, buffer(1), bytes + 2, buffer(2), bytes + 3,
              buffer(3));
  } else {
    step(cusparseSpGEMM_workEstimation, bytes, nullptr);
    step(cusparseSpGEMM_workEstimation, bytes, buffer(0));
    step(cusparseSpGEMM_compute, bytes + 1, nullptr);
    step(cusparseSpGEMM_compute, bytes + 1, buffer(1));
  }
  if (!EXPECT(entriesOf(c) == int64_t(result.values.size)))
    return;
  OK(cusparseCsrSetPointers(c, result.lines, result.indices, result.values));
  if (reuses) {
    reuseStep(cusparseSpGEMMreuse_copy, bytes + 4, nullptr);
    reuseStep(cusparseSpGEMMreuse_copy, bytes + 4, buffer(4));
  }
  step(reuses ? cusparseSpGEMMreuse_compute : cusparseSpGEMM_copy);
  EXPECT(result.isRight());
  OK(cusparseSpGEMM_destroyDescr(plan));
  OK(cusparseDestroySpMat(c));
}

void sum(const Matrix &left, const Matrix &right, cudaDataType type) {
  std::snprintf(context, sizeof context, "csrgeam2 of %d rows, type %d", left.rows, type);
  SparseMatrix a(left, type, csr, false), b(right, type, csr, false, a.base);
  Factors f(type, true);
  Result c(withPattern(combined(1, magnitudes(left), 1, magnitudes(right)),
                       combined(f.alphaValue, left, f.betaValue, right), b.base),
           type);
  size_t bytes = 0;
#define OPERANDS                                                                                   \
  handle, left.rows, left.columns, static_cast<const Value *>(f.alpha), a.general, a.entries,      \
      a.values, a.lines, a.indices, static_cast<const Value *>(f.beta), b.general, b.entries,      \
      b.values, b.lines, b.indices, b.general, c.values, c.lines, c.indices
  OK(SPARSE(type, csrgeam2_bufferSizeExt, (OPERANDS, &bytes)));
  Buffer buffer(bytes);
  Array onDevice(1, CUDA_R_32I);
  int onHost = 0;
  bool isHost = f.alpha == f.host.data();
  OK(cusparseXcsrgeam2Nnz(handle, left.rows, left.columns, a.general, a.entries, a.lines, a.indices,
                          b.general, b.entries, b.lines, b.indices, b.general, c.lines,
                          isHost ? &onHost : static_cast<int *>(onDevice), buffer));
  EXPECT((isHost ? onHost : onDevice.read()[0]) == double(c.values.size));
  OK(SPARSE(type, csrgeam2, (OPERANDS, buffer)));
  EXPECT(c.isRight());
}

} // namespace

int main() {
  startSparse();
  const int shapes[][3] = {{1, 1, 1}, {37, 70, 5}, {1200, 9, 1}, {5, 1100, 20}};
  for (auto [rows, columns, perRow] : shapes) {
    sorts(anySparse(rows, columns, perRow, CUDA_R_32F));
    for (cudaDataType type : {CUDA_R_16F, CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F})
      for (cusparseFormat_t format : {csr, csc, coo})
        toAndFromDense(anySparse(rows, columns, perRow, type), type, format);
    for (cudaDataType type : floatingTypes()) {
      Matrix host = anySparse(rows, columns, perRow, type);
      betweenFormats(host, type);
      sum(host, anySparse(rows, columns, perRow, type), type);
      for (bool reuses : {false, true})
        product(host, anySparse(columns, 23, 2, type), type, reuses);
    }
  }
  return finish();
}
