// The sparse direct solvers, orderings and refactorisation, checked by multiplying out.
// RUN: %cuport-nvcc %s -lcusolver -lcusparse -o %t && %t
#include "../cusparse/Inputs/sparse.h"

#include <cusolverRf.h>
#include <cusolverSp_LOWLEVEL_PREVIEW.h>

#include <numeric>

#define DIRECT(name, arguments)                                                                    \
  OK(TYPED(type, cusolverSpS##name, cusolverSpD##name, cusolverSpC##name, cusolverSpZ##name,       \
           arguments))

namespace {

cusolverSpHandle_t solver;

/// Has a heavy entry in each row: on the diagonal, or else where only pivoting finds it.
Matrix anySystem(int size, cudaDataType type, bool isPositive) {
  Matrix a{size, size};
  for (int row = 0; row < size; row++) {
    for (int i = 0; i < 2; i++)
      a(row, below(size)) = anyNumber(type);
    a(row, isPositive ? row : size - 1 - row) = 30;
  }
  return isPositive ? combined(1, a, 1, a.applied(2)) : a;
}

void atOnce(cudaDataType type, int kind, int reorder) {
  std::snprintf(context, sizeof context, "solver %d, type %d, reorder %d", kind, type, reorder);
  const int n = 50;
  Matrix host = anySystem(n, type, kind < 2), right = anyMatrix(n, 1, type);
  SparseMatrix a(host, type, csr, false);
  Array b(right.values, type), x(n, type);
  int singular = 0;
#define OPERANDS                                                                                   \
  (solver, n, a.entries, a.general, a.values, a.lines, a.indices, b, 1e-6, reorder, x, &singular)
  kind == 0   ? DIRECT(csrlsvchol, OPERANDS)
  : kind == 1 ? DIRECT(csrlsvcholHost, OPERANDS)
  : kind == 2 ? DIRECT(csrlsvqr, OPERANDS)
  : kind == 3 ? DIRECT(csrlsvqrHost, OPERANDS)
              : DIRECT(csrlsvluHost, OPERANDS);
  EXPECT(singular == -1 && agree((host * Matrix{n, 1, x.read()}).values, right.values, type));
}

void singularities() {
  const cudaDataType type = CUDA_R_64F;
  const int n = 3, reorder = 0;
  SparseMatrix a(Matrix{n, n, {1, 0, 0, 0, 1, 1, 0, 1, 1}}, type, csr, false, 0);
  Array b(n, type), x(n, type);
  for (auto solve : {cusolverSpDcsrlsvcholHost, cusolverSpDcsrlsvqrHost, cusolverSpDcsrlsvluHost}) {
    int singular = 0;
    OK(solve OPERANDS);
    EXPECT(singular == 2);
  }
}

/// The residual of a least-squares solution is orthogonal to the columns.
void stepwiseQr(cudaDataType type) {
  std::snprintf(context, sizeof context, "QR in steps, type %d", type);
  const int m = 30, n = 12;
  Matrix host = anySparse(m, n, 3, type), right = anyMatrix(m, 1, type);
  for (int i = 0; i < n; i++)
    host(i, i) = 9;
  SparseMatrix a(host, type, csr, false);
  Array b(right.values, type), x(n, type);
  csrqrInfo_t plan = nullptr;
  size_t own = 0, bytes = 0;
  OK(cusolverSpCreateCsrqrInfo(&plan));
  OK(cusolverSpXcsrqrAnalysis(solver, m, n, a.entries, a.general, a.lines, a.indices, plan));
  DIRECT(csrqrBufferInfo,
         (solver, m, n, a.entries, a.general, a.values, a.lines, a.indices, plan, &own, &bytes));
  Buffer buffer(bytes);
  DIRECT(csrqrSetup,
         (solver, m, n, a.entries, a.general, a.values, a.lines, a.indices, Value(), plan));
  DIRECT(csrqrFactor, (solver, m, n, a.entries, nullptr, nullptr, plan, buffer));
  DIRECT(csrqrSolve, (solver, m, n, b, x, plan, buffer));
  EXPECT(agree((host.applied(2) * (host * Matrix{n, 1, x.read()})).values,
               (host.applied(2) * right).values, type));
  OK(cusolverSpDestroyCsrqrInfo(plan));
}

struct Factors {
  csrluInfoHost_t plan = nullptr;
  int lower = 0, upper = 0;

