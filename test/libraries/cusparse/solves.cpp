// Triangular solves and incomplete factorisations, checked by multiplying their results out.
// RUN: %cuport-nvcc %s -lcusparse -o %t && %t
#include "Inputs/sparse.h"

namespace {

/// Has a heavy diagonal. A large one has a wide first level and then narrow ones.
Matrix anySystem(int size, cudaDataType type) {
  Matrix a{size, size};
  for (int row = 0; row < size; row++) {
    for (int i = size > 500 && below(8) ? 0 : 4; i > 0; i--)
      a(row, below(size)) = anyNumber(type) / 16.0;
    a(row, row) = 5.0 + anyNumber(type);
  }
  return a;
}

Matrix triangleOf(Matrix a, bool isLower, bool isUnit) {
  for (int j = 0; j < a.columns; j++)
    for (int i = 0; i < a.rows; i++)
      if (i == j ? isUnit : (i < j) == isLower)
        a(i, j) = i == j;
  return a;
}

void solve(int size, cudaDataType type, cusparseFormat_t format, int width) {
  auto opA = anyOperation(type), opB = cusparseOperation_t(below(2));
  auto fill = cusparseFillMode_t(below(2));
  auto diagonal = cusparseDiagType_t(below(2));
  std::snprintf(context, sizeof context,
                "solve %d by %d, type %d, format %d, ops %d %d, fill %d, diagonal %d", size, width,
                type, format, opA, opB, fill, diagonal);
  Matrix host = anySystem(size, type), right = anyMatrix(size, width, type);
  SparseMatrix a(host, type, format);
  OK(cusparseSpMatSetAttribute(a, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
  OK(cusparseSpMatSetAttribute(a, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal));
  Factors f(type);
  auto solves = [&](const DeviceMatrix &solution) {
    Matrix product = triangleOf(host, !fill, diagonal).applied(opA) * solution.read();
    return agree(product.values, combined(f.alphaValue, right, 0, right).values, type);
  };
  size_t bytes = 0;
  if (width > 1) {
    DenseMatrix b(right.applied(opB), type), c(right, type);
    cusparseSpSMDescr_t plan = nullptr;
    auto algorithm = CUSPARSE_SPSM_ALG_DEFAULT;
    OK(cusparseSpSM_createDescr(&plan));
    OK(cusparseSpSM_bufferSize(handle, opA, opB, f.alpha, a, b, c, type, algorithm, plan, &bytes));
    Buffer buffer(bytes);
    OK(cusparseSpSM_analysis(handle, opA, opB, f.alpha, a, b, c, type, algorithm, plan, buffer));
    OK(cusparseSpSM_solve(handle, opA, opB, f.alpha, a, b, c, type, algorithm, plan));
    EXPECT(solves(c));
    OK(cusparseSpSM_destroyDescr(plan));
    return;
  }
  DenseVector x(right, type), y(right, type);
  cusparseSpSVDescr_t plan = nullptr;
  auto algorithm = CUSPARSE_SPSV_ALG_DEFAULT;
  OK(cusparseSpSV_createDescr(&plan));
  OK(cusparseSpSV_bufferSize(handle, opA, f.alpha, a, x, y, type, algorithm, plan, &bytes));
  Buffer buffer(bytes);
  OK(cusparseSpSV_analysis(handle, opA, f.alpha, a, x, y, type, algorithm, plan, buffer));
  OK(cusparseSpSV_solve(handle, opA, f.alpha, a, y, y, type, algorithm, plan));
  EXPECT(solves(y));

  host = combined(0.5, host, 0, host);
  Array halved(Arrays(host, format, 0).values, type), sevens(Numbers(size, 7), type);
  OK(cusparseSpSV_updateMatrix(handle, plan, halved, CUSPARSE_SPSV_UPDATE_GENERAL));
  if (!diagonal) {
    OK(cusparseSpSV_updateMatrix(handle, plan, sevens, CUSPARSE_SPSV_UPDATE_DIAGONAL));
    for (int i = 0; i < size; i++)
      host(i, i) = 7;
  }
  OK(cusparseSpSV_solve(handle, opA, f.alpha, a, x, y, type, algorithm, plan));
  EXPECT(solves(y));
  OK(cusparseSpSV_destroyDescr(plan));
}

struct Outcome {
  Matrix factors;
  int afterAnalysis, afterFactoring;
};

Outcome factorise(const Matrix &host, cudaDataType type, bool isCholesky, int base,
                  double tolerance = 0) {
  std::snprintf(context, sizeof context, "factors of %d, type %d, Cholesky %d", host.rows, type,
                isCholesky);
  SparseMatrix a(host, type, csr, false, base);
  Outcome outcome{host, 0, 0};
  auto policy = CUSPARSE_SOLVE_POLICY_USE_LEVEL;
  int bytes = 0;
  OK(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_HOST));
#define OPERANDS handle, host.rows, a.entries, a.general, a.values, a.lines, a.indices, plan
#define STEPS(name)                                                                                \
  OK(SPARSE(type, name##_bufferSize, (OPERANDS, &bytes)));                                         \
  Buffer buffer(bytes);                                                                            \
  OK(SPARSE(type, name##_analysis, (OPERANDS, policy, buffer)));                                   \
  cusparseX##name##_zeroPivot(handle, plan, &outcome.afterAnalysis);                               \
  OK(SPARSE(type, name, (OPERANDS, policy, buffer)));                                              \
  cusparseStatus_t status = cusparseX##name##_zeroPivot(handle, plan, &outcome.afterFactoring);    \
  EXPECT(status == (outcome.afterFactoring < 0 ? 0 : CUSPARSE_STATUS_ZERO_PIVOT))
  if (isCholesky) {
    csric02Info_t plan = nullptr;
    OK(cusparseCreateCsric02Info(&plan));
    STEPS(csric02);
    OK(cusparseDestroyCsric02Info(plan));
  } else {
    csrilu02Info_t plan = nullptr;
    std::vector<char> boost = encode({9}, type);
    OK(cusparseCreateCsrilu02Info(&plan));
    OK(SPARSE(type, csrilu02_numericBoost,
              (handle, plan, tolerance > 0, &tolerance, reinterpret_cast<Value *>(boost.data()))));
    STEPS(csrilu02);
    OK(cusparseDestroyCsrilu02Info(plan));
  }
  Arrays places(host, coo, 0);
  Numbers values = a.values.read();
  for (int i = 0; i < a.entries; i++)
    outcome.factors(int(places.lines[i].real()), int(places.indices[i].real())) = values[i];
  return outcome;
}

/// The factors' product equals the matrix wherever that has an entry.
void checkFactors(int size, cudaDataType type, bool isCholesky) {
  Matrix host = anySystem(size, type);
  if (isCholesky)
    host = combined(1, host, 1, host.applied(2));
  Outcome outcome = factorise(host, type, isCholesky, below(2));
  Matrix lower = triangleOf(outcome.factors, true, !isCholesky);
  Matrix product =
      lower * (isCholesky ? lower.applied(2) : triangleOf(outcome.factors, false, false));
  for (size_t i = 0; i < host.values.size(); i++)
    if (host.values[i] == 0.0)
      product.values[i] = 0;
  EXPECT(agree(product.values, host.values, type) && outcome.afterFactoring == -1);
}

void checkPivots(int base) {
  Matrix singular{3, 3, {1, 1, 0, 1, 1, 1, 0, 1, 1}}, lacking{3, 3, {1, 0, 0, 0, 1, 1, 0, 1, 0}};
  for (bool isCholesky : {false, true}) {
    Outcome outcome = factorise(singular, CUDA_R_32F, isCholesky, base);
    EXPECT(outcome.afterAnalysis == -1 && outcome.afterFactoring == 1 + base);
    outcome = factorise(lacking, CUDA_R_32F, isCholesky, base);
    EXPECT(outcome.afterAnalysis == 2 + base);
    EXPECT(outcome.afterFactoring == 2 + base);
  }
  Outcome boosted = factorise(singular, CUDA_R_32F, false, base, 0.01);
  EXPECT(boosted.afterFactoring == -1 && boosted.factors(1, 1) == 9.0);
}

} // namespace

int main() {
  startSparse();
  for (cudaDataType type : floatingTypes()) {
    for (int size : {1, 40, 90, 120, 700})
      for (cusparseFormat_t format : {csr, coo})
        if (size < 700 || format == csr || sweeps())
          for (int width : {1, 5})
            solve(size, type, format, width);
    for (bool isCholesky : {false, true})
      for (int size : {1, 30, sweeps() ? 700 : 100})
        checkFactors(size, type, isCholesky);
  }
  checkPivots(0);
  checkPivots(1);
  return finish();
}