  explicit Factors(const SparseMatrix &a) {
    int n = int(a.lines.size) - 1;
    size_t own = 0, bytes = 0;
    OK(cusolverSpCreateCsrluInfoHost(&plan));
    OK(cusolverSpXcsrluAnalysisHost(solver, n, a.entries, a.general, a.lines, a.indices, plan));
    OK(cusolverSpDcsrluBufferInfoHost(solver, n, a.entries, a.general, a.values, a.lines, a.indices,
                                      plan, &own, &bytes));
    buffer.resize(bytes);
    OK(cusolverSpDcsrluFactorHost(solver, n, a.entries, a.general, a.values, a.lines, a.indices,
                                  plan, 1, buffer.data()));
    OK(cusolverSpXcsrluNnzHost(solver, &lower, &upper, plan));
  }
  ~Factors() { OK(cusolverSpDestroyCsrluInfoHost(plan)); }

  std::vector<char> buffer;
};

/// An arrow has full factors if its point comes first, and no fill at all if it comes last.
void orderings() {
  const int n = 40;
  Matrix host{n, n};
  for (int i = n - 1; i >= 0; i--)
    host(i, 0) = host(0, i) = 1, host(i, i) = 50 + i;
  for (auto find : {cusolverSpXcsrsymrcmHost, cusolverSpXcsrsymamdHost}) {
    SparseMatrix a(host, CUDA_R_64F, csr, false);
    std::vector<int> order(n), map(a.entries);
    std::iota(map.begin(), map.end(), 0);
    int isSymmetric = 0, *starts = a.lines;
    size_t bytes = 0;
    OK(cusolverSpXcsrissymHost(solver, n, a.entries, a.general, starts, starts + 1, a.indices,
                               &isSymmetric));
    OK(find(solver, n, a.entries, a.general, a.lines, a.indices, order.data()));
    OK(cusolverSpXcsrperm_bufferSizeHost(solver, n, n, a.entries, a.general, a.lines, a.indices,
                                         order.data(), order.data(), &bytes));
    OK(cusolverSpXcsrpermHost(solver, n, n, a.entries, a.general, a.lines, a.indices, order.data(),
                              order.data(), map.data(), Buffer(bytes)));
    Matrix moved{n, n};
    for (int i = 0; i < n * n; i++)
      moved(i / n, i % n) = host(order[i / n], order[i % n]);
    SparseMatrix wanted(moved, CUDA_R_64F, csr, false, a.base);
    EXPECT(isSymmetric && a.lines.holds(wanted.host.lines) && a.indices.holds(wanted.host.indices));
    for (int i = 0; i < a.entries; i++)
      EXPECT(a.host.values[map[i]] == wanted.host.values[i]);
    EXPECT(Factors(wanted).upper < 2 * n + 3);
  }
}

void refactor() {
  std::snprintf(context, sizeof context, "refactorisation");
  const int n = 60;
  const cudaDataType type = CUDA_R_64F, index = CUDA_R_32I;
  Matrix host = anySystem(n, type, false), right = anyMatrix(n, 1, type);
  SparseMatrix a(host, type, csr, false, 0);
  Factors lu(a);
  Array p(n, index), q(n, index), l(lu.lower, type), lOffsets(n + 1, index),
      lIndices(lu.lower, index), u(lu.upper, type), uOffsets(n + 1, index),
      uIndices(lu.upper, index);
  OK(cusolverSpDcsrluExtractHost(solver, p, q, a.general, l, lOffsets, lIndices, a.general, u,
                                 uOffsets, uIndices, lu.plan, lu.buffer.data()));
  cusolverRfHandle_t series = nullptr;
  OK(cusolverRfCreate(&series));
  OK(cusolverRfSetMatrixFormat(series, CUSOLVERRF_MATRIX_FORMAT_CSR,
                               CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_L));
  OK(cusolverRfSetupHost(n, a.entries, a.lines, a.indices, a.values, lu.lower, lOffsets, lIndices,
                         l, lu.upper, uOffsets, uIndices, u, p, q, series));
  OK(cusolverRfAnalyze(series));

  for (Number &value : host.values)
    value *= 2 + below(2);
  Array values(Arrays(host, csr, 0).values, type), x(right.values, type), work(n, type);
  OK(cusolverRfResetValues(n, a.entries, a.lines, a.indices, values, p, q, series));
  OK(cusolverRfRefactor(series));
  OK(cusolverRfSolve(series, p, q, 1, work, n, x, n));
  EXPECT(agree((host * Matrix{n, 1, x.read()}).values, right.values, type));
  OK(cusolverRfDestroy(series));
}

} // namespace

int main() {
  // Serves the routines that take host arrays and those that take device arrays alike.
  memory = Memory::Pinned;
  OK(cusolverSpCreate(&solver));
  for (cudaDataType type : floatingTypes()) {
    for (int kind = 0; kind < 5; kind++)
      for (int reorder = 0; reorder < 4; reorder++)
        atOnce(type, kind, reorder);
    stepwiseQr(type);
  }
  singularities();
  orderings();
  refactor();
  OK(cusolverSpDestroy(solver));
  return finish();
}
